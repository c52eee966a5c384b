"""What the undamaged pages of a database still say of each table."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from daystone.backup.format import Row
from daystone.base.errors import NewerFormatError
from daystone.repair.raw_pages import ABSENT, WIDTH, RawPages, UnreadableError, ask_as_it_is, columns_up_to
from daystone.repair.schema import ROWID, Shape, layout
from daystone.vault.migrations import MIGRATIONS

_TYPES = ", ".join(f"typeof(c{place})" for place in range(WIDTH))
_SCHEMA_TYPES = ("text", "text", "text", "integer")


@dataclass
class Table:
    shape: Shape
    # By rowid.
    rows: dict[int, Row] = field(default_factory=dict)
    # The columns that are still known of the rows that are not whole, mostly from an index.
    traces: dict[int, Row] = field(default_factory=dict)
    # False if rows may be gone without a trace.
    is_counted: bool = False
    # The rows that a backup has given.
    filled: list[Row] = field(default_factory=list)

    @property
    def is_whole(self) -> bool:
        return self.is_counted and not self.traces


class Salvage:
    def __init__(self, copy: Path, key: bytes) -> None:
        """It spoils `copy`."""
        version = ask_as_it_is(copy, key, "PRAGMA user_version")
        schema = ask_as_it_is(copy, key, "SELECT name, rootpage FROM sqlite_schema WHERE rootpage")
        self._raw_pages = RawPages(copy, key)
        roots = dict(schema or self._stray_schema())
        self.version: int = (version and version[0][0]) or _version_with(roots)
        if self.version > len(MIGRATIONS):
            self.close()
            raise NewerFormatError
        self.shapes = layout(self.version).shapes
        self._roots = _likely_roots(roots, self.version) | roots

    def table(self, name: str) -> Table:
        table, root = Table(shape := self.shapes[name]), self._roots.get(name, 0)
        if shape.rowid is None:
            with suppress(UnreadableError):
                found = self._raw_pages.of_index(root, len(shape.columns))
                rows = (dict(zip(shape.columns, values, strict=True)) for values in found)
                table.rows, table.is_counted = dict(enumerate(rows)), True
            return table
        table.is_counted = self._read_into(table, root)
        if not table.is_counted:
            for page in self._pages_of(shape):
                self._read_into(table, page)
        if not table.is_whole or name == "entries":
            self._consult_indexes(table)
        return table

    def keywords_of(self, seq: int) -> str | None:
        """The words under which an entry was last indexed."""
        with suppress(UnreadableError):
            return next((row[1] for row in self._at(self._roots.get("keywords_content", 0), seq)), None)
        return None

    def close(self) -> None:
        self._raw_pages.close()

    def _read_into(self, table: Table, root: int) -> bool:
        """False if the rows under this page cannot be listed."""
        shape = table.shape
        try:
            rowids = [rowid for (rowid,) in self._raw_pages.of_table(root, ROWID)]
        except UnreadableError:
            return False
        if table.rows.keys() >= set(rowids):
            return True
        try:
            found = self._raw_pages.of_table(root, f"{ROWID}, {columns_up_to(len(shape.columns))}")
        except UnreadableError:
            found = [self._readable_start(root, it, shape) for it in rowids if it not in table.rows]
        for rowid, *values in found:
            known = {name: it for name, it in zip(shape.columns, values, strict=False) if it != ABSENT}
            is_whole = len(values) == len(shape.columns)
            (table.rows if is_whole else table.traces)[rowid] = known | {shape.rowid or ROWID: rowid}
        return True

    def _readable_start(self, root: int, rowid: int, shape: Shape) -> Sequence[Any]:
        """A long row runs on into other pages."""
        for width in range(len(shape.columns), 0, -1):
            with suppress(UnreadableError):
                return rowid, *next(iter(self._at(root, rowid, width)), ())
        return (rowid,)

    def _at(self, root: int, rowid: int, width: int = 2) -> list[Any]:
        return self._raw_pages.of_table(root, columns_up_to(width), f"WHERE rowid = {rowid}")

    def _consult_indexes(self, table: Table) -> None:
        shape = table.shape
        for index in shape.indexes:
            try:
                listed = self._raw_pages.of_index(self._roots.get(index.name, 0), len(index.columns))
            except UnreadableError:
                continue
            table.is_counted |= not index.is_partial
            for *values, rowid in listed:
                known = dict(zip(index.columns, values, strict=False)) | {shape.rowid or ROWID: rowid}
                if (row := table.rows.get(rowid)) is None:
                    table.traces[rowid] = known | table.traces.get(rowid, {})
                elif "audience" in known:
                    # If they differ, the disk has lost a write, and either may be the later.
                    row["audience"] = row["audience"] if known["audience"] == row["audience"] else "secret"
                    row["trashed"] = row["trashed"] or known["trashed"]
        for rowid, trace in list(table.traces.items()):
            if trace.keys() >= shape.columns.keys():
                table.rows[rowid] = table.traces.pop(rowid)

    @cached_property
    def _first_rows(self) -> dict[tuple[str, ...], list[tuple[int, int]]]:
        """Each page that holds rows, with its first rowid, by that row's types. Freed pages are blank."""
        pages = defaultdict(list)
        for page in self._raw_pages.pages:
            with suppress(UnreadableError):
                for rowid, *types in self._raw_pages.of_table(page, f"{ROWID}, {_TYPES}", "LIMIT 1"):
                    pages[tuple(types)].append((page, rowid))
        return pages

    def _pages_of(self, shape: Shape) -> Iterator[int]:
        """Those whose rows fit this table, and are known to be of no other that they fit."""
        for types, pages in self._first_rows.items():
            # A row keeps the columns of the format in which it was last written.
            formats = map(layout, range(1, self.version + 1))
            fitting = {it.name for each in formats for it in each.shapes.values() if it.admits(types)}
            if shape.name in fitting and types[:4] != _SCHEMA_TYPES:
                for page, rowid in pages:
                    rivals = (self._holds(rival, page, rowid) for rival in fitting - {shape.name})
                    if all(holds is False for holds in rivals) or self._holds(shape.name, page, rowid):
                        yield page

    def _holds(self, name: str, page: int, rowid: int) -> bool | None:
        """Whether a table has this row of this page. None if that cannot be told."""
        with suppress(UnreadableError):
            return self._at(self._roots.get(name, 0), rowid, WIDTH) == self._at(page, rowid, WIDTH)
        return None

    def _stray_schema(self) -> Iterator[tuple[str, int]]:
        kinds = "WHERE c0 IN ('table', 'index') AND c3"
        for types, pages in self._first_rows.items():
            for page, _ in pages if types[:4] == _SCHEMA_TYPES else ():
                with suppress(UnreadableError):
                    yield from self._raw_pages.of_table(page, "c1, c3", kinds)


def _version_with(names: Collection[str]) -> int:
    """If some are missing it is the latest, since the rows of an earlier one also fit that."""
    latest = len(MIGRATIONS)
    if not layout(latest).roots.keys() >= set(names):
        return latest + 1
    return next((it for it in range(1, latest) if layout(it).roots.keys() == set(names)), latest)


def _likely_roots(known: dict[str, int], version: int) -> dict[str, int]:
    """Pages are given out in order, so all before one that has its usual place have theirs."""
    usual = layout(version).roots
    last = max(root for _, root in layout(1).roots.items() | (usual.items() & known.items()))
    return {name: root for name, root in usual.items() if root <= last}
