"""What was made of each entry, as it is stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

import msgspec
from msgspec import Struct

from daystone.base.days import Days
from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Quote, Scope
from daystone.vault.database import LISTED, Database, as_json

# A mood between these is neither.
GLAD, LOW = 7, 4


class Details(Struct, omit_defaults=True):
    key_quote: tuple[int, int]
    learned: tuple[int, int] | None = None
    # The words that showed a feeling, each with that feeling.
    cues: tuple[tuple[str, str], ...] = ()
    # Keys that the entry says are one person: "my sister Hannah".
    relations: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class StoredReading:
    mood: int | None
    feelings: tuple[str, ...]
    stance: str
    pronoun: str | None
    # It has words of self-harm.
    is_grave: bool
    details: Details


@dataclass(frozen=True, slots=True)
class EntryMood:
    """An entry's mood, without its text."""

    seq: int
    day: date
    mood: int | None
    feelings: tuple[str, ...]


def mood_side(mood: float | None) -> str:
    """ "glad", "low", "even", or "" for no mood."""
    if mood is None:
        return ""
    return "glad" if mood >= GLAD - 0.5 else "low" if mood < LOW + 0.5 else "even"


class Readings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, entry: Entry, stored: StoredReading, awaits_model: bool) -> None:
        values = (stored.mood, " ".join(stored.feelings), stored.stance, stored.pronoun, stored.is_grave)
        details = msgspec.json.encode(stored.details).decode()
        self._database.put("readings", entry.seq, *values, awaits_model, details)

    def of(self, entry: Entry) -> StoredReading | None:
        """None too if the entry has been reworded since it was fetched."""
        for mood, feelings, stance, pronoun, is_grave, details in self._database.rows(
            "SELECT readings.mood, feelings, stance, pronoun, is_grave, details"
            " FROM readings JOIN entries ON seq = entry WHERE entry = ? AND text = ?",
            (entry.seq, entry.text),
        ):
            details = msgspec.json.decode(details, type=Details)
            return StoredReading(mood, tuple(feelings.split()), stance, pronoun, bool(is_grave), details)
        return None

    def key_quote(self, entry: Entry) -> Quote:
        stored = self.of(entry)
        return Quote(entry, *stored.details.key_quote) if stored else Quote.whole(entry)

    def within(self, days: Days, scope: Scope) -> list[EntryMood]:
        """In order."""
        return self._moods(f"day BETWEEN ? AND ? AND {scope.sql}", days.ordinals)

    def glad(self, days: Days, scope: Scope) -> list[EntryMood]:
        return [felt for felt in self.within(days, scope) if mood_side(felt.mood) == "glad"]

    def among(self, seqs: Iterable[int], scope: Scope) -> list[EntryMood]:
        return self._moods(f"seq IN {LISTED} AND {scope.sql}", (as_json(seqs),))

    def lessons(self, entries: Entries, days: Days, scope: Scope, most: int) -> list[Quote]:
        """The sentences that tell of something learned, the latest first."""
        condition = f"day BETWEEN ? AND ? AND {scope.sql} AND details ->> 'learned' IS NOT NULL"
        seqs = [felt.seq for felt in reversed(self._moods(condition, days.ordinals))][:most]
        found = ((entry, self.of(entry)) for entry in entries.by_seq(seqs, scope))
        return [Quote(entry, *it.details.learned) for entry, it in found if it and it.details.learned]

    def has_grave_words(self, days: Days) -> bool:
        """Secret entries count: this only ever makes Daystone say less."""
        sql = "SELECT 1 FROM readings CROSS JOIN entries ON seq = entry WHERE is_grave"
        return bool(self._database.rows(f"{sql} AND day BETWEEN ? AND ?", days.ordinals))

    def _moods(self, condition: str, parameters: Sequence[object]) -> list[EntryMood]:
        rows = self._database.rows(
            "SELECT seq, day, readings.mood, feelings FROM entries CROSS JOIN readings ON entry = seq"
            f" WHERE {condition} ORDER BY day, instant, seq",
            parameters,
        )
        return [EntryMood(seq, date.fromordinal(day), mood, tuple(it.split())) for seq, day, mood, it in rows]
