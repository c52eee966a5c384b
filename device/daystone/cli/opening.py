"""Getting the passphrase and opening the diary."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

import click
from filelock import FileLock, Timeout

from daystone.app.device import Device
from daystone.app.session import Session
from daystone.base.errors import BadInputError, DaystoneError, ModelMissingError, WrongKeyError
from daystone.base.files import make_private_folder, read_text
from daystone.base.moment import Moment
from daystone.base.progress import progress_bar
from daystone.base.settings import Places
from daystone.cli.output import wants_json, warn
from daystone.vault.keys import RootKey
from daystone.vault.passphrases import check_new_passphrase, suggest

PASSPHRASE_FILE = "DAYSTONE_PASSPHRASE_FILE"
NEW_FILE = "--new-passphrase-file"
PATH_TYPE = click.Path(path_type=Path)
_TRIES = 3
_ALREADY_RUNNING = "Daystone is already running for this diary."

now_option = click.option("--now", metavar="TIME", help="As of then, in ISO 8601.")
recovery_key_option = click.option(
    "--recovery-key-file", type=PATH_TYPE, help="Read the recovery key from a file."
)
new_passphrase_option = click.option(NEW_FILE, type=PATH_TYPE, help="Read the new passphrase from a file.")


def this_device() -> Device:
    return Device(Places.from_environment(), warn)


@contextmanager
def opened(root: RootKey | None = None) -> Iterator[Session]:
    device = this_device()
    with closing(Session(device, root or unlock(device))) as session:
        yield session


def alone_in(home: Path, refusal: str = _ALREADY_RUNNING) -> AbstractContextManager[object]:
    """One appliance, page or restore at a time."""
    make_private_folder(home)
    try:
        return FileLock(home / "run.lock", mode=0o600).acquire(blocking=False)
    except Timeout:
        raise DaystoneError(refusal) from None


def unlock(device: Device) -> RootKey:
    return unlock_with_passphrase(device)[0]


def unlock_with_passphrase(device: Device) -> tuple[RootKey, str]:
    device.vault.require()
    given = passphrase_from_file()
    for _ in range(0 if given else _TRIES - 1):
        try:
            passphrase = ask_secret("Passphrase", PASSPHRASE_FILE)
            return device.vault.unlock(passphrase), passphrase
        except WrongKeyError:
            warn("That passphrase is wrong. Try again.")
    passphrase = given or ask_secret("Passphrase", PASSPHRASE_FILE)
    return device.vault.unlock(passphrase), passphrase


def passphrase_from_file() -> str | None:
    path = os.environ.get(PASSPHRASE_FILE)
    passphrase = read_text(Path(path).expanduser()) if path else None
    if passphrase is not None and not passphrase.strip():
        raise BadInputError(f"The passphrase file {path} is empty.")
    return passphrase


def choose_passphrase(instead: str) -> str:
    if can_ask():
        warn(f"Choose a passphrase of five or six unrelated words, such as these:\n\n    {suggest()}\n")
    while True:
        passphrase = ask_secret("New passphrase", instead)
        try:
            check_new_passphrase(passphrase)
        except BadInputError as error:
            warn(error)
            continue
        if ask_secret("The same again", instead) == passphrase:
            return passphrase
        warn("The two differ. Try again.")


def ask_secret(prompt: str, instead: str) -> str:
    """`instead` names the way to give the secret in a file."""
    if wants_json() or not _has_terminal():
        raise BadInputError(
            f"Cannot ask for the {prompt.lower()} here. Put it in a file, and name that with {instead}."
        )
    answer: str = click.prompt(prompt, hide_input=True, err=True)
    return answer


def can_ask() -> bool:
    return not wants_json() and sys.stdin.isatty()


def moment(written: str | None, session: Session) -> Moment:
    return session.clock.now() if written is None else Moment.parse(written, session.clock.zone)


def index_new_entries(session: Session, most: int = 64) -> None:
    """Embed the newest entries that wait. Without the embedder they are safe, and found by keyword."""
    try:
        session.diary.search.vectors.embed_some(most)
    except ModelMissingError as error:
        warn(error)


def index_everything(session: Session) -> None:
    vectors = session.diary.search.vectors
    try:
        with progress_bar(total=vectors.waiting(), desc="Indexing", unit=" entries") as bar:
            while done := vectors.embed_some():
                bar.update(done)
    except ModelMissingError as error:
        warn(error)


def warn_if_keywords_alone(session: Session) -> None:
    if session.engines.embedder is None:
        warn(f"{session.device.models.absence('embedder')} Until then, search uses keywords alone.")


def _has_terminal() -> bool:
    try:
        os.close(os.open("/dev/tty", os.O_RDWR))
    except OSError:
        return sys.stdin.isatty()
    return True
