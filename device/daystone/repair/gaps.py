"""Finding in a backup the rows that a damaged table lacks, and whether they have changed since."""

from dataclasses import dataclass
from datetime import date
from itertools import chain

from msgspec import Struct

from daystone.backup.format import Row
from daystone.backup.retrieval.backup_reader import BackupReader
from daystone.backup.retrieval.finding import FoundDiary
from daystone.repair.salvage import Table


@dataclass(frozen=True)
class Filling:
    row: Row
    # What the damaged database still said of it. Empty if it may have been erased since.
    trace: Row
    # Nothing in its part has changed since it was backed up.
    is_current: bool


class Currency(Struct):
    """Which of a backup's files were up to date when the damage came."""

    # None if it is not known which parts there are.
    parts: list[str] | None
    files: set[tuple[str, str | None]]

    @classmethod
    def of(cls, tables: dict[str, Table]) -> "Currency":
        changes, sent = tables.get("changes"), tables.get("backup_parts")
        if not (changes and changes.is_whole):
            return cls(None, set())
        revisions = {it["part"]: str(it["revision"]) for it in changes.rows.values()}
        files = {
            (it["part"], it["file"])
            for it in (sent.rows.values() if sent else ())
            if it["revision"].split()[:1] == [revisions.get(it["part"])]
        }
        return cls(list(revisions), files)


class Gaps:
    def __init__(self, currency: Currency, reader: BackupReader) -> None:
        self._currency = currency
        self._reader = reader

    def fill(self, table: Table) -> list[Filling]:
        """What it fills is no trace in the table any more. A current backup also accounts for the rest."""
        shape, fillings = table.shape, []
        held = {key_of(row, shape.key) for row in table.rows.values()}
        traced = {key_of(trace, shape.key): rowid for rowid, trace in table.traces.items()}
        are_all_known = table.is_counted and None not in traced
        are_all_current = self._currency.parts is not None
        for part in self._parts(table):
            if are_all_known and not table.traces:
                break
            rows, is_current = self._rows(part)
            are_all_current &= is_current
            for row in rows:
                key = key_of(row, shape.key)
                trace = table.traces.get(traced.get(key, -1), {})
                # Another device may have given the same number to another entry.
                is_same = trace.get("id", row.get("id")) == row.get("id")
                if key not in held and is_same and (trace or not are_all_known):
                    held.add(key)
                    table.traces.pop(traced.get(key, -1), None)
                    fillings.append(Filling(row, trace, is_current))
        table.filled += [it.row for it in fillings]
        if are_all_current and not are_all_known:
            table.is_counted, table.traces = True, {}
        return fillings

    def _parts(self, table: Table) -> list[str]:
        """The months of its traces first."""
        name = table.shape.name
        known = set(self._currency.parts or ()).union(*(it.manifest.parts for it in self._reader.snapshots))
        days = (date.fromordinal(trace["day"]) for trace in table.traces.values() if "day" in trace)
        likely = {f"{name}/{day.isoformat()[:7]}" for day in days}
        own = (part for part in known if part.partition("/")[0] == name)
        return sorted(own, key=lambda part: (part not in likely, part))

    def _rows(self, part: str) -> tuple[list[Row], bool]:
        def is_current(snapshot: FoundDiary) -> bool:
            return (part, snapshot.manifest.parts.get(part)) in self._currency.files

        latest = sorted(self._reader.snapshots, key=is_current, reverse=True)
        for snapshot in chain(latest, self._reader.earlier_snapshots()):
            if (rows := self._reader.rows(snapshot, part)) is not None:
                return rows, is_current(snapshot)
        return [], False


def key_of(row: Row, columns: tuple[str, ...]) -> tuple[object, ...] | None:
    return tuple(row[name] for name in columns) if row.keys() >= set(columns) else None
