"""Putting single flipped bits right, by trying each until the page's authentication code fits again.

Nothing is decrypted here, and SQLCipher still judges every page that is read afterwards.
The code is the one that it documents: https://www.zetetic.net/sqlcipher/design/
"""

import hashlib
import hmac
import os
from collections.abc import Iterator
from pathlib import Path

PAGE_BYTES, SALT_BYTES = 4096, 16
_CODE_START = PAGE_BYTES - 64
# After this many searches in vain, flipped bits are not the cause.
_MOST_PAGES_MISSED = 10
_PAGES_SAMPLED = 32


def put_flips_right(path: Path, key: bytes, spare_salt: bytes) -> bool:
    """In a copy of a database, whose salt is put right too. False if any page is still bad."""
    with path.open("r+b", buffering=0) as file:

        def page(number: int) -> bytes:
            return os.pread(file.fileno(), PAGE_BYTES, (number - 1) * PAGE_BYTES)

        numbers = range(1, path.stat().st_size // PAGE_BYTES + 1)
        sample = [(number, page(number)) for number in numbers[:: len(numbers) // _PAGES_SAMPLED + 1]]
        stored = page(1)[:SALT_BYTES]
        signers = (_Signer(key, salt) for salt in (stored, spare_salt, *_one_bit_away(stored)))
        signer = next((it for it in signers if any(it.has_signed(*each) for each in sample)), None)
        if signer is None:
            return False
        file.write(signer.salt)
        missed = 0
        for number in (it for it in numbers if not signer.has_signed(it, page(it))):
            if missed < _MOST_PAGES_MISSED and (recovered := signer.with_bit_put_right(number, page(number))):
                os.pwrite(file.fileno(), recovered, (number - 1) * PAGE_BYTES)
            else:
                missed += 1
    return not missed


class _Signer:
    """Pages count from 1. The first begins with the salt, which its code does not cover."""

    def __init__(self, key: bytes, salt: bytes) -> None:
        self.salt = salt
        code_key = hashlib.pbkdf2_hmac("sha512", key, bytes(byte ^ 0x3A for byte in salt), 2, 32)
        self._hmac = hmac.new(code_key, digestmod="sha512")

    def has_signed(self, number: int, page: bytes) -> bool:
        return self._code(number, page) == page[_CODE_START:]

    def with_bit_put_right(self, number: int, page: bytes) -> bytes | None:
        stored, computed = page[_CODE_START:], self._code(number, page)
        if (int.from_bytes(stored) ^ int.from_bytes(computed)).bit_count() == 1:
            return page[:_CODE_START] + computed
        signed, before = page[:_CODE_START] + number.to_bytes(4, "little"), self._hmac.copy()
        for at in range(_start(number), _CODE_START):
            for byte in _one_bit_away(signed[at : at + 1]):
                trial = before.copy()
                trial.update(byte + signed[at + 1 :])
                if trial.digest() == stored:
                    return page[:at] + byte + page[at + 1 :]
            before.update(signed[at : at + 1])
        return None

    def _code(self, number: int, page: bytes) -> bytes:
        code = self._hmac.copy()
        code.update(page[_start(number) : _CODE_START] + number.to_bytes(4, "little"))
        return code.digest()


def _one_bit_away(content: bytes) -> Iterator[bytes]:
    for bit in range(8 * len(content)):
        yield (int.from_bytes(content) ^ 1 << bit).to_bytes(len(content))


def _start(number: int) -> int:
    return SALT_BYTES if number == 1 else 0
