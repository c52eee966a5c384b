"""A portrait of each quarter: its people, events, themes and turns of phrase.

One is stored until an entry of its quarter changes, and is then made again, so it never outlives a secret.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

import msgspec
from msgspec import Struct

from daystone.base.days import Days
from daystone.diary.choices import Choices
from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Scope
from daystone.insight.insights import Insights
from daystone.insight.subjects import Subject, of_kind
from daystone.recaps.highlights import Highlights, evenly
from daystone.text.folding import fold
from daystone.text.language import languages
from daystone.text.sentences import CLAUSE_MARK, sentences
from daystone.text.words import words_of
from daystone.vault.database import Database
from daystone.when.calendar import Unit, period

_SCOPE = Scope.without_secrets().tactful()
_FEWEST_ENTRIES, _MOST_ENTRIES_READ, _CHARACTERS_READ = 5, 300, 1_500
_OF_EACH, _EVENT_SECONDS = 6, 40
# A turn of phrase is a clause of a few words that comes back in several entries.
_PHRASE_WORDS, _FEWEST_USES = range(2, 7), 3


class Trait(Struct):
    name: str
    # The entries behind it.
    seqs: tuple[int, ...]
    key: str
    kind: str = "phrase"


class Portrait(Struct):
    first: date
    last: date
    entries: int
    mood: float | None
    feelings: list[str]
    people: list[Trait]
    themes: list[Trait]
    phrases: list[Trait]
    # Each is an entry, and where in it the quote starts and stops.
    events: list[tuple[int, int, int]]

    @property
    def days(self) -> Days:
        return Days(self.first, self.last)


class Portraits:
    def __init__(self, database: Database, entries: Entries, choices: Choices, insight: Insights) -> None:
        self._database = database
        self._entries = entries
        self._choices = choices
        self._highlights = Highlights(entries)
        self._insight = insight

    def all(self) -> list[Portrait]:
        """Those that idle time has made, the latest first."""
        rows = self._database.rows("SELECT portrait FROM portraits ORDER BY first_day DESC")
        return [msgspec.json.decode(stored, type=Portrait) for (stored,) in rows]

    def quarters(self, today: date) -> list[Days]:
        """Those that are over and have enough entries for a portrait, the latest first."""
        return list(self._quarters(today, set())) if self._choices.get().portraits else []

    def of_quarter(self, days: Days) -> Portrait:
        """One that idle time has not made yet is made now. It is not stored: entries may be unread."""
        if made := next((it for it in self.all() if it.days == days), None):
            return made
        self._insight.reader.hurry(days)
        return self.of(days)

    def make_next(self, today: date) -> bool:
        """Make one that is missing, of a quarter that is over; False when none is."""
        made = set(self._database.column("SELECT first_day FROM portraits"))
        days = next(self._quarters(today, made), None) if self._choices.get().portraits else None
        if days:
            with self._database.transaction():
                self._database.put("portraits", *days.ordinals, msgspec.json.encode(self.of(days)).decode())
        return days is not None

    def of(self, days: Days) -> Portrait:
        survey, seqs = self._insight.surveys.of_period(days, _SCOPE), self._entries.seqs_within(days, _SCOPE)
        events = self._highlights.of_period(days, _SCOPE, _EVENT_SECONDS)
        return Portrait(
            days.first,
            days.last,
            len(seqs),
            survey.mean,
            [feeling for feeling, _ in survey.feelings()[:3]],
            _traits(of_kind(survey.subjects, "person")),
            _traits(of_kind(survey.subjects, "activity", "place", at_least=2)),
            _phrases(self._entries.by_seq(evenly(seqs, _MOST_ENTRIES_READ), _SCOPE)),
            [(quote.entry.seq, quote.start, quote.stop) for quote in events],
        )

    def _quarters(self, today: date, left_out: set[int]) -> Iterator[Days]:
        before = period(Unit.QUARTER, today).first
        while latest := self._entries.last(Scope(_SCOPE.audiences, before - timedelta(days=1))):
            days = period(Unit.QUARTER, latest.day)
            is_wanted = days.first.toordinal() not in left_out
            if is_wanted and len(self._entries.outline(days, _SCOPE)) >= _FEWEST_ENTRIES:
                yield days
            before = days.first


def gained(traits: Sequence[Trait], beside: Sequence[Trait]) -> list[Trait]:
    """Those that are prominent in one portrait and not in the other."""
    return [trait for trait in traits if trait.key not in {other.key for other in beside}]


def _traits(subjects: Sequence[Subject]) -> list[Trait]:
    return [Trait(subject.name, subject.seqs, subject.key, subject.kind) for subject in subjects[:_OF_EACH]]


def _phrases(entries: Sequence[Entry]) -> list[Trait]:
    uses: dict[str, list[int]] = defaultdict(list)
    written: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in entries:
        text = entry.text[:_CHARACTERS_READ]
        clauses = (it for span in sentences(text) for it in CLAUSE_MARK.split(text[slice(*span)]))
        for clause in dict.fromkeys(it.strip(' .!?。！？…"“”') for it in clauses):
            uses[fold(clause)].append(entry.seq)
            written[fold(clause)][clause] += 1
    often = sorted((it for it in uses if len(set(uses[it])) >= _FEWEST_USES), key=lambda it: -len(uses[it]))
    return [
        Trait(written[key].most_common(1)[0][0], tuple(dict.fromkeys(uses[key])), key)
        for key in often
        if len(words_of(key)) in _PHRASE_WORDS and not _names_a_time(key)
    ][:_OF_EACH]


def _names_a_time(folded: str) -> bool:
    return any(language.find_when(folded, date.today()) for language in languages().values())
