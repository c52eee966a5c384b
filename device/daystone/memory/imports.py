"""The imports that were made, so that each can be undone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from daystone.errors import BadInputError
from daystone.memory.entry import new_id
from daystone.moment import Moment
from daystone.vault.database import Database

_PAGE = 2000
_MINUTE = 60_000_000


@dataclass(frozen=True)
class Import:
    id: str
    source: str
    time: str
    # "begun", "finished" or "undone".
    state: str
    # Not counting those in the trash.
    entries: int


@dataclass(frozen=True, slots=True)
class Held:
    id: str
    local_minute: int
    # It is in the trash because its import was undone.
    is_undone: bool


class Imports:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Import]:
        rows = self._database.rows(
            "SELECT id, source, time, state,"
            " (SELECT count(*) FROM entries WHERE import_id = imports.id AND trashed IS NULL)"
            " FROM imports ORDER BY rowid"
        )
        return [Import(*row) for row in rows]

    def begin(self, source: str, now: Moment) -> str:
        """Or go on with the one from this source that was interrupted."""
        unfinished = "SELECT id FROM imports WHERE source = ? AND state = 'begun'"
        import_id: str = self._database.value(unfinished, (source,)) or self._database.value(
            "INSERT INTO imports VALUES (?, ?, ?, 'begun') RETURNING id",
            (new_id()[:8], source, now.time.isoformat(timespec="seconds")),
        )
        return import_id

    def finish(self, source: str) -> None:
        self._database.rows(
            "UPDATE imports SET state = 'finished' WHERE source = ? AND state = 'begun'", (source,)
        )

    def undo(self, import_id: str | None, now: Moment) -> Import:
        """The latest, unless one is named. Its entries go to the trash, so not even this loses a word."""
        found = [each for each in self.all() if each.state != "undone" and import_id in (None, each.id)]
        if not found:
            raise BadInputError("There is no such import to undo. See `daystone import --list`.")
        with self._database.transaction():
            # What the owner had put in the trash is not to come back with the rest.
            self._database.rows(
                "UPDATE entries SET import_id = NULL WHERE import_id = ? AND trashed NOT NULL",
                (found[-1].id,),
            )
            self._database.rows("UPDATE imports SET state = 'undone' WHERE id = ?", (found[-1].id,))
            self._database.rows(
                "UPDATE entries SET trashed = ? WHERE import_id = ? AND trashed IS NULL",
                (now.instant, found[-1].id),
            )
        return found[-1]

    def revive(self, entry_ids: Sequence[str], import_id: str) -> None:
        with self._database.transaction():
            self._database.run_many(
                "UPDATE entries SET trashed = NULL, import_id = ? WHERE id = ?",
                [(import_id, entry_id) for entry_id in entry_ids],
            )

    def held(self) -> Iterator[tuple[Held, set[str]]]:
        """Every entry, trashed or not, with each wording that it has had."""
        seq = 0
        while page := self._database.rows(
            "SELECT seq, id, instant + utc_offset * 1000000,"
            " trashed NOT NULL AND import_id IN (SELECT id FROM imports WHERE state = 'undone'),"
            f" text, uncorrected, original FROM entries WHERE seq > ? ORDER BY seq LIMIT {_PAGE}",
            (seq,),
        ):
            for _, entry_id, local, is_undone, *texts in page:
                yield Held(entry_id, local // _MINUTE, bool(is_undone)), set(filter(None, texts))
            seq = page[-1][0]
