"""Starting a diary, and changing its passphrase."""

from contextlib import suppress
from pathlib import Path

import click

from daystone.app.device import Device
from daystone.base.errors import WrongKeyError
from daystone.base.files import read_text
from daystone.base.settings import SETTINGS_FILE, write_first_settings
from daystone.cli import opening
from daystone.cli.backup.targets import back_up
from daystone.cli.opening import NEW_FILE, new_passphrase_option, recovery_key_option
from daystone.cli.output import show, warn
from daystone.engines.models.catalogue import SET_NAMES
from daystone.text.language import languages
from daystone.vault.keys import RootKey
from daystone.vault.passphrases import check_new_passphrase, suggest

_ABOUT_RECOVERY_KEY = """\
This is your recovery key. It is shown only now.

    {key}

It opens your diary if you forget the passphrase, and nothing else can. Whoever has it and your
diary's files can read them. Write it down, and keep it away from this machine.
"""


@click.command()
@click.option(
    "--language", type=click.Choice(list(languages())), help="The preferred language; both are understood."
)
@click.option("--models", "model_set", type=click.Choice(SET_NAMES), help="The set of models.  [default: pi]")
def init(language: str | None, model_set: str | None) -> None:
    """Start a new diary. Fetches nothing."""
    start_diary(opening.this_device(), language, model_set)


def start_diary(device: Device, language: str | None = None, model_set: str | None = None) -> RootKey:
    device.vault.require_absent()
    has_settings = (device.places.home / SETTINGS_FILE).exists()
    if language is None and opening.can_ask() and not has_settings:
        names = ", ".join(f"{code} = {each.about.name}" for code, each in languages().items())
        choice = click.Choice(list(languages()), case_sensitive=False)
        language = click.prompt(f"Language ({names})", type=choice, default="en", show_choices=False)
    passphrase = opening.passphrase_from_file()
    is_attended = passphrase is None
    if passphrase is None:
        passphrase = opening.choose_passphrase(opening.PASSPHRASE_FILE)
    check_new_passphrase(passphrase)
    root = RootKey.generate()
    if is_attended:
        _have_recovery_key_confirmed(root)
    device.vault.create(root, passphrase)
    if language or model_set or not has_settings:
        write_first_settings(
            device.places.home, language or device.settings.language, model_set or device.settings.models.set
        )
    about_key = "" if is_attended else _ABOUT_RECOVERY_KEY.format(key=root.recovery_key) + "\n"
    show({"recovery_key": root.recovery_key}, f"{about_key}Your diary is ready, in {device.places.home}.")
    return root


def _have_recovery_key_confirmed(root: RootKey) -> None:
    click.echo("\n" + _ABOUT_RECOVERY_KEY.format(key=root.recovery_key))
    while True:
        typed = click.prompt("Type the key from your copy, to be sure that it is right")
        with suppress(WrongKeyError):
            if RootKey.from_recovery_key(typed).recovery_key == root.recovery_key:
                return
        warn("That differs from the key above. Check your copy; capitals and spaces do not matter.")


@click.group()
def passphrase() -> None:
    """Change the passphrase, or set a new one with the recovery key."""


@passphrase.command()
@new_passphrase_option
def change(new_passphrase_file: Path | None) -> None:
    """Change the passphrase. The recovery key stays the same."""
    device = opening.this_device()
    _set_passphrase(device, opening.unlock(device), new_passphrase_file)


@passphrase.command()
@recovery_key_option
@new_passphrase_option
def recover(recovery_key_file: Path | None, new_passphrase_file: Path | None) -> None:
    """Set a new passphrase with the recovery key."""
    device = opening.this_device()
    device.vault.require()
    if recovery_key_file:
        key = read_text(recovery_key_file)
    else:
        key = opening.ask_secret("Recovery key", "--recovery-key-file")
    _set_passphrase(device, device.vault.recover(key), new_passphrase_file)


@passphrase.command("suggest")
def suggest_passphrase() -> None:
    """Draw six words at random."""
    words = suggest()
    show({"passphrase": words}, words)


def _set_passphrase(device: Device, root: RootKey, file: Path | None) -> None:
    device.vault.set_passphrase(root, read_text(file) if file else opening.choose_passphrase(NEW_FILE))
    with opening.opened(root) as session:
        failures = back_up(session, lambda target: target.holds_key)
    for failure in failures:
        warn(f"{failure} Until its next backup, that target may still open with the old passphrase.")
    show({"changed": True, "targets_behind": len(failures)}, "The passphrase is changed.")
