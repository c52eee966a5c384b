"""Locking and unlocking the running appliance."""

from pathlib import Path

import click

from daystone.app.device import Device
from daystone.appliance.control import Answer, Order, send
from daystone.base.errors import DaystoneError
from daystone.cli import opening
from daystone.cli.output import show, warn


@click.command()
def unlock() -> None:
    """Give the running appliance the key. It then files what it recorded meanwhile."""
    device = opening.this_device()
    if send(device.places.home, Order("status")) is None:
        device.vault.require()
        raise DaystoneError(
            "Daystone is not running, so there is nothing to unlock. Start it with `daystone run`."
        )
    _show(device, send(device.places.home, Order("unlock", opening.unlock(device).recovery_key)))


@click.command()
def lock() -> None:
    """Make the running appliance drop its key. It goes on taking recordings."""
    device = opening.this_device()
    device.vault.require()
    _show(device, send(device.places.home, Order("lock")))


@click.command()
@click.option("--check", is_flag=True, help="Fail if there is a diary and nothing serves it.")
def status(check: bool) -> None:
    """Say whether the appliance is running and locked, and how many recordings wait."""
    device = opening.this_device()
    if check and not device.vault.exists():
        return
    device.vault.require()
    _show(device, answer := send(device.places.home, Order("status")))
    if check and answer is None:
        raise SystemExit(1)


def _show(device: Device, answer: Answer | None) -> None:
    if answer and answer.error:
        warn(answer.error)
        raise SystemExit(answer.exit_code)
    locked, waiting = answer is None or answer.locked, len(device.spool.waiting())
    state = "not running" if answer is None else "locked" if locked else "unlocked"
    record = {"running": answer is not None, "locked": locked, "recordings_waiting": waiting}
    show(record, f"Daystone is {state}. Recordings waiting to be filed: {waiting}.")


@click.group("key-stick")
def key_stick() -> None:
    """A USB stick that unlocks the appliance when it is plugged in."""


@key_stick.command()
@click.argument("folder", type=opening.PATH_TYPE)
def make(folder: Path) -> None:
    """Put a key on the stick mounted at FOLDER. Any earlier stick stops working."""
    device = opening.this_device()
    device.key_stick.make(opening.unlock(device), folder)
    show(
        {"made": True}, "The stick is ready. Take it out after each use, and keep it away from this machine."
    )


@key_stick.command()
def revoke() -> None:
    """Make the stick useless, as after losing it."""
    device = opening.this_device()
    device.vault.require()
    device.key_stick.revoke()
    show({"revoked": True}, "No stick opens this diary now.")
