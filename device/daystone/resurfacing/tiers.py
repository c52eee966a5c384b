"""Each memory's tier and shelf. An entry has a row in `keepings` only once the owner has spoken of it."""

from dataclasses import astuple
from datetime import date, timedelta

from daystone.diary.choices import Choices
from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Scope
from daystone.resurfacing.fading import KEYWORD_DAYS, LIFETIMES, Lifespan, Shelf, Stage, Tier
from daystone.vault.database import Database

# An entry with a mood this far out, or a star, is important until the owner says otherwise.
_STRONG_MOODS = (1, 2, 9, 10)


class Tiers:
    def __init__(self, database: Database, entries: Entries, choices: Choices) -> None:
        self._database = database
        self._entries = entries
        self._choices = choices

    def lifespan(self, entry: Entry) -> Lifespan:
        sql = "SELECT tier, counted_from, extra_days, kept_on, shelf, shelved_on FROM keepings"
        for tier, counted_from, *rest in self._database.rows(f"{sql} WHERE entry = ?", (entry.seq,)):
            return Lifespan(tier, counted_from or entry.day.toordinal(), *rest)
        mood = self._database.value("SELECT mood FROM readings WHERE entry = ?", (entry.seq,))
        is_important = entry.marks.starred or mood in _STRONG_MOODS
        return Lifespan("important" if is_important else "everyday", entry.day.toordinal())

    def stage(self, entry: Entry, today: date) -> Stage:
        return self.lifespan(entry).stage(today) if self._choices.get().fading else Stage.TITLE

    def alive(self, entries: list[Entry], today: date) -> list[Entry]:
        return [entry for entry in entries if self.stage(entry, today) >= Stage.DATE]

    def keep(self, entry: Entry, today: date) -> bool:
        """False if it was kept today already, or rests."""
        with self._database.transaction():
            if (life := self.lifespan(entry)).can_be_kept(today):
                self.put(entry, life.kept(today))
        return life.can_be_kept(today)

    def set_tier(self, entry: Entry, tier: Tier, today: date) -> None:
        with self._database.transaction():
            self.put(entry, self.lifespan(entry).in_tier(tier, today))

    def shelve(self, entry: Entry, shelf: Shelf | None, today: date) -> None:
        with self._database.transaction():
            if (life := self.lifespan(entry)).shelf == shelf:
                return
            self.put(entry, life.shelved(shelf, today))
            day = entry.day.toordinal()
            self._database.rows("DELETE FROM recaps")
            self._database.rows("DELETE FROM portraits WHERE ? BETWEEN first_day AND last_day", (day,))

    def shelved(self, scope: Scope) -> list[Entry]:
        """The latest to be shelved first."""
        sql = "SELECT entry FROM keepings WHERE shelf IS NOT NULL ORDER BY shelved_on DESC, entry DESC"
        return self._entries.by_seq(self._database.column(sql), scope)

    def in_tier(self, tier: Tier, scope: Scope) -> list[Entry]:
        chosen = "SELECT entry FROM keepings WHERE tier = ?"
        return self._entries.select(f"seq IN ({chosen}) AND {scope.sql} ORDER BY day DESC", (tier,))

    def in_keywords(self, today: date, scope: Scope) -> list[Entry]:
        """Those in their last days, which can still be revived."""
        ends = "day BETWEEN ? AND ? OR " * len(LIFETIMES) + "seq IN (SELECT entry FROM keepings)"
        bounds = [
            (today - timedelta(days=lifetime)).toordinal() - back
            for lifetime in LIFETIMES.values()
            for back in (KEYWORD_DAYS, 0)
        ]
        near = self._entries.select(f"({ends}) AND {scope.tactful().sql} ORDER BY day", bounds)
        return [entry for entry in near if self.stage(entry, today) is Stage.KEYWORDS]

    def put(self, entry: Entry, life: Lifespan) -> None:
        tier, counted_from, *rest = astuple(life)
        # Left empty, it follows the entry if that is moved to another day.
        start = None if counted_from == entry.day.toordinal() else counted_from
        self._database.put("keepings", entry.seq, tier, start, *rest)
