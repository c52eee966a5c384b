"""A new database, out of what a damaged one and the backups still hold."""

from collections.abc import Iterable
from contextlib import closing
from datetime import date
from itertools import groupby
from pathlib import Path

from daystone.backup.contents import OWNED_TABLES, columns_of, set_filed
from daystone.backup.format import Row
from daystone.backup.retrieval.backup_reader import BackupReader
from daystone.hardware.clock import Clock
from daystone.repair.gaps import Currency, Filling, Gaps
from daystone.repair.outcome import KnownEntry, RepairOutcome
from daystone.repair.salvage import Salvage, Table
from daystone.repair.schema import ROWID
from daystone.repair.stale_rows import StaleRows, digest, page_to_write
from daystone.vault.database import Database
from daystone.vault.keys import RootKey
from daystone.vault.migrations import MIGRATIONS
from daystone.vault.vault import Vault
from daystone.whole_diary import Diary

LEDGER = ("backup_state", "backup_snapshots", "backup_files", "backup_parts", "backup_packed")
# These are made again, or start afresh. So are all the tables of the keyword index.
_DERIVED = (
    *("mentioned_days", "passages", "unembedded", "recaps", "unread", "readings", "appearances"),
    *("portraits", "attempts", "withdrawals"),
)
# These are read, and not copied.
_CONSULTED = ("changes", "sqlite_sequence", *LEDGER)
_NEVER_MISSED = ("offers", "erased_recordings")
_WAITING_SECRET = "secret "
_OUTDATE_PAGES_OF_LOST_ENTRIES = """UPDATE day_pages SET text = '' WHERE NOT edited
    AND EXISTS (SELECT 1 FROM json_each(sources) WHERE value NOT IN (SELECT seq FROM entries))"""


class Rebuilding:
    def __init__(self, salvage: Salvage, reader: BackupReader, clock: Clock, outcome: RepairOutcome) -> None:
        self._salvage = salvage
        names = (it for it in salvage.shapes if it not in _DERIVED and not it.startswith("keywords"))
        self.tables = {name: salvage.table(name) for name in names}
        self._reader = reader
        self._gaps = Gaps(Currency.of(self.tables), reader)
        self._clock = clock
        self._outcome = outcome
        self._copied = {name: table for name, table in self.tables.items() if name not in _CONSULTED}
        # The entries that may have changed since they were backed up.
        self._stale: list[Filling] = []

    def build(self, path: Path, vault: Vault, root: RootKey) -> Database:
        """In the format that wrote the rows, which then migrates as any diary does."""
        formats = MIGRATIONS[: self._salvage.version]
        with closing(Database.create(path, root.database_key, formats)) as new, new.transaction():
            for name, table in self._copied.items():
                insert(new, name, (row for _, row in sorted(table.rows.items())))
        database = Database(path, root.database_key)
        try:
            with database.transaction():
                diary = Diary(vault.around(database, root), None)
                stale_rows = StaleRows(database, diary, self._outcome)
                for name, table in self._copied.items():
                    if not table.is_whole:
                        self._fill(database, name, table, stale_rows)
                self._make_numbers_unique(database)
                database.rows(_OUTDATE_PAGES_OF_LOST_ENTRIES)
                diary.insight.vocabulary.teach()
                diary.entries.index_all()
                stale_rows.hide_entries(self._stale, lambda seq: digest(self._salvage.keywords_of(seq)))
                stale_rows.file_words_as_secrets(self._clock.now())
        except BaseException:
            database.close()
            raise
        return database

    def _fill(self, database: Database, name: str, table: Table, stale_rows: StaleRows) -> None:
        fillings = self._gaps.fill(table) if name in OWNED_TABLES else []
        stale = [it for it in fillings if not it.is_current]
        rows = [it.row | it.trace for it in fillings if it.is_current]
        if name == "entries":
            self._stale = stale
            self._outcome.from_backup = len(fillings)
            rows += [it.row | it.trace for it in stale]
        else:
            rows += filter(None, (stale_rows.made_harmless(name, it.row | it.trace) for it in stale))
        partial = {at: row for at, it in table.traces.items() if (row := _made_usable(table, it))}
        insert(database, name, [*rows, *partial.values()])
        if name == "entries":
            table.traces = {at: trace for at, trace in table.traces.items() if at not in partial}
            table.is_counted |= self._has_every_number(database, table)
            if partial:
                self._outcome.incomplete.append("keepings")
            if not table.is_counted:
                self._outcome.incomplete.append(name)
        elif (stale or not table.is_whole) and name not in _NEVER_MISSED:
            self._outcome.incomplete.append(name)

    def _has_every_number(self, database: Database, entries: Table) -> bool:
        """Then none can be gone without a trace, even if nothing lists them any more."""
        known: int = database.value("SELECT count(*) FROM entries") + len(entries.traces)
        return known == self._entries_ever_filed()

    def _entries_ever_filed(self) -> int | None:
        counters = self.tables["sqlite_sequence"].rows.values()
        return next((it["seq"] for it in counters if it["name"] == "entries"), None)

    def _make_numbers_unique(self, database: Database) -> None:
        """Other tables may still name a lost entry by its number, which no new entry must get."""
        highest = max(
            database.value("SELECT max(seq) FROM entries") or 0,
            self._entries_ever_filed() or 0,
            *self.tables["entries"].traces,
            *(snapshot.manifest.filed for snapshot in self._reader.snapshots),
        )
        set_filed(database, highest)


def named(trace: Row) -> KnownEntry:
    return KnownEntry(trace.get("id"), date.fromordinal(trace["day"]) if "day" in trace else None)


def insert(database: Database, table: str, rows: Iterable[Row]) -> None:
    """A column that a row lacks gets its default."""
    columns = [ROWID, *columns_of(database, table)]
    for given, alike in groupby(rows, lambda row: [name for name in columns if name in row]):
        sql = f"INSERT OR IGNORE INTO {table} ({', '.join(given)}) VALUES ({', '.join('?' * len(given))})"
        database.run_many(sql, ([row[name] for name in given] for row in alike))


def _made_usable(table: Table, trace: Row) -> Row | None:
    if trace.keys() >= table.shape.required:
        return trace
    if table.shape.name == "day_pages" and trace.keys() >= set(table.shape.key):
        return page_to_write(trace)
    if table.shape.name == "notes" and trace.get("name", "").startswith(_WAITING_SECRET):
        return trace | {"value": trace["name"].removeprefix(_WAITING_SECRET)}
    return None
