"""Locking and unlocking the running appliance."""

from pathlib import Path

import click

from daystone.app.installation import Installation
from daystone.appliance.control import Answer, Order, send
from daystone.base.errors import DaystoneError
from daystone.cli import opening
from daystone.cli.output import json_option, show, warn


@click.command()
@json_option
def unlock() -> None:
    """Give the running appliance the key. It then files what it recorded meanwhile."""
    here = opening.installation()
    if send(here.places.home, Order("status")) is None:
        here.vault.require()
        raise DaystoneError(
            "Daystone is not running, so there is nothing to unlock. Start it with `daystone run`."
        )
    _show(here, send(here.places.home, Order("unlock", opening.unlock(here).recovery_key)))


@click.command()
@json_option
def lock() -> None:
    """Make the running appliance drop its key. It goes on taking recordings."""
    here = opening.installation()
    here.vault.require()
    _show(here, send(here.places.home, Order("lock")))


@click.command()
@click.option("--check", is_flag=True, help="Fail if there is a diary and nothing serves it.")
@json_option
def status(check: bool) -> None:
    """Say whether the appliance is running and locked, and how many recordings wait."""
    here = opening.installation()
    if check and not here.vault.exists():
        return
    here.vault.require()
    _show(here, answer := send(here.places.home, Order("status")))
    if check and answer is None:
        raise SystemExit(1)


def _show(here: Installation, answer: Answer | None) -> None:
    if answer and answer.error:
        warn(answer.error)
        raise SystemExit(answer.exit_code)
    locked, waiting = answer is None or answer.locked, len(here.vault.spool().waiting())
    state = "not running" if answer is None else "locked" if locked else "unlocked"
    record = {"running": answer is not None, "locked": locked, "recordings_waiting": waiting}
    show(record, f"Daystone is {state}. Recordings waiting to be filed: {waiting}.")


@click.group("key-stick")
def key_stick() -> None:
    """A USB stick that unlocks the appliance when it is plugged in."""


@key_stick.command()
@click.argument("folder", type=click.Path(path_type=Path))
@json_option
def make(folder: Path) -> None:
    """Put a key on the stick mounted at FOLDER. Any earlier stick stops working."""
    here = opening.installation()
    here.key_stick.make(opening.unlock(here), folder)
    show(
        {"made": True}, "The stick is ready. Take it out after each use, and keep it away from this machine."
    )


@key_stick.command()
@json_option
def revoke() -> None:
    """Make the stick useless, as after losing it."""
    here = opening.installation()
    here.vault.require()
    here.key_stick.revoke()
    show({"revoked": True}, "No stick opens this diary now.")


COMMANDS = (unlock, lock, status, key_stick)
