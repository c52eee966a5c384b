"""What was said in the turns that did not become entries. Search never sees it."""

from dataclasses import dataclass
from datetime import timedelta

from daystone.memory.entry import Utterance
from daystone.memory.shredder import Shredder
from daystone.moment import MOMENT_COLUMNS, Moment
from daystone.vault.database import Database, Parameters

KEPT_FOR = timedelta(days=30)

_COLUMNS = f"text, language, {MOMENT_COLUMNS}, id, heard_by, audience, ref, intent, told"


@dataclass(frozen=True)
class KeptTurn:
    said: Utterance
    intent: str
    # Whether the owner knows that these words were not taken as an entry. Until then they never expire.
    told: bool


class Turns:
    def __init__(self, database: Database, shredder: Shredder) -> None:
        self._database = database
        self._shredder = shredder

    def keep(self, said: Utterance, intent: str, told: bool) -> None:
        values = (
            said.text,
            said.language,
            *said.moment.row,
            said.id,
            said.heard_by,
            said.audience,
            said.ref,
            intent,
            told,
        )
        self._database.rows(f"INSERT INTO turns ({_COLUMNS}) VALUES ({', '.join('?' * len(values))})", values)

    def oldest_first(self) -> list[KeptTurn]:
        return self._select("ORDER BY instant")

    def by_id(self, turn_id: str) -> KeptTurn | None:
        return next(iter(self._select("WHERE id = ?", (turn_id,))), None)

    def latest(self, count: int) -> list[KeptTurn]:
        return self._select("ORDER BY rowid DESC LIMIT ?", (count,))

    def untold(self) -> list[str]:
        return [turn_id for (turn_id,) in self._database.rows("SELECT id FROM turns WHERE NOT told")]

    def mark_told(self, turn_ids: list[str], now: Moment) -> None:
        """Their thirty days begin now."""
        start = now.instant if now.clock_trusted else None
        sql = "UPDATE turns SET told = 1, counted_from = ? WHERE id = ? AND NOT told"
        with self._database.transaction():
            self._database.run_many(sql, [(start, turn_id) for turn_id in turn_ids])

    def hand_over(self, turn_id: str) -> None:
        """Drop a turn that has become an entry, which now owns its recording."""
        self._database.rows("DELETE FROM turns WHERE id = ?", (turn_id,))

    def expire(self, now: Moment) -> None:
        if not now.clock_trusted:
            return
        # A turn dated by a doubtful clock may be younger than it looks, so its days are counted from now.
        doubted = "NOT clock_trusted AND counted_from IS NULL"
        self._database.rows(f"UPDATE turns SET counted_from = ? WHERE {doubted}", (now.instant,))
        cutoff = Moment(now.time - KEPT_FOR, now.zone).instant
        self._shredder.erase("turns", "told AND coalesce(counted_from, instant) < ?", (cutoff,))

    def _select(self, clause: str, parameters: Parameters = ()) -> list[KeptTurn]:
        turns = []
        for row in self._database.rows(f"SELECT {_COLUMNS} FROM turns {clause}", parameters):
            said = Utterance(
                row[0], row[1], Moment.from_row(row[2:8]), row[8], row[9], audience=row[10], ref=row[11]
            )
            turns.append(KeptTurn(said, row[12], bool(row[13])))
        return turns
