"""The root key, and the small file that holds it wrapped by the passphrase."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import msgspec
import pyrage
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from msgspec import Meta, Struct

from daystone.base.errors import DamagedError, NewerFormatError, WrongKeyError
from daystone.base.files import write_durably
from daystone.vault.passphrases import as_typed_anywhere, check_new_passphrase

KEY_FORMAT = 1
# As much as a Pi can spare beside the running appliance.
STRETCHING_KIB = 256 * 1024
_RECOVER = "Your entries are not affected: run `daystone passphrase recover` with your recovery key."


class PublicKey:
    """Seals, and cannot open."""

    def __init__(self, recipient: str) -> None:
        self.recipient = recipient

    def seal(self, content: bytes) -> bytes:
        sealed: bytes = pyrage.encrypt(content, [pyrage.x25519.Recipient.from_str(self.recipient)])
        return sealed


class RootKey:
    """The one secret: an age identity, which the owner knows as the recovery key."""

    def __init__(self, identity: pyrage.x25519.Identity) -> None:
        self._identity = identity
        self.public = PublicKey(str(identity.to_public()))

    @classmethod
    def generate(cls) -> "RootKey":
        return cls(pyrage.x25519.Identity.generate())

    @classmethod
    def from_recovery_key(cls, written: str) -> "RootKey":
        """Accepts the key as copied from paper or a key file: any case, spacing and dashes."""
        lines = unicodedata.normalize("NFKC", written).upper().splitlines()
        letters = re.sub(r"[\W_]", "", "".join(line for line in lines if not line.lstrip().startswith("#")))
        body = letters.removeprefix("AGESECRETKEY")
        # The key's alphabet has no O or I, and no 1 after its first character.
        body = "1" + body[1:].translate(str.maketrans("OI1", "0LL"))
        try:
            return cls(pyrage.x25519.Identity.from_str("AGE-SECRET-KEY-" + body))
        except pyrage.IdentityError:
            raise WrongKeyError(
                "That is not a recovery key: a character is wrong or missing. It begins AGE-SECRET-KEY-1."
            ) from None

    @property
    def recovery_key(self) -> str:
        return str(self._identity)

    @property
    def database_key(self) -> bytes:
        return self.derive("daystone database 1")

    def derive(self, purpose: str) -> bytes:
        return HKDF(SHA256(), 32, salt=None, info=purpose.encode()).derive(self.recovery_key.encode())

    def unseal(self, sealed: bytes) -> bytes:
        try:
            content: bytes = pyrage.decrypt(sealed, [self._identity])
        except (pyrage.DecryptError, OSError):
            raise DamagedError("A sealed recording is damaged and cannot be opened.") from None
        return content


class _Stretching(Struct):
    """Argon2id, by default as RFC 9106 recommends for machines with little memory."""

    salt: bytes
    passes: Annotated[int, Meta(ge=1, le=64)] = 3
    lanes: Annotated[int, Meta(ge=1, le=16)] = 4
    memory_kib: Annotated[int, Meta(ge=128, le=2**21)] = 64 * 1024

    def cipher(self, passphrase: str) -> ChaCha20Poly1305:
        argon = Argon2id(
            salt=self.salt, length=32, iterations=self.passes, lanes=self.lanes, memory_cost=self.memory_kib
        )
        return ChaCha20Poly1305(argon.derive(as_typed_anywhere(passphrase).encode(errors="replace")))


class _Format(Struct):
    format: int


class _Wrapped(_Format):
    recipient: str
    argon2id: _Stretching
    nonce: bytes
    root: bytes
    # Tells a damaged file from a wrong passphrase. It is no defence against tampering; the cipher is.
    checksum: str = ""

    def computed_checksum(self) -> str:
        return hashlib.sha256(msgspec.json.encode(msgspec.structs.replace(self, checksum=""))).hexdigest()


class KeyFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def write(self, root: RootKey, passphrase: str, is_random: bool = False) -> None:
        """A random passphrase is beyond guessing, so it needs less memory to stretch it."""
        check_new_passphrase(passphrase)
        stretching, nonce = _Stretching(salt=os.urandom(16)), os.urandom(12)
        if not is_random:
            stretching.memory_kib = STRETCHING_KIB
        secret = stretching.cipher(passphrase).encrypt(nonce, root.recovery_key.encode(), None)
        wrapped = _Wrapped(KEY_FORMAT, root.public.recipient, stretching, nonce, secret)
        wrapped.checksum = wrapped.computed_checksum()
        write_durably(self.path, msgspec.json.format(msgspec.json.encode(wrapped)) + b"\n")

    def unlock(self, passphrase: str) -> RootKey:
        with self._content() as content:
            return unwrap(content, passphrase)

    def public_key(self) -> PublicKey:
        with self._content() as content:
            return PublicKey(_parsed(content).recipient)

    def checked_content(self) -> bytes:
        """So that a damaged file never replaces a good copy."""
        with self._content() as content:
            _parsed(content)
            return content

    @contextmanager
    def _content(self) -> Iterator[bytes]:
        try:
            yield self.path.read_bytes()
        except FileNotFoundError:
            raise DamagedError(
                f"The key file {self.path} is damaged or missing. {_RECOVER}", trouble="key-file"
            ) from None
        except DamagedError as error:
            raise DamagedError(f"The key file {self.path} {error}. {_RECOVER}", trouble="key-file") from None


def unwrap(content: bytes, passphrase: str) -> RootKey:
    wrapped = _parsed(content)
    try:
        secret = wrapped.argon2id.cipher(passphrase).decrypt(wrapped.nonce, wrapped.root, None)
    except InvalidTag:
        raise WrongKeyError(
            "That passphrase is wrong. If it is forgotten, run `daystone passphrase recover`."
        ) from None
    root = RootKey.from_recovery_key(secret.decode())
    if root.public.recipient != wrapped.recipient:
        raise DamagedError("has had its public key replaced by someone else's")
    return root


def _parsed(content: bytes) -> _Wrapped:
    with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        if msgspec.json.decode(content, type=_Format).format > KEY_FORMAT:
            raise NewerFormatError
        wrapped = msgspec.json.decode(content, type=_Wrapped)
        if wrapped.checksum == wrapped.computed_checksum():
            return wrapped
    raise DamagedError("is damaged or missing")
