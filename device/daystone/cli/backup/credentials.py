"""Getting from what the owner typed to a target that lets Daystone in."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from daystone.backup.address import Access
from daystone.backup.target import UntrustedError
from daystone.base.errors import BadInputError
from daystone.base.files import read_text
from daystone.cli import opening
from daystone.cli.output import warn

Result = TypeVar("Result")


@dataclass(frozen=True)
class Credentials:
    access: Access
    # The fingerprint that the owner gave beforehand.
    trusted: str

    def attempt(self, work: Callable[[Access], Result]) -> Result:
        """If the server is unknown, again with its pin, once the owner has confirmed that."""
        try:
            return work(self.access)
        except UntrustedError as unknown:
            if not self._is_confirmed(unknown.fingerprint):
                raise
            return work(replace(self.access, pin=unknown.pin))

    def _is_confirmed(self, fingerprint: str) -> bool:
        if self.trusted or not opening.can_ask():
            return _plain(self.trusted) == _plain(fingerprint)
        warn(f"Nobody vouches for {self.access.host}, as is usual for a NAS. Its SHA-256 fingerprint is:")
        warn(f"\n    {fingerprint}\n")
        return click.confirm("Does the server's own settings page show the same?", err=True)


def with_credentials(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command a TARGET with its options, as one Credentials."""

    @click.argument("target")
    @click.option("--user", help="The name to sign in with; for S3, the access key.")
    @click.option("--password-file", type=opening.PATH_TYPE, help="Otherwise it is asked for.")
    @click.option("--ssh-key", type=opening.PATH_TYPE, help="A private key for SFTP.")
    @click.option("--trust", metavar="FINGERPRINT", default="", help="Of a certificate or host key to pin.")
    @wraps(command)
    def signed_in(
        target: str,
        user: str | None,
        password_file: Path | None,
        ssh_key: Path | None,
        trust: str,
        **rest: Any,
    ) -> None:
        command(Credentials(_access(target, user, password_file, ssh_key), trust), **rest)

    return signed_in


def _access(target: str, user: str | None, password_file: Path | None, ssh_key: Path | None) -> Access:
    access = Access.parse(target)
    if not access.scheme:
        return access
    key, user = read_text(ssh_key) if ssh_key else "", (user or access.user).strip()
    if not user and opening.can_ask():
        user = click.prompt(f"Name on {access.host}", err=True).strip()
    access = replace(access, user=user, ssh_key=key)
    if not access.user and access.scheme not in ("http", "https"):
        raise BadInputError(f"{access.address} needs a name to sign in with. Give it with --user.")
    if password_file:
        return replace(access, password=read_text(password_file).strip())
    if access.user and not access.password and not access.ssh_key:
        return replace(access, password=opening.ask_secret("Target's password", "--password-file"))
    return access


def _plain(fingerprint: str) -> str:
    """Browsers write hexadecimal with colons or spaces, in either case. SSH writes Base64."""
    plain = re.sub(r"(?i)^\s*sha-?256|[\s:=]", "", fingerprint)
    return plain.upper() if re.fullmatch("(?i)[0-9a-f]{64}", plain) else plain
