"""What a repair lacked when it had to go on without a backup. The diary keeps it until that is fetched."""

from typing import Any

import msgspec
from msgspec import Struct

from daystone.backup.contents import OWNED_TABLES
from daystone.backup.format import Row
from daystone.backup.targets import Targets
from daystone.diary.shredder import ERASURES_LISTED_IN
from daystone.repair.gaps import Currency, key_of
from daystone.repair.salvage import Table
from daystone.repair.schema import layout
from daystone.vault.bookkeeping import Bookkeeping
from daystone.vault.database import Database
from daystone.vault.migrations import MIGRATIONS

# Left out of the bookkeeping, since they could not be erased from it.
_WORDS = ("text", "uncorrected", "original", "tags", "quote", "value", "password", "ssh_key")
# A row of these is known to be in the diary, or to have been erased from it, by its id.
KNOWN_BY_ID = ("entries", "turns")
# A cut is never taken from a backup that may be out of date, and the moment for a request has passed.
FETCHED_LATER = tuple(name for name in OWNED_TABLES if name not in ("page_cuts", "waiting_requests"))


class Lack(Struct):
    """One table, without its rows."""

    held: list[list[Any]]
    traces: dict[int, Row]
    is_counted: bool

    @classmethod
    def of(cls, table: Table) -> "Lack":
        rows = () if table.shape.name in KNOWN_BY_ID else (*table.rows.values(), *table.filled)
        keys = (key_of(row, table.shape.key) for row in rows)
        traces = {
            at: {name: value for name, value in trace.items() if name not in _WORDS}
            for at, trace in table.traces.items()
        }
        return cls([list(key) for key in keys if key], traces, table.is_counted)

    def as_table(self, name: str) -> Table:
        shape = layout(len(MIGRATIONS)).shapes[name]
        rows = {at: dict(zip(shape.key, key, strict=True)) for at, key in enumerate(self.held)}
        return Table(shape, rows, dict(self.traces), self.is_counted)


class Shortfall(Struct):
    id: str
    # When the repair was made, in seconds since 1970.
    since: float
    # The address of each target that was not reached, with this device's folder there if that was known.
    device_folders: dict[str, str | None] = msgspec.field(name="shelves")
    lacks: dict[str, Lack]
    currency: Currency
    # By sequence number, a digest of the words under which a missing entry was last indexed.
    keywords: dict[int, str]

    @property
    def name(self) -> str:
        return ERASURES_LISTED_IN + self.id


class Shortfalls:
    """Each is the first line of a bookkeeping value. The shredder adds the id of whatever is erased."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._bookkeeping = Bookkeeping(database)

    def all(self) -> list[Shortfall]:
        values = self._bookkeeping.starting_with(ERASURES_LISTED_IN)
        return [msgspec.json.decode(value.partition("\n")[0], type=Shortfall) for value in values]

    def awaited(self) -> list[str]:
        """The targets to connect. One that the owner has removed is not asked for any more."""
        targets = {each.access.address for each in Targets(self._database).all()}
        addresses = (
            address
            for shortfall in self.all()
            for address in shortfall.device_folders
            if address in targets or (not targets and "targets" in shortfall.lacks)
        )
        return list(dict.fromkeys(addresses))

    def erased_since(self, shortfall: Shortfall) -> set[str]:
        return set((self._bookkeeping.get(shortfall.name) or "").split("\n")[1:])

    def put(self, shortfall: Shortfall) -> None:
        with self._database.transaction():
            lines = (msgspec.json.encode(shortfall).decode(), *self.erased_since(shortfall))
            self._bookkeeping.put(shortfall.name, "\n".join(lines))

    def drop(self, shortfall: Shortfall) -> None:
        self._bookkeeping.take(shortfall.name)
