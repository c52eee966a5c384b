"""What was said in the turns that did not become entries. Search never sees it."""

from dataclasses import dataclass
from datetime import timedelta

from daystone.memory.entry import Utterance
from daystone.memory.shredder import Shredder
from daystone.moment import Moment
from daystone.vault.database import Database, Parameters

KEPT_FOR = timedelta(days=30)


@dataclass(frozen=True)
class KeptTurn:
    said: Utterance
    intent: str
    # False when the owner was never told that these words were not taken as an entry.
    answered: bool


class Turns:
    def __init__(self, database: Database, shredder: Shredder) -> None:
        self._database = database
        self._shredder = shredder

    def keep(self, said: Utterance, intent: str, answered: bool) -> None:
        moment = said.moment
        when = (moment.instant, moment.offset_seconds, moment.zone, moment.clock_trusted)
        self._database.rows(
            "INSERT INTO turns (id, instant, utc_offset, zone, clock_trusted, language, heard_by, intent,"
            " answered, text) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (said.id, *when, said.language, said.heard_by, intent, answered, said.text),
        )

    def oldest_first(self) -> list[KeptTurn]:
        return self._select("ORDER BY instant")

    def by_id(self, turn_id: str) -> KeptTurn | None:
        return next(iter(self._select("WHERE id = ?", (turn_id,))), None)

    def latest(self, count: int) -> list[KeptTurn]:
        return self._select("ORDER BY rowid DESC LIMIT ?", (count,))

    def hand_over(self, turn_id: str) -> None:
        """Drop a turn that has become an entry, which now owns its recording."""
        self._database.rows("DELETE FROM turns WHERE id = ?", (turn_id,))

    def expire(self, now: Moment) -> None:
        if not now.clock_trusted:
            return
        cutoff = Moment(now.time - KEPT_FOR, now.zone).instant
        # A turn dated by a doubtful clock may be younger than it looks, so its days are counted from now.
        self._database.rows(
            "UPDATE turns SET doubted_until = ? WHERE NOT clock_trusted AND doubted_until IS NULL",
            (now.instant,),
        )
        self._shredder.erase("turns", "answered AND coalesce(doubted_until, instant) < ?", (cutoff,))

    def _select(self, clause: str, parameters: Parameters = ()) -> list[KeptTurn]:
        columns = "text, language, instant, utc_offset, zone, clock_trusted, id, heard_by, intent, answered"
        return [
            KeptTurn(
                Utterance(row[0], row[1], Moment.stored(*row[2:6]), row[6], row[7]), row[8], bool(row[9])
            )
            for row in self._database.rows(f"SELECT {columns} FROM turns {clause}", parameters)
        ]
