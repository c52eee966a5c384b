"""The imports that were made, so that each can be undone, and brought back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from daystone.base.moment import Moment
from daystone.diary.entry import new_id
from daystone.vault.bookkeeping import Bookkeeping
from daystone.vault.database import LISTED, Database, as_json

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
    # Those that undoing it put in the trash, and that are still there.
    trashed: int


@dataclass(frozen=True, slots=True)
class ExistingEntry:
    seq: int
    id: str
    ref: str | None
    audience: str
    local_minute: int
    # It is in the trash because its import was undone.
    is_undone: bool


class Imports:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._bookkeeping = Bookkeeping(database)

    def all(self) -> list[Import]:
        rows = self._database.rows(
            "SELECT id, source, time, state,"
            " (SELECT count(*) FROM entries WHERE import_id = imports.id AND trashed IS NULL)"
            " FROM imports ORDER BY rowid"
        )
        return [
            Import(import_id, source, time, state, entries, len(self.undone_entries(import_id)))
            for import_id, source, time, state, entries in rows
        ]

    def begin(self, source: str, now: Moment) -> str:
        """Or go on with the one from this source that was interrupted."""
        unfinished = "SELECT id FROM imports WHERE source = ? AND state = 'begun'"
        import_id: str = self._database.value(unfinished, (source,)) or self._database.value(
            "INSERT INTO imports VALUES (?, ?, ?, 'begun') RETURNING id",
            (new_id()[:8], source, now.time.isoformat(timespec="seconds")),
        )
        return import_id

    def finish(self, source: str) -> None:
        sql = "UPDATE imports SET state = 'finished' WHERE source = ? AND state = 'begun'"
        self._database.rows(sql, (source,))

    def mark_undone(self, import_id: str, now: Moment) -> list[int]:
        """Returns the entries to put in the trash, at this same moment."""
        # What the owner had put in the trash is not to come back with the rest.
        disowned = "UPDATE entries SET import_id = NULL WHERE import_id = ? AND trashed NOT NULL"
        self._database.rows(disowned, (import_id,))
        self._database.rows("UPDATE imports SET state = 'undone' WHERE id = ?", (import_id,))
        self._bookkeeping.put(f"undone {import_id}", str(now.instant))
        return self._database.column("SELECT seq FROM entries WHERE import_id = ?", (import_id,))

    def mark_redone(self, import_id: str) -> list[int]:
        """Returns the entries to take out of the trash."""
        seqs = self.undone_entries(import_id)
        self._database.rows("UPDATE imports SET state = 'finished' WHERE id = ?", (import_id,))
        self._bookkeeping.take(f"undone {import_id}")
        return seqs

    def undone_at(self, import_id: str) -> int | None:
        """Where that was not recorded, it is when the first of its entries went to the trash."""
        instant: int | None = self._database.value(
            "SELECT coalesce(CAST(?2 AS INTEGER), (SELECT min(trashed) FROM entries WHERE import_id = ?1))"
            " FROM imports WHERE id = ?1 AND state = 'undone'",
            (import_id, self._bookkeeping.get(f"undone {import_id}")),
        )
        return instant

    def undone_entries(self, import_id: str) -> list[int]:
        """Not one that the owner has since brought back, and deleted again."""
        sql = "SELECT seq FROM entries WHERE import_id = ? AND trashed = ?"
        return self._database.column(sql, (import_id, self.undone_at(import_id)))

    def adopt(self, seqs: Sequence[int], import_id: str) -> None:
        sql = f"UPDATE entries SET import_id = ? WHERE seq IN {LISTED}"
        self._database.rows(sql, (import_id, as_json(seqs)))

    def existing_entries(self) -> Iterator[tuple[ExistingEntry, set[str]]]:
        """Every entry, trashed or not, with each wording that it has had."""
        seq, undone = 0, {seq for each in self.all() for seq in self.undone_entries(each.id)}
        while page := self._database.rows(
            "SELECT seq, id, ref, audience, instant + utc_offset * 1000000,"
            f" text, uncorrected, original FROM entries WHERE seq > ? ORDER BY seq LIMIT {_PAGE}",
            (seq,),
        ):
            for seq, entry_id, ref, audience, local, *texts in page:
                existing = ExistingEntry(seq, entry_id, ref, audience, local // _MINUTE, seq in undone)
                yield existing, set(filter(None, texts))
