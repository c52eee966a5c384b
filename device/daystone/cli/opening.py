"""Getting the passphrase and opening the diary."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click
from tqdm import tqdm

from daystone.app.daystone import Daystone
from daystone.app.installation import Installation
from daystone.base.errors import BadInputError, ModelMissingError, WrongKeyError
from daystone.base.files import read_text
from daystone.base.moment import Moment
from daystone.base.settings import Places
from daystone.cli.output import wants_json, warn
from daystone.vault.keys import RootKey
from daystone.vault.passphrases import check_new_passphrase, suggest

PASSPHRASE_FILE = "DAYSTONE_PASSPHRASE_FILE"
_TRIES = 3

now_option = click.option("--now", metavar="TIME", help="As of then, in ISO 8601.")


def installation() -> Installation:
    return Installation(Places.from_environment())


@contextmanager
def opened(root: RootKey | None = None) -> Iterator[Daystone]:
    here = installation()
    with closing(Daystone(here, root or unlock(here), warn)) as daystone:
        yield daystone


def unlock(here: Installation) -> RootKey:
    return unlock_with_passphrase(here)[0]


def unlock_with_passphrase(here: Installation) -> tuple[RootKey, str]:
    here.vault.require()
    given = passphrase_from_file()
    for _ in range(0 if given else _TRIES - 1):
        try:
            passphrase = ask_secret("Passphrase", PASSPHRASE_FILE)
            return here.vault.unlock(passphrase), passphrase
        except WrongKeyError:
            warn("That passphrase is wrong. Try again.")
    passphrase = given or ask_secret("Passphrase", PASSPHRASE_FILE)
    return here.vault.unlock(passphrase), passphrase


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
            warn(str(error))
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


def moment(written: str | None, daystone: Daystone) -> Moment:
    return daystone.clock.now() if written is None else Moment.parse(written, daystone.clock.zone)


def index_new_entries(daystone: Daystone, most: int = 64) -> None:
    """Embed the newest entries that wait. Without the embedder they are safe, and found by keyword."""
    try:
        daystone.diary.search.vectors.embed_some(most)
    except ModelMissingError as error:
        warn(str(error))


def index_everything(daystone: Daystone) -> None:
    vectors = daystone.diary.search.vectors
    try:
        with tqdm(
            total=vectors.waiting(), desc="Indexing", unit=" entries", disable=None, leave=False
        ) as bar:
            while done := vectors.embed_some():
                bar.update(done)
    except ModelMissingError as error:
        warn(str(error))


def warn_if_keywords_alone(daystone: Daystone) -> None:
    if daystone.engines.embedder is None:
        warn(f"{daystone.installation.models.absence('embedder')} Until then, search uses keywords alone.")


def _has_terminal() -> bool:
    try:
        os.close(os.open("/dev/tty", os.O_RDWR))
    except OSError:
        return sys.stdin.isatty()
    return True
