"""Recordings whose words were lost. They go back into the spool, to be heard again."""

from contextlib import suppress
from datetime import datetime

from daystone.backup.format import Row
from daystone.base.errors import DamagedError
from daystone.base.moment import Moment
from daystone.hardware.clock import Clock
from daystone.repair.outcome import KnownEntry
from daystone.vault.spool import TakeInfo
from daystone.vault.vault import OpenVault

_ACCOUNTED_FOR = "SELECT id FROM entries UNION SELECT id FROM turns UNION SELECT id FROM erased_recordings"


def orphan_recordings(vault: OpenVault) -> set[str]:
    """In this order, one that is being filed or erased meanwhile is never taken for a stray."""
    found = set(vault.recordings.ids()) - {take.name for take in vault.spool.waiting()}
    found -= vault.recordings.lost()
    found -= {recording for (recording,) in vault.database.rows(_ACCOUNTED_FOR)}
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
        about = TakeInfo(
            moment,
            True,
            is_back_dated,
            is_turn,
            "secret",
            trace.get("ref"),
            trashed=bool(trace.get("trashed")),
        )
        vault.spool.take_back(recording, opus, about)
        return KnownEntry(recording, moment.time.date() if is_back_dated else moment.diary_day)
    vault.recordings.mark_lost(recording)
    return None
