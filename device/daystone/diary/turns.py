"""What was said in the turns that did not become entries. Search never sees it."""

from dataclasses import dataclass
from datetime import timedelta

from daystone.base.moment import MOMENT_COLUMNS, Moment
from daystone.diary.entry import Utterance
from daystone.diary.shredder import Shredder
from daystone.vault.database import LISTED, Database, Parameters, as_json

STORED_FOR = timedelta(days=30)

_COLUMNS = f"text, language, {MOMENT_COLUMNS}, id, heard_by, audience, ref, intent, told"
_LISTED = f"id IN {LISTED}"
# In place of the start of a turn's thirty days, until the clock can be trusted.
_NOT_YET_KNOWN = 0


@dataclass(frozen=True)
class StoredTurn:
    said: Utterance
    intent: str
    # Whether the owner has been told that these words were not taken as an entry.
    told: bool


class Turns:
    """A turn never expires until `start_expiry` is called for it."""

    def __init__(self, database: Database, shredder: Shredder) -> None:
        self._database = database
        self._shredder = shredder

    def add(self, said: Utterance, intent: str) -> None:
        """One that is there already only takes the new intent."""
        row = (said.text, said.language, *said.moment.row, said.id, said.heard_by, said.audience, said.ref)
        self._database.rows(
            f"INSERT INTO turns ({_COLUMNS}) VALUES ({'?, ' * len(row)} ?, 0)"
            " ON CONFLICT (id) DO UPDATE SET intent = excluded.intent WHERE intent != excluded.intent",
            (*row, intent),
        )

    def oldest_first(self) -> list[StoredTurn]:
        return self._select("ORDER BY instant")

    def by_id(self, turn_id: str) -> StoredTurn | None:
        return next(iter(self._select("WHERE id = ?", (turn_id,))), None)

    def latest(self, count: int) -> list[StoredTurn]:
        return self._select("ORDER BY rowid DESC LIMIT ?", (count,))

    def untold(self) -> list[str]:
        """Recordings that the owner may believe to be in the diary."""
        sql = "SELECT id FROM turns WHERE NOT told AND heard_by IS NOT NULL AND id NOT IN waiting_requests"
        return self._database.column(sql)

    def unseen(self) -> list[str]:
        """Those that wait to be shown to the owner before their thirty days begin."""
        sql = "SELECT id FROM turns WHERE counted_from IS NULL AND id NOT IN waiting_requests"
        return self._database.column(sql)

    def mark_told(self, turn_ids: list[str]) -> None:
        self._database.rows(f"UPDATE turns SET told = 1 WHERE NOT told AND {_LISTED}", (as_json(turn_ids),))

    def start_expiry(self, turn_ids: list[str], now: Moment) -> None:
        """The owner has seen these turns, or heard the answer to a plain request."""
        self._database.rows(
            f"UPDATE turns SET told = 1, counted_from = ? WHERE counted_from IS NULL AND {_LISTED}",
            (now.instant if now.clock_trusted else _NOT_YET_KNOWN, as_json(turn_ids)),
        )

    def hide(self, turn_ids: list[str]) -> None:
        """If one is ever saved, it will be a secret entry."""
        self._database.rows(f"UPDATE turns SET audience = 'secret' WHERE {_LISTED}", (as_json(turn_ids),))

    def mark_waiting(self, turn_id: str) -> None:
        """It asks for something, and nobody was there to be answered."""
        self._database.rows("INSERT OR IGNORE INTO waiting_requests VALUES (?)", (turn_id,))

    def waiting(self) -> list[Utterance]:
        return [turn.said for turn in self._select("WHERE id IN waiting_requests ORDER BY instant")]

    def end_waiting(self, turn_id: str) -> bool:
        """False if it was not waiting."""
        sql = "DELETE FROM waiting_requests WHERE turn = ? RETURNING 1"
        return bool(self._database.rows(sql, (turn_id,)))

    def hand_over(self, turn_id: str) -> None:
        """Drop a turn that has become an entry, which now owns its recording."""
        self._database.rows("DELETE FROM turns WHERE id = ?", (turn_id,))

    def erase(self, turn_ids: list[str]) -> None:
        self._shredder.erase("turns", _LISTED, (as_json(turn_ids),))

    def expire(self, now: Moment) -> None:
        if now.clock_trusted:
            sql = "UPDATE turns SET counted_from = ? WHERE counted_from = ?"
            self._database.rows(sql, (now.instant, _NOT_YET_KNOWN))
            cutoff = Moment(now.time - STORED_FOR, now.zone).instant
            if self._shredder.erase("turns", "counted_from < ?", (cutoff,)):
                self._database.erase_history()
        self._shredder.finish()

    def _select(self, clause: str, parameters: Parameters = ()) -> list[StoredTurn]:
        rows = self._database.rows(f"SELECT {_COLUMNS} FROM turns {clause}", parameters)
        turns = []
        for text, language, *moment, turn_id, heard_by, audience, ref, intent, told in rows:
            said = Utterance(
                text, language, Moment.from_row(moment), turn_id, heard_by, audience=audience, ref=ref
            )
            turns.append(StoredTurn(said, intent, bool(told)))
        return turns
