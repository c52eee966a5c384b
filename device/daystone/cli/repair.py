"""Repairing a damaged diary in place."""

from contextlib import suppress

import click
import msgspec

from daystone.app.device import Device
from daystone.appliance.control import Order, send
from daystone.base.cancellation import never
from daystone.base.errors import BadInputError, DamagedError, DaystoneError
from daystone.cli import opening
from daystone.cli.output import show, warn
from daystone.repair.repair import Repair, is_database_whole
from daystone.text.language import languages
from daystone.vault.keys import RootKey


@click.command()
@click.option("--yes", is_flag=True, help="Do not ask first, even if a backup cannot be reached.")
def repair(yes: bool) -> None:
    """Mend a damaged diary, and say what could not be saved. It is safe to interrupt."""
    device = opening.this_device()
    work = Repair(device.vault, root := opening.unlock(device), device.clock)
    is_whole = is_database_whole(device.vault, root)
    if not is_whole and not yes:
        _ask("The database is damaged. Repair it, and keep the damaged file?")
    # Even if it is whole: a connection that has once misread a page is of no more use.
    send(device.places.home, Order("put down"))
    try:
        if not is_whole:
            warn("Repairing the database.")
            work.replace_database(lambda targets: None if yes else _ask_to_go_on(targets))
    finally:
        send(device.places.home, Order("take up"))
    outcome = work.finish()
    lines = outcome.told_in(languages()["en"])
    if outcome.was_damaged:
        lines.append(f"To erase it sooner, remove the folder {device.vault.damaged_databases.folder}.")
    if outcome.awaited:
        lines.append("Once the backup is connected, run `daystone repair` again.")
    elif outcome.has_new_device_folder or outcome.has_fetched:
        lines.append("`daystone backup retire` erases the earlier backups.")
    show({"anything_lost": outcome.has_losses, **msgspec.to_builtins(outcome)}, "\n".join(lines))
    if outcome.was_damaged or outcome.has_fetched or outcome.heard_again:
        _file_and_index(device, root)
    if outcome.has_losses:
        raise SystemExit(DamagedError.exit_code)


def _ask(question: str) -> None:
    if not opening.can_ask():
        raise BadInputError(f"{question} Add --yes to do so. Nothing was changed.")
    click.confirm(question, abort=True)


def _ask_to_go_on(targets: list[str]) -> None:
    _ask(
        f"{', '.join(targets)} cannot be reached, and may hold what is missing. "
        "A later repair can still fetch that. Go on without it?"
    )


def _file_and_index(device: Device, root: RootKey) -> None:
    """Unless the appliance is there to do it."""
    if (answer := send(device.places.home, Order("status"))) and not answer.locked:
        return
    with opening.opened(root) as session:
        for failure in session.chores.file_and_carry_out(never):
            warn(failure)
        if waiting := len(session.vault.spool.waiting()):
            warn(f"Recordings not yet filed: {waiting}. `daystone run` or `daystone catch-up` files them.")
        with suppress(DaystoneError):
            opening.index_everything(session)
