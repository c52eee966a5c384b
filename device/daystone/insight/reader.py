"""Reading the entries that wait, by rule and with what the owner has taught."""

import base64
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from daystone.base.days import ALWAYS, Days
from daystone.diary.choices import Choices, Chosen
from daystone.diary.entries import Entries
from daystone.diary.entry import Entry
from daystone.diary.keywords import all_of
from daystone.engines.embedder import Embedder
from daystone.insight.mood_direction import MoodDirection, sentiment_of, sounds_grave
from daystone.insight.noticing.mood import feeling_named
from daystone.insight.noticing.read_entry import read
from daystone.insight.noticing.reading import FEELINGS, Reading, Taught
from daystone.insight.noticing.self_harm import speaks_of_self_harm
from daystone.insight.readings import Details, Readings, StoredReading, mood_side
from daystone.insight.subjects import Subjects
from daystone.insight.teachings import Teaching, Teachings
from daystone.text.folding import fold
from daystone.text.language import languages
from daystone.text.words import content_stems
from daystone.vault.bookkeeping import Bookkeeping
from daystone.vault.database import LISTED, Database, as_json

# Raise this when the rules change enough that old entries should be read again.
RULES = 1

# Two hours of speech. Reading takes memory by the character.
LONGEST_READ = 100_000
_BATCH = 32
# While somebody waits for an answer.
_IN_HASTE, _TO_KNOW_A_NAME = 150, 4
_MANNER_KEY, _DIRECTION_KEY = "read by", "mood direction"
# The share of their words that an entry and a corrected one must have in common.
_ALIKE = 0.4


@dataclass(frozen=True)
class _Background:
    """All that bears on a reading, fetched once for a batch."""

    chosen: Chosen
    taught: Taught
    meanings: list[Teaching]
    # Each with the words of its entry.
    precedents: list[tuple[Teaching, set[str]]]
    muted: set[str]
    direction: bytes


class Reader:
    def __init__(
        self, database: Database, entries: Entries, subjects: Subjects, embedder: Embedder | None
    ) -> None:
        self._database = database
        self._entries = entries
        self._subjects = subjects
        self._embedder = embedder
        self._mood_direction = MoodDirection(embedder) if embedder else None
        self._bookkeeping, self._teachings = Bookkeeping(database), Teachings(database)
        self._choices, self._readings = Choices(database), Readings(database)

    def waiting(self, days: Days = ALWAYS) -> int:
        """How many entries have no reading at all."""
        count: int = self._database.value(
            "SELECT count(*) FROM unread CROSS JOIN entries ON seq = entry WHERE day BETWEEN ? AND ?"
            " AND trashed IS NULL AND audience != 'secret' AND entry NOT IN (SELECT entry FROM readings)",
            days.ordinals,
        )
        return count

    def lacks_direction(self) -> bool:
        has_vectors = self._embedder and self._database.value("SELECT 1 FROM passages LIMIT 1")
        return bool(has_vectors) and self._choices.get().moods and self._direction() is None

    def find_direction(self, cancelled: Callable[[], bool]) -> None:
        """Learn which way gladness lies among this embedder's vectors. It takes some seconds."""
        if self._embedder and self._mood_direction:
            direction = base64.b64encode(self._mood_direction.direction(cancelled)).decode()
            with self._database.transaction():
                self._bookkeeping.put(_DIRECTION_KEY, f"{direction} {RULES} {self._embedder.identity}")
                if direction:
                    self._database.rows("INSERT OR IGNORE INTO unread SELECT seq FROM entries")

    def read_some(self, batch: int = _BATCH, days: Days = ALWAYS) -> int:
        """Read a batch, newest first, and say how many there were."""
        self._start_again_if_manner_changed()
        waiting = (
            "SELECT entry FROM unread CROSS JOIN entries ON seq = entry WHERE day BETWEEN ? AND ?"
            " ORDER BY entry DESC LIMIT ?"
        )
        return self.read_now(self._database.column(waiting, (*days.ordinals, batch)))

    def hurry(self, days: Days = ALWAYS) -> None:
        """Before an answer: read as many of these days' entries as nobody would notice the wait for."""
        with self._database.if_there_is_room():
            self.read_some(_IN_HASTE, days)

    def look_up(self, *names: str) -> None:
        """Read just enough to tell whether these are people, since most such words are meant otherwise."""
        naming = (
            "SELECT entry FROM keywords CROSS JOIN unread ON entry = keywords.rowid WHERE keywords MATCH ?"
            " ORDER BY keywords.rowid DESC LIMIT ?"
        )
        with self._database.if_there_is_room():
            self._start_again_if_manner_changed()
            for stems in filter(None, map(content_stems, names)):
                self.read_now(self._database.column(naming, (all_of(stems), _TO_KNOW_A_NAME)))

    def read_now(self, seqs: Sequence[int]) -> int:
        if not seqs:
            return 0
        with self._database.transaction():
            background = self._background()
            for entry in self._entries.select(f"seq IN {LISTED}", (as_json(seqs),)):
                self._store(entry, background)
        return len(seqs)

    def read_again(self, seqs: Iterable[int]) -> None:
        self._database.run_many("INSERT OR IGNORE INTO unread VALUES (?)", [(seq,) for seq in seqs])

    def glance(self, entry: Entry) -> Reading:
        """The reading of an entry that has only just been made. Nothing is stored."""
        return self._reading(entry, self._background())

    def _start_again_if_manner_changed(self) -> None:
        chosen = self._choices.get()
        manner = f"{RULES} {chosen.people:d}{chosen.moods:d}{chosen.topics:d}"
        if self._bookkeeping.get(_MANNER_KEY) != manner:
            with self._database.transaction():
                for table in ("readings", "appearances", "portraits"):
                    self._database.rows(f"DELETE FROM {table}")
                self._database.rows("INSERT OR IGNORE INTO unread SELECT seq FROM entries")
                self._bookkeeping.put(_MANNER_KEY, manner)

    def _direction(self) -> bytes | None:
        direction, _, identity = (self._bookkeeping.get(_DIRECTION_KEY) or "").partition(" ")
        is_current = self._embedder and identity == f"{RULES} {self._embedder.identity}"
        return base64.b64decode(direction) if is_current else None

    def _background(self) -> _Background:
        teachings, muted = self._teachings, self._subjects.muted_keys()
        people = frozenset({*self._subjects.frequent_names(), *teachings.values("person"), *muted})
        taught = Taught(people, frozenset(teachings.values("not-person")))
        recast = ((each, self._entries.one("seq = ?", (each.entry,))) for each in teachings.of("recast"))
        precedents = [(each, content_stems(entry.text)) for each, entry in recast if entry]
        direction = self._direction() or b""
        return _Background(self._choices.get(), taught, teachings.of("meaning"), precedents, muted, direction)

    def _reading(self, entry: Entry, background: _Background) -> Reading:
        # What a correction taught holds from its entry on.
        meanings = {each.subject: each.value for each in background.meanings if each.entry < entry.seq}
        sentiment = sentiment_of(background.direction, self._vectors(entry))
        taught = replace(background.taught, meanings=meanings)
        reading = read(entry.text[:LONGEST_READ], languages()[entry.language], taught, sentiment)
        if feeling := _by_precedent(entry, reading, background):
            reading = replace(reading, mood=FEELINGS[feeling], feelings=(feeling,))
        if background.chosen.moods:
            return _as_marked(entry, reading)
        return replace(reading, mood=None, feelings=(), cues=(), stance="noting", worry=None)

    def _vectors(self, entry: Entry) -> list[bytes]:
        return self._database.column("SELECT vector FROM passages WHERE entry = ?", (entry.seq,))

    def _store(self, entry: Entry, background: _Background) -> None:
        reading, chosen = self._reading(entry, background), background.chosen
        absent = self._teachings.about("absent", entry.seq)
        named = {(it.kind, it.key): it.name for it in reading.mentions if it.key not in absent}
        linked = self._teachings.about("appears", entry.seq)
        named = {("person", key): name for key, name in linked.items()} | named
        wanted = [
            (kind, key, name)
            for (kind, key), name in named.items()
            if (chosen.people or key in background.muted if kind == "person" else chosen.topics)
        ]
        self._subjects.put(entry, wanted)
        cues = tuple(dict.fromkeys((cue.words, cue.feeling) for cue in reading.cues))
        relations = reading.relations if chosen.people else ()
        details = Details(reading.key_quote, reading.learned, cues, relations)
        pronoun = reading.pronoun if chosen.people and not linked else None
        is_grave = needs_care(entry.text, reading.mood, background.direction, self._vectors(entry))
        stored = StoredReading(reading.mood, reading.feelings, reading.stance, pronoun, is_grave, details)
        is_imported = "SELECT origin = 'imported' OR import_id IS NOT NULL FROM entries WHERE seq = ?"
        self._readings.put(entry, stored, awaits_model=not self._database.value(is_imported, (entry.seq,)))
        self._database.rows("DELETE FROM unread WHERE entry = ?", (entry.seq,))


def needs_care(text: str, mood: int | None, direction: bytes, vectors: Sequence[bytes]) -> bool:
    return speaks_of_self_harm(text) or (mood_side(mood) != "glad" and sounds_grave(direction, vectors))


def _by_precedent(entry: Entry, reading: Reading, background: _Background) -> str | None:
    """The feeling that the owner gave an earlier entry which was much like this one, and misread alike."""
    misread = [
        (each.value, stems)
        for each, stems in reversed(background.precedents)
        if each.entry < entry.seq and each.subject == (mood_side(reading.mood) or "even")
    ]
    own = content_stems(entry.text) if misread else set()
    return next((it for it, stems in misread if len(own & stems) > _ALIKE * len(own | stems)), None)


def _as_marked(entry: Entry, reading: Reading) -> Reading:
    marks = entry.marks
    feeling = marks.mood if marks.mood in FEELINGS else feeling_named(fold(marks.mood or ""))
    mood = marks.mood_score or (FEELINGS[feeling] if feeling else None)
    if mood is None:
        return reading
    fitting = [it for it in reading.feelings if mood_side(FEELINGS[it]) == mood_side(mood)]
    return replace(reading, mood=mood, feelings=(feeling,) if feeling else tuple(fitting))
