"""Whether a request has changed the diary, so that no view has to say so."""

from contextlib import suppress

from daystone.backup.contents import OWNED_TABLES
from daystone.base.errors import DamagedError
from daystone.vault.database import Database

# Portraits and unedited day pages are backed up, but are made again after almost any correction.
_TABLES = {*OWNED_TABLES, "guest_links"} - {"portraits"}
_COUNTS_IF = {"day_pages": "{}.edited"}
_RECORD = "INSERT INTO touched {} ON CONFLICT DO UPDATE SET now = excluded.now;"


class ChangeWatch:
    """Records how each row that one connection touches stood at first, and how it stands now.

    SQLite's own count would include a row that is written over with the same values.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        database.rows("CREATE TEMP TABLE touched (key TEXT PRIMARY KEY, at_first TEXT, now TEXT)")
        for table in _TABLES:
            self._watch(table)

    def saw_change(self) -> bool:
        return bool(self._database.value("SELECT 1 FROM touched WHERE at_first IS NOT now LIMIT 1"))

    def close(self) -> None:
        """The connection goes on to other requests. One that has met damage does not."""
        with suppress(DamagedError):
            for (name,) in self._database.rows("SELECT name FROM temp.sqlite_schema WHERE type = 'trigger'"):
                self._database.rows(f'DROP TRIGGER temp."{name}"')
            self._database.rows("DROP TABLE touched")

    def _watch(self, table: str) -> None:
        described = self._database.rows("SELECT name, pk FROM pragma_table_info(?)", (table,))
        columns = [name for name, _ in described]
        keys = [name for name, is_key in described if is_key] or columns

        def written(row: str, names: list[str]) -> str:
            return " || ',' || ".join([f"'{table}'", *(f'quote({row}."{name}")' for name in names)])

        def content(row: str) -> str:
            return f"iif({_COUNTS_IF.get(table, '1').format(row)}, {written(row, columns)}, NULL)"

        gone = _RECORD.format(f"VALUES ({written('old', keys)}, {content('old')}, NULL)")
        come = _RECORD.format(f"VALUES ({written('new', keys)}, NULL, {content('new')})")
        same_key = " AND ".join(f'it."{name}" = new."{name}"' for name in keys)
        # The row that an insert replaces fires no trigger of its own.
        in_the_way = _RECORD.format(
            f"SELECT {written('it', keys)}, {content('it')}, {content('it')} FROM {table} it WHERE {same_key}"
        )
        for event, statements in {
            "BEFORE INSERT": in_the_way,
            "AFTER INSERT": come,
            "AFTER UPDATE": gone + come,
            "AFTER DELETE": gone,
        }.items():
            self._database.rows(
                f'CREATE TEMP TRIGGER "{event} {table}" {event} ON main.{table} BEGIN {statements} END'
            )
