"""A damaged recording is fetched from a backup, and one whose words were lost is heard again."""

from contextlib import suppress
from datetime import date, datetime

from daystone.backup.format import Row
from daystone.backup.retrieval.backup_reader import BackupReader, recorded
from daystone.backup.targets import Targets
from daystone.base.errors import DamagedError
from daystone.base.moment import Moment
from daystone.hardware.clock import Clock
from daystone.repair.outcome import KnownEntry
from daystone.vault.spool import TakeInfo
from daystone.vault.vault import OpenVault

_ACCOUNTED_FOR = "SELECT id FROM entries UNION SELECT id FROM turns UNION SELECT id FROM erased_recordings"


def recover_recordings(vault: OpenVault) -> tuple[int, set[str], list[str]]:
    """Returns how many were recovered, those still damaged, and the targets that were not reached."""
    database, recordings = vault.database, vault.recordings
    failed = [recording for recording in recorded(database) if not recordings.is_whole(recording)]
    # Some may have been erased meanwhile.
    if not (damaged := set(recorded(database, failed))):
        return 0, damaged, []
    with BackupReader(vault.root) as reader:
        for status in Targets(database).all():
            reader.look_at(status.access, status.device_folder)
        recovered = reader.recover_recordings(database, recordings, damaged)
    for recording in damaged - recovered:
        recordings.mark_damaged(recording)
    return len(recovered), damaged - recovered, reader.unreachable


def known_entry(vault: OpenVault, recording: str) -> KnownEntry:
    day = vault.database.value("SELECT day FROM entries WHERE id = ?", (recording,))
    return KnownEntry(recording, day and date.fromordinal(day))


def orphan_recordings(vault: OpenVault) -> set[str]:
    """In this order, one that is being filed or erased meanwhile is never taken for a stray."""
    found = set(vault.recordings.ids()) - set(vault.spool.waiting())
    found -= vault.recordings.lost()
    found -= set(vault.database.column(_ACCOUNTED_FOR))
    return set(filter(vault.recordings.holds, found))


def hear_again(
    vault: OpenVault, recording: str, trace: Row, clock: Clock, is_turn: bool
) -> KnownEntry | None:
    """As a secret, since the owner may have hidden or corrected it. None if the recording is damaged too."""
    with suppress(DamagedError):
        opus = vault.recordings.read(recording)
        seconds = trace["instant"] / 1e6 if "instant" in trace else vault.recordings.filed_at(recording)
        moment = Moment(datetime.fromtimestamp(seconds, clock.zone), str(clock.zone))
        is_back_dated = trace.get("day", moment.diary_day.toordinal()) != moment.diary_day.toordinal()
        ref, is_trashed = trace.get("ref"), bool(trace.get("trashed"))
        about = TakeInfo(moment, True, is_back_dated, is_turn, "secret", ref, trashed=is_trashed)
        vault.spool.take_back(recording, opus, about)
        return KnownEntry(recording, moment.time.date() if is_back_dated else moment.diary_day)
    vault.recordings.mark_lost(recording)
    return None
