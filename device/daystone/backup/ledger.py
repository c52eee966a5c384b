"""What this device has put in its folder. Only what the ledger names is ever deleted from there."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from daystone.backup.device_folder import KEY, SNAPSHOTS
from daystone.hardware.clock import Clock
from daystone.vault.database import Database

# What the next snapshot will need.
_LIVE = """SELECT file FROM backup_parts WHERE target = :target AND file IS NOT NULL
    UNION SELECT pack FROM backup_packed WHERE target = :target"""
_HOLDS = """backup_snapshots.target = backup_files.target
    AND generation BETWEEN first AND coalesce(last, generation)"""
_PACKED = """backup_packed JOIN backup_files
    ON backup_files.target = :target AND path = 'data/' || substr(pack, 1, 1) || '/' || pack || '.age'
    WHERE backup_packed.target = :target"""
_TABLES = ("backup_files", "backup_parts", "backup_packed", "backup_snapshots")


@dataclass(frozen=True)
class LedgerFile:
    path: str
    # The signature of what it holds, which for a part or a pack is also its name.
    name: str
    size: int
    # "intended" until it has been read back; then "whole", "doubted" or "damaged".
    state: str


@dataclass(frozen=True)
class Snapshot:
    generation: int
    made: float
    # When the next one was made.
    superseded: float | None
    contents: str


class Ledger:
    def __init__(self, database: Database, target_id: str, clock: Clock) -> None:
        self._database = database
        self._target = target_id
        self._clock = clock

    def file(self, path: str) -> LedgerFile | None:
        return next(iter(self._files("path = :path", path=path)), None)

    def intend(self, path: str, name: str, recordings: int = 0) -> None:
        """Before the upload, so that even a half-written file is known, and is removed in the end."""
        self._run(
            "INSERT INTO backup_files (target, path, name, recordings) VALUES (:target, :path, :name, :count)"
            " ON CONFLICT DO UPDATE SET name = :name, recordings = :count,"
            " state = iif(first IS NULL, 'intended', 'damaged')",
            path=path,
            name=name,
            count=recordings,
        )

    def found_whole(self, path: str, size: int) -> None:
        now = self._clock.now().time.timestamp()
        self._update_file("state = 'whole', size = :size, checked = :now", path=path, size=size, now=now)

    def found_damaged(self, file: LedgerFile) -> None:
        """Any part that needs it is then made again."""
        with self._database.transaction():
            self._update_file("state = 'damaged'", path=file.path)
            self._run(
                "UPDATE backup_parts SET revision = '' WHERE target = :target AND (file = :name"
                " OR part IN (SELECT part FROM backup_packed WHERE target = :target AND pack = :name))",
                name=file.name,
            )

    def doubt_everything(self) -> None:
        self._run("UPDATE backup_files SET state = 'doubted' WHERE target = :target AND state = 'whole'")

    def doubted(self) -> list[LedgerFile]:
        return self._files("state = 'doubted'")

    def longest_unchecked(self, most: int = -1) -> list[LedgerFile]:
        """Of the files that a restore may need."""
        return self._files(
            f"(path = '{KEY}' OR EXISTS (SELECT 1 FROM backup_snapshots WHERE {_HOLDS}))"
            " ORDER BY checked, path LIMIT :most",
            most=most,
        )

    def unneeded(self) -> list[LedgerFile]:
        """Manifests first, so that none is left on the target without its files."""
        return self._files(
            f"path != '{KEY}' AND name NOT IN ({_LIVE})"
            f" AND NOT EXISTS (SELECT 1 FROM backup_snapshots WHERE {_HOLDS})"
            f" ORDER BY path NOT LIKE '{SNAPSHOTS}/%', last"
        )

    def forget(self, path: str) -> None:
        self._run("DELETE FROM backup_files WHERE target = :target AND path = :path", path=path)

    def revisions(self) -> dict[str, str]:
        return dict(self._run("SELECT part, revision FROM backup_parts WHERE target = :target"))

    def parts(self) -> dict[str, str]:
        sql = "SELECT part, file FROM backup_parts WHERE target = :target AND file NOT NULL ORDER BY part"
        return dict(self._run(sql))

    def entries(self) -> int:
        return int(self._run("SELECT total(entries) FROM backup_parts WHERE target = :target")[0][0])

    def packs(self, part: str) -> list[tuple[str, str, int, bool]]:
        """Each recording with its pack, how many the pack holds, and whether the pack is whole."""
        sql = f"SELECT recording, pack, recordings, state = 'whole' FROM {_PACKED} AND part = :part"
        return self._run(sql, part=part)

    def whole_pack_of(self, recording: str) -> str | None:
        sql = f"SELECT pack FROM {_PACKED} AND recording = :recording AND state = 'whole'"
        return next((pack for (pack,) in self._run(sql, recording=recording)), None)

    def packed(self, part: str, packs: Mapping[str, str]) -> None:
        with self._database.transaction():
            self._database.run_many(
                "INSERT OR REPLACE INTO backup_packed VALUES (?, ?, ?, ?)",
                [(self._target, part, recording, pack) for recording, pack in packs.items()],
            )

    def part_done(
        self, part: str, revision: str, file: str | None, entries: int, packs: Mapping[str, str]
    ) -> None:
        with self._database.transaction():
            self._run("DELETE FROM backup_packed WHERE target = :target AND part = :part", part=part)
            self.packed(part, packs)
            self._database.put("backup_parts", self._target, part, revision, file, entries)

    def snapshots(self) -> list[Snapshot]:
        """The newest first."""
        rows = self._run(
            "SELECT generation, made, superseded, contents FROM backup_snapshots WHERE target = :target"
            " ORDER BY generation DESC"
        )
        return [Snapshot(*row) for row in rows]

    def commit(self, generation: int, manifest_path: str, contents: str, now: float) -> None:
        files = "UPDATE backup_files SET {} WHERE target = :target AND {}".format
        with self._database.transaction():
            for sql in (
                "UPDATE backup_snapshots SET superseded = :now WHERE target = :target AND superseded IS NULL",
                "INSERT INTO backup_snapshots VALUES (:target, :new, :now, NULL, :contents)",
                files("last = :new - 1", f"first NOT NULL AND last IS NULL AND name NOT IN ({_LIVE})"),
                files(
                    "first = coalesce(first, :new), last = NULL",
                    f"(first IS NULL OR last NOT NULL) AND name IN ({_LIVE})",
                ),
                files("first = :new, last = :new", "path = :path"),
            ):
                self._run(sql, new=generation, now=now, contents=contents, path=manifest_path)

    def beyond_repair(self) -> list[int]:
        """The earlier snapshots that need a damaged file."""
        rows = self._run(
            f"SELECT DISTINCT generation FROM backup_files JOIN backup_snapshots ON {_HOLDS}"
            " WHERE backup_files.target = :target AND state = 'damaged' AND superseded NOT NULL"
        )
        return [generation for (generation,) in rows]

    def bring_back_from_future(self, now: float) -> None:
        """A time that a wrong clock gave must not keep an erased entry for years."""
        sql = "UPDATE backup_snapshots SET superseded = :now WHERE target = :target AND superseded > :now"
        self._run(sql, now=now)

    def drop(self, generations: Iterable[int]) -> None:
        self._database.run_many(
            "DELETE FROM backup_snapshots WHERE target = ? AND generation = ?",
            [(self._target, generation) for generation in generations],
        )

    def clear(self) -> None:
        with self._database.transaction():
            for table in _TABLES:
                self._run(f"DELETE FROM {table} WHERE target = :target")

    def _files(self, condition: str, **values: object) -> list[LedgerFile]:
        sql = f"SELECT path, name, size, state FROM backup_files WHERE target = :target AND {condition}"
        return [LedgerFile(*row) for row in self._run(sql, **values)]

    def _update_file(self, changes: str, **values: object) -> None:
        self._run(f"UPDATE backup_files SET {changes} WHERE target = :target AND path = :path", **values)

    def _run(self, sql: str, **values: object) -> list[Any]:
        return self._database.rows(sql, {"target": self._target, **values})
