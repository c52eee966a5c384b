"""Repairing the diary while the service runs."""

from contextlib import suppress

from daystone.appliance.service import Service
from daystone.base.errors import DaystoneError, UnreachableError
from daystone.engines.models import integrity
from daystone.repair.outcome import RepairOutcome
from daystone.repair.repair import Repair, is_database_whole
from daystone.vault.keys import RootKey


def repair(service: Service, root: RootKey, without_backup: bool) -> RepairOutcome:
    def go_on_without(_: list[str]) -> None:
        if not without_backup:
            raise UnreachableError(
                "The backup cannot be reached. Nothing was changed.", trouble="backup-wanted"
            )

    device = service.device
    work, is_whole = Repair(device.vault, root, device.clock), is_database_whole(device.vault, root)
    # Even if it is whole: a connection that has once misread a page is of no more use.
    service.worker.call(service.lock_state.close_database).result()
    try:
        if not is_whole:
            work.replace_database(go_on_without)
    finally:
        with suppress(DaystoneError):
            service.worker.call(service.lock_state.reopen_database).result()
    outcome = work.finish()
    integrity.check_all(device.models)
    service.do_chores()
    return outcome
