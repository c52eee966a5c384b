"""Repairing the diary while the service runs."""

import threading
from contextlib import suppress

from daystone.app.station import LockedError, Station
from daystone.base.errors import DaystoneError, UnreachableError, explained
from daystone.engines.models import upkeep
from daystone.repair.outcome import RepairOutcome
from daystone.repair.repair import Repair, is_database_whole
from daystone.vault.keys import RootKey


class Repairing:
    """It goes on if the phone goes away."""

    def __init__(self, station: Station) -> None:
        # Of the latest one.
        self.result: RepairOutcome | DaystoneError | None = None
        self._station = station
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()

    def start(self, without_backup: bool) -> None:
        if (root := self._station.core.root) is None:
            raise LockedError
        with self._starting:
            if self.has_ended(0):
                self.result = None
                self._thread = threading.Thread(
                    target=self._run, args=(root, without_backup), name="repair", daemon=True
                )
                self._thread.start()

    def has_ended(self, patience: float) -> bool:
        if self._thread:
            self._thread.join(patience)
        return not (self._thread and self._thread.is_alive())

    def _run(self, root: RootKey, without_backup: bool) -> None:
        def go_on_without(_: list[str]) -> None:
            if not without_backup:
                raise UnreachableError(
                    "The backup cannot be reached. Nothing was changed.", trouble="backup-wanted"
                )

        core, device = self._station.core, self._station.device
        work = Repair(device.vault, root, device.clock)
        try:
            with explained():
                is_whole = is_database_whole(device.vault, root)
                # Even if it is whole: a connection that has once misread a page is of no more use.
                core.put_down()
                try:
                    if not is_whole:
                        work.replace_database(go_on_without)
                finally:
                    with suppress(DaystoneError):
                        core.take_up()
                outcome = work.finish()
                upkeep.check_all(device.models)
                core.do_chores()
            self.result = outcome
        except DaystoneError as error:
            self.result = error
