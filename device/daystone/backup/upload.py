"""Making a snapshot: packs, then the parts that name them, then the manifest that names those."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress

from daystone.backup.contents import Contents, recordings_in
from daystone.backup.device_folder import DeviceFolder, data_path, snapshot_path
from daystone.backup.format import BACKUP_FORMAT, Manifest, from_tar, to_lines, to_tar
from daystone.backup.ledger import Ledger
from daystone.base.errors import DamagedError
from daystone.hardware.clock import Clock
from daystone.vault.migrations import MIGRATIONS
from daystone.vault.vault import OpenVault

PACK_BYTES = 8_000_000
# After the revision of a part that lacks a recording, so that every run tries that again.
_INCOMPLETE = " incomplete"


class Upload:
    def __init__(
        self, folder: DeviceFolder, ledger: Ledger, vault: OpenVault, progress: Callable[[int], object]
    ) -> None:
        self.files = self.bytes = 0
        # Recordings that are damaged on the device and have no copy in the device folder, by part.
        self.left_out: dict[str, list[str]] = {}
        self._folder = folder
        self._ledger = ledger
        self._contents = Contents(vault)
        self._recordings = vault.recordings
        self._progress = progress

    def changed_parts(self) -> dict[str, str]:
        done = self._ledger.revisions()
        return {
            part: revision
            for part, revision in self._contents.revisions().items()
            if done.get(part, "").removesuffix(_INCOMPLETE) != revision
        }

    def snapshot(self, target_id: str, clock: Clock) -> None:
        """Unless the latest one already holds it all.

        The database is never held while the target is waited for. Instead, parts are sent until none has
        changed since, so the snapshot is the diary as it stood at one instant.
        """
        incomplete = {
            part: revision.removesuffix(_INCOMPLETE)
            for part, revision in self._ledger.revisions().items()
            if revision.endswith(_INCOMPLETE)
        }
        while changed := incomplete | self.changed_parts():
            # All packs first: a recording that has changed months may be whole only in its old pack.
            for part in changed:
                self._send_recordings(part, recordings_in(self._contents.rows(part)))
            for part, revision in changed.items():
                self._send_part(part, revision)
            incomplete = {}
        parts, now = self._ledger.parts(), clock.now().time
        contents = self._folder.signer.name(to_lines([parts]))
        latest = next(iter(self._ledger.snapshots()), None)
        if latest and latest.contents == contents and self._is_whole(snapshot_path(latest.generation)):
            return
        generation = latest.generation + 1 if latest else 1
        manifest = Manifest(
            BACKUP_FORMAT,
            len(MIGRATIONS),
            self._folder.name,
            generation,
            target_id,
            now,
            self._ledger.entries(),
            self._contents.filed(),
            parts,
        )
        self.send(self._folder.signer.signed(manifest), snapshot_path(generation))
        self._ledger.commit(generation, snapshot_path(generation), contents, now.timestamp())

    def send(self, content: bytes, path: str | None = None, recordings: int = 0) -> str:
        """Unless it is there already. Returns its name."""
        name = self._folder.signer.name(content)
        path = path or data_path(name)
        known = self._ledger.file(path)
        if known is None or (known.name, known.state) != (name, "whole"):
            self._ledger.intend(path, name, recordings)
            size = self._folder.write(path, content)
            self._ledger.found_whole(path, size)
            self.files, self.bytes = self.files + 1, self.bytes + size
            self._progress(size)
        return name

    def _is_whole(self, path: str) -> bool:
        return (file := self._ledger.file(path)) is not None and file.state == "whole"

    def _send_part(self, part: str, revision: str) -> None:
        rows = self._contents.rows(part)
        wanted = recordings_in(rows)
        packs = self._send_recordings(part, wanted)
        self.left_out[part] = [recording for recording in wanted if recording not in packs]
        lines = to_lines(row | {"pack": packs[row["id"]]} if row.get("id") in packs else row for row in rows)
        entries = sum(row["trashed"] is None for row in rows) if part.startswith("entries/") else 0
        revision += _INCOMPLETE if self.left_out[part] else ""
        self._ledger.part_done(part, revision, self.send(lines) if rows else None, entries, packs)

    def _send_recordings(self, part: str, wanted: list[str]) -> dict[str, str]:
        """The pack of each. A pack that also holds an erased recording is replaced."""
        members: dict[tuple[str, int, bool], list[str]] = defaultdict(list)
        still_wanted = set(wanted)
        for recording, pack, count, is_whole in self._ledger.packs(part):
            if recording in still_wanted:
                members[pack, count, is_whole].append(recording)
        packs: dict[str, str] = {}
        for (pack, count, is_whole), recordings in members.items():
            if is_whole and count == len(recordings):
                packs |= dict.fromkeys(recordings, pack)
            else:
                packs |= self._send_pack(part, dict(self._readable(recordings)))
        known = {recording for recordings in members.values() for recording in recordings}
        for batch in self._batches([recording for recording in wanted if recording not in known]):
            packs |= self._send_pack(part, batch)
        return packs

    def _batches(self, recordings: list[str]) -> Iterator[dict[str, bytes]]:
        batch: dict[str, bytes] = {}
        size = 0
        for recording, opus in self._readable(recordings):
            batch[recording] = opus
            if (size := size + len(opus)) >= PACK_BYTES:
                yield batch
                batch, size = {}, 0
        yield batch

    def _readable(self, recordings: list[str]) -> Iterator[tuple[str, bytes]]:
        for recording in recordings:
            # One bad block on a dying card must not keep the rest from being saved.
            try:
                yield recording, self._recordings.read(recording)
            except (DamagedError, OSError):
                if pack := self._ledger.whole_pack_of(recording):
                    with suppress(DamagedError):
                        yield recording, dict(from_tar(self._folder.data(pack)))[f"{recording}.opus"]

    def _send_pack(self, part: str, recordings: dict[str, bytes]) -> dict[str, str]:
        if not recordings:
            return {}
        archive = to_tar({f"{recording}.opus": opus for recording, opus in recordings.items()})
        packs = dict.fromkeys(recordings, self.send(archive, recordings=len(recordings)))
        self._ledger.packed(part, packs)
        return packs
