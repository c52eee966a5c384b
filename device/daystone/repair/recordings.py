"""Checking every recording, and fetching the damaged ones from a backup."""

from datetime import date

from daystone.backup.reading.backup_reader import BackupReader, recorded
from daystone.backup.targets import Targets
from daystone.repair.outcome import KnownEntry
from daystone.vault.vault import OpenVault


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


def entries_of(vault: OpenVault, recordings: set[str]) -> list[KnownEntry]:
    days = (vault.database.value("SELECT day FROM entries WHERE id = ?", (it,)) for it in sorted(recordings))
    return [
        KnownEntry(it, day and date.fromordinal(day))
        for it, day in zip(sorted(recordings), days, strict=True)
    ]
