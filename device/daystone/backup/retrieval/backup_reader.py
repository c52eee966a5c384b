"""Reading single rows and recordings back from a diary's own backups, to repair it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, closing, suppress

from daystone.backup.address import Access
from daystone.backup.device_folder import device_folders_of
from daystone.backup.format import Row, from_lines, from_tar
from daystone.backup.retrieval.finding import FoundDiary, latest_on, readable
from daystone.backup.target import Target
from daystone.base.errors import DamagedError, UnreachableError
from daystone.vault.database import LISTED, Database, as_json
from daystone.vault.keys import RootKey
from daystone.vault.recordings import Recordings

_RECORDED = """SELECT id, strftime('entries/%Y-%m', day + 1721425) AS part FROM entries WHERE heard_by > ''
    UNION ALL SELECT id, 'turns' FROM turns WHERE heard_by > ''"""


class BackupReader(ExitStack):
    """The latest snapshot on each target."""

    def __init__(self, root: RootKey) -> None:
        super().__init__()
        # The furthest first.
        self.snapshots: list[FoundDiary] = []
        self.unreachable: list[str] = []
        self._root = root

    def look_at(
        self, access: Access, own_folder: str | None, is_wanted: Callable[[FoundDiary], bool] = lambda _: True
    ) -> None:
        """A device with no snapshot of its own there yet depends on the one that it was restored from."""
        try:
            target = self.enter_context(closing(Target(access)))
            target.names("")
            latest = [latest_on(folder) for folder in device_folders_of(self._root, target)]
        except (UnreachableError, DamagedError):
            self.unreachable.append(access.address)
            return
        wanted = filter(is_wanted, filter(None, latest))
        found = sorted(wanted, key=lambda it: (it.device_folder.name == own_folder, it.progress))
        self.snapshots = sorted([*self.snapshots, *found[-1:]], key=lambda it: it.progress, reverse=True)

    def earlier_snapshots(self) -> Iterator[FoundDiary]:
        for latest in self.snapshots:
            with suppress(UnreachableError):
                generations = latest.device_folder.listed() - {latest.manifest.generation}
                yield from readable(latest.device_folder, generations)

    def rows(self, snapshot: FoundDiary, part: str) -> list[Row] | None:
        """None if they cannot be read."""
        name = snapshot.manifest.parts.get(part)
        content = self._data(snapshot, name) if name else b""
        return None if content is None else from_lines(content)

    def recover_recordings(
        self, database: Database, recordings: Recordings, ids: Collection[str]
    ) -> set[str]:
        """Returns those that are whole again."""
        recovered = set[str]()
        for snapshot in self.snapshots:
            for pack, wanted in self._packs(snapshot, recorded(database, set(ids) - recovered)).items():
                if content := self._data(snapshot, pack):
                    recovered |= put_recordings_back(database, recordings, content, wanted)
        return recovered

    def _packs(self, snapshot: FoundDiary, parts: dict[str, str]) -> dict[str, list[str]]:
        packs = defaultdict(list)
        for part in sorted(set(parts.values())):
            for row in self.rows(snapshot, part) or ():
                if row["id"] in parts and "pack" in row:
                    packs[row["pack"]].append(row["id"])
        return packs

    def _data(self, snapshot: FoundDiary, name: str) -> bytes | None:
        try:
            return snapshot.device_folder.data(name)
        except DamagedError:
            return None
        except UnreachableError:
            self.unreachable = list(dict.fromkeys([*self.unreachable, snapshot.device_folder.target.address]))
            return None


def recorded(database: Database, ids: Iterable[str] | None = None) -> dict[str, str]:
    """Each entry or turn that should have a recording, with the part of a backup that holds it."""
    if ids is None:
        return dict(database.rows(_RECORDED))
    sql = f"SELECT * FROM ({_RECORDED}) WHERE id IN {LISTED}"
    return dict(database.rows(sql, (as_json(ids),)))


def put_recordings_back(database: Database, recordings: Recordings, pack: bytes, ids: list[str]) -> set[str]:
    """Returns those that the pack holds, unless they were erased while it was fetched."""
    files = dict(from_tar(pack))
    with database.transaction():
        wanted = {it for it in recorded(database, ids) if f"{it}.opus" in files}
        for recording in wanted:
            recordings.store(recording, files[f"{recording}.opus"])
    return wanted
