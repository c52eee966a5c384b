"""The tables and indexes of each database format, as its migrations make them."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache

from sqlcipher3 import dbapi2 as sqlcipher

from daystone.vault.migrations import MIGRATIONS

ROWID = "rowid"
# What SQLite's `typeof` may say of a value in a column of each type.
_STORED_AS = {"INTEGER": {"integer"}, "REAL": {"integer", "real"}, "TEXT": {"text"}}
_ANYTHING = {"integer", "real", "text", "blob"}


@dataclass(frozen=True)
class Index:
    name: str
    # The last is the rowid.
    columns: tuple[str, ...]
    is_partial: bool


@dataclass(frozen=True)
class Shape:
    name: str
    # In the order in which they are stored, each with the types that it may be stored as.
    columns: dict[str, set[str]]
    # The columns that a row cannot do without.
    required: frozenset[str]
    # The columns that tell one row from another.
    key: tuple[str, ...]
    # The name under which a row has its rowid. None if it has none.
    rowid: str | None
    indexes: tuple[Index, ...]

    def admits(self, types: Sequence[str]) -> bool:
        """A row of these types, after which the lens shows blobs."""
        fit = (stored in allowed for stored, allowed in zip(types, self.columns.values(), strict=False))
        return self.rowid is not None and all(fit) and types[len(self.columns)] == "blob"


@dataclass(frozen=True)
class Schema:
    shapes: dict[str, Shape]
    # The root page of each table and index, in a diary that was started in this format.
    roots: dict[str, int]


@cache
def layout(version: int) -> Schema:
    with closing(sqlcipher.connect(":memory:")) as model:
        for statements in MIGRATIONS[:version]:
            for statement in statements:
                model.execute(statement)
        tables = model.execute(
            "SELECT name, NOT wr FROM pragma_table_list"
            " WHERE type IN ('table', 'shadow') AND name NOT LIKE 'sqlite%schema'"
        ).fetchall()
        shapes = {name: _shape(model, name, has_rowid) for name, has_rowid in tables}
        return Schema(shapes, dict(model.execute("SELECT name, rootpage FROM sqlite_schema WHERE rootpage")))


def _shape(model: sqlcipher.Connection, table: str, has_rowid: bool) -> Shape:
    def stored_in(index: str) -> tuple[str, ...]:
        found = model.execute("SELECT name FROM pragma_index_xinfo(?)", (index,))
        return tuple(column or ROWID for (column,) in found)

    described = model.execute(f"PRAGMA table_info({table})").fetchall()
    key = tuple(name for _, name, *_, in_key in described if in_key)
    required = frozenset(name for _, name, _, not_null, default, _ in described if not_null and not default)
    columns = {
        name: _STORED_AS.get(kind, _ANYTHING) | (set() if not_null else {"null"})
        for _, name, kind, not_null, *_ in described
    }
    if not has_rowid:
        return Shape(table, {name: columns[name] for name in stored_in(table)}, required, key, None, ())
    rowid = ROWID
    if [kind for _, name, kind, *_ in described if name in key] == ["INTEGER"]:
        # It is the rowid by another name, and the row holds a null in its place.
        rowid, columns[key[0]] = key[0], {"null"}
    listed = model.execute("SELECT name, partial FROM pragma_index_list(?)", (table,)).fetchall()
    indexes = tuple(Index(index, stored_in(index), bool(is_partial)) for index, is_partial in listed)
    return Shape(table, columns, required, key or tuple(columns), rowid, indexes)
