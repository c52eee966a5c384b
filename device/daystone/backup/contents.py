"""Everything that the owner made, in the parts that a backup holds, and the way back into a database."""

import hashlib
from collections.abc import Iterable
from datetime import date

from daystone.backup.format import Row
from daystone.base.errors import DamagedError
from daystone.base.moment import MOMENT_COLUMNS, Moment
from daystone.vault.database import Database
from daystone.vault.vault import OpenVault
from daystone.when import calendar

# Each has triggers that count its changes. Entries and day pages make a part a month, the rest one each.
OWNED_TABLES = (
    *("entries", "turns", "vocabulary", "notes", "imports", "targets"),
    *("teachings", "keepings", "afterthoughts", "day_pages", "portraits", "reminders", "facts", "profile"),
    *("sources", "waiting_requests", "page_cuts"),
)
OWNED_FILES = ("settings.toml", "preferences.json", "clock.json")
FILES_PART = "files"


class Contents:
    def __init__(self, vault: OpenVault) -> None:
        self._database = vault.database
        self._home = vault.home

    def revisions(self) -> dict[str, str]:
        """For each part, something that differs whenever it may have changed."""
        counted = self._database.rows("SELECT part, CAST(revision AS TEXT) FROM changes ORDER BY part")
        return dict(counted) | {FILES_PART: hashlib.sha256(repr(self._files()).encode()).hexdigest()}

    def filed(self) -> int:
        return self._database.value("SELECT seq FROM sqlite_sequence WHERE name = 'entries'") or 0

    def rows(self, part: str) -> list[Row]:
        if part == FILES_PART:
            return self._files()
        table, _, month = part.partition("/")
        columns = columns_of(self._database, table)
        condition, days = ("WHERE day BETWEEN ? AND ?", _days_of(month)) if month else ("", ())
        found = self._database.rows(f"SELECT * FROM {table} {condition} ORDER BY +rowid", days)
        return [_for_people(dict(zip(columns, row, strict=True))) for row in found]

    def _files(self) -> list[Row]:
        present = [name for name in OWNED_FILES if (self._home / name).exists()]
        return [{"name": name, "text": (self._home / name).read_text("utf-8", "replace")} for name in present]


def recordings_in(rows: Iterable[Row]) -> list[str]:
    return [row["id"] for row in rows if row.get("heard_by")]


def put_back(database: Database, part: str, rows: list[Row]) -> None:
    table = part.partition("/")[0]
    if table not in OWNED_TABLES:
        raise DamagedError("The backup holds a part that Daystone never writes.")
    columns = columns_of(database, table)
    with database.transaction():
        database.run_many(
            f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(columns))})",
            ([row[column] for column in columns] for row in rows),
        )


def columns_of(database: Database, table: str) -> list[str]:
    return database.column("SELECT name FROM pragma_table_info(?)", (table,))


def set_filed(database: Database, filed: int) -> None:
    """The next entry gets a higher number."""
    database.rows("DELETE FROM sqlite_sequence WHERE name = 'entries'")
    database.rows("INSERT INTO sqlite_sequence VALUES ('entries', ?)", (filed,))


def _days_of(month: str) -> tuple[int, int]:
    return calendar.period(calendar.Unit.MONTH, date.fromisoformat(f"{month}-01")).ordinals


def _for_people(row: Row) -> Row:
    """Adds the times in a form that someone with `jq` can read."""
    if "instant" in row:
        moment = Moment.from_row([row[column] for column in MOMENT_COLUMNS.split(", ")])
        row["time"] = moment.time.isoformat()
    if "day" in row:
        row["date"] = date.fromordinal(row["day"]).isoformat()
    return row
