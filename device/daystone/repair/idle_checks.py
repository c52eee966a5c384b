"""Idle checks: some of the recordings each day, and the models each month."""

from collections.abc import Callable

from msgspec import Struct

from daystone.backup.retrieval.backup_reader import recorded
from daystone.base.cancellation import raise_if
from daystone.base.errors import DamagedError
from daystone.base.files import JsonFile
from daystone.engines.models import integrity
from daystone.engines.models.store import ModelStore
from daystone.vault.damaged_databases import DamagedDatabases
from daystone.vault.vault import OpenVault

RECORDINGS_A_DAY = 200
_DAY_SECONDS, _MODELS_EVERY_DAYS = 24 * 3600, 30


class _Progress(Struct):
    """Times are seconds since 1970."""

    last_recording: str = ""
    recordings_checked: float = 0
    models_checked: float = 0


class IdleChecks:
    def __init__(self, vault: OpenVault, models: ModelStore) -> None:
        self._vault = vault
        self._models = models
        self._file = JsonFile(vault.home / "checked.json", _Progress)
        # Those of today's share that are done, should a press interrupt it.
        self._done: set[str] = set()

    def check_recordings(self, now: float, cancelled: Callable[[], bool], is_asked: bool) -> None:
        """The next backup fetches those that it marks."""
        progress, database, recordings = self._file.read(), self._vault.database, self._vault.recordings
        if is_asked or abs(now - progress.recordings_checked) >= _DAY_SECONDS:
            ids = sorted(recorded(database), key=lambda it: (it <= progress.last_recording, it))
            for recording in (share := ids[:RECORDINGS_A_DAY]):
                raise_if(cancelled)
                is_whole = recording in self._done or recordings.is_whole(recording)
                # It may have been erased meanwhile.
                if not is_whole and recorded(database, [recording]):
                    recordings.mark_damaged(recording)
                self._done.add(recording)
            self._done.clear()
            progress.last_recording, progress.recordings_checked = share[-1] if share else "", now
            self._file.write(progress)

    def complain_of_recordings(self) -> None:
        if damaged := self._vault.recordings.damaged():
            raise DamagedError(f"Recordings that are damaged: {len(damaged)}. Run `daystone repair`.")

    def check_models(self, now: float, cancelled: Callable[[], bool]) -> None:
        progress, damaged = self._file.read(), integrity.known_damaged(self._models)
        # A new diary's models have only just been checked, by their fetch.
        if not progress.models_checked:
            progress.models_checked = now
            self._file.write(progress)
        elif abs(now - progress.models_checked) >= _MODELS_EVERY_DAYS * _DAY_SECONDS:
            damaged = integrity.check_all(self._models, lambda: raise_if(cancelled))
            progress.models_checked = now
            self._file.write(progress)
        if damaged:
            raise DamagedError(f"The {damaged[0]} model is damaged. Run `daystone models fetch`.")

    def expire_damaged_databases(self, now: float) -> None:
        DamagedDatabases(self._vault.database.path).expire(now)
