"""What a language's folder must hold: the shape of each data file and module."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time
from typing import Protocol

from msgspec import Struct

from daystone.base.days import Days


class Words:
    """A set of words, written in a data file with spaces between them."""

    def __init__(self, written: str) -> None:
        self._words = dict.fromkeys(written.split())

    def __contains__(self, word: str) -> bool:
        return word in self._words

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)


class Patterns:
    """Regular expressions, of which any one may match."""

    def __init__(self, alternatives: list[str]) -> None:
        compiled = re.compile("|".join(f"(?:{alternative})" for alternative in alternatives))
        self.search = compiled.search
        self.match = compiled.match
        self.fullmatch = compiled.fullmatch
        self.finditer = compiled.finditer
        self.sub = compiled.sub
        self.split = compiled.split


class LanguageInfo(Struct, forbid_unknown_fields=True):
    """language.toml"""

    name: str
    letters: str
    word: str
    word_claim: float
    words_per_second: float
    synonym_cosine: float
    space: str
    full_stop: str
    abbreviations: Words
    fallback_voice: str
    openings: tuple[str, ...]


class Phrases(Struct, forbid_unknown_fields=True):
    """phrases.toml"""

    longest_question_seconds: float
    openers: Patterns
    closers: Patterns
    courtesies: Patterns
    dictation: Patterns
    secrecy: Patterns
    secret_labels: Patterns
    hiding_the_last: Patterns
    request: Patterns
    question: Patterns
    statement: Patterns
    musing: Patterns
    marked_question: Patterns
    about_saying: Patterns
    own_deed: Patterns
    in_person: Patterns
    about_entries: Patterns
    before: Patterns
    after: Patterns
    listing: Patterns
    rewrites: list[tuple[str, str]]
    kinds: dict[str, Patterns]
    periods: dict[str, Patterns]
    framing: Patterns
    asked_for: Patterns


class Lexicon(Struct, forbid_unknown_fields=True):
    """lexicon/words.toml"""

    stop: Words
    light: Words
    notable: Words
    routine: Words
    people: Words
    decisive: Words


class Relations(Struct, forbid_unknown_fields=True):
    """lexicon/thesaurus.toml"""

    related: list[Words]
    kinds: dict[str, Words]
    implied: dict[str, Words]


class Grammar(Struct, forbid_unknown_fields=True):
    """lexicon/grammar.toml"""

    subjects: Words
    owner: Words
    addressed: Words
    padding: Words
    joiners: Words
    subordinators: Words
    prepositions: Words
    coverbs: Words
    referring: Words
    continuations: Patterns
    asides: Patterns
    adverbials: Patterns
    amounts: Patterns
    negations: Patterns
    hedges: Patterns
    fictions: Patterns
    failures: Patterns
    plans: Patterns
    called_off: Patterns
    turns: Patterns
    frames: Patterns
    retractions: Patterns
    remote: Patterns
    looking_back: Patterns
    past: Patterns
    same: list[Words]
    instructions: str
    request: str
    question: str
    examples: list[tuple[str, str]]


class ImportWords(Struct, forbid_unknown_fields=True):
    """exchange.toml"""

    months: list[str]
    weekdays: list[str]
    numerals: dict[str, int]
    dates: list[str]
    year_heading: str
    times: list[str]
    joiners: str
    columns: dict[str, list[str]]
    audiences: dict[str, list[str]]
    moods: dict[str, int]
    labels: dict[str, str]
    patterns: dict[str, str]


class SampleEntry(Struct, forbid_unknown_fields=True):
    text: str
    years_ago: int = 0
    days_ago: int = 0


class Sample(Struct, forbid_unknown_fields=True):
    """sample.toml"""

    entries: list[SampleEntry]
    lines: list[str]


class Morphology(Protocol):
    """words.py. Every argument is folded text."""

    def split(self, run: str) -> list[str]:
        """The words in an unbroken run of this language's letters."""

    def learn(self, words: list[str]) -> None:
        """The owner's names and terms, in place of any learnt before."""

    def forget(self) -> None:
        """Empty every cache of words that have been seen."""

    def familiarity(self, text: str) -> float:
        """A log probability, about zero for ordinary words, to choose between hearings that sound alike."""

    def stem(self, word: str) -> str: ...

    def parts(self, word: str) -> list[str]:
        """Everything shorter by which a compound should be found."""

    def pieces(self, word: str) -> list[str]:
        """A compound cut into the words that make it up; any other word alone."""

    def hides_in(self, word: str, text: str) -> bool:
        """Whether a word is in a text in a way that splitting the text would miss."""

    def sound_keys(self, words: list[str]) -> list[str]:
        """Index keys that are equal for words that a recogniser confuses."""

    def sounds_alike(self, asked: str, written: str, as_name: bool) -> bool: ...

    def romanised(self, word: str) -> str: ...

    def is_name(self, word: str) -> bool:
        """Judged by the word alone; capital letters are looked at elsewhere."""

    def is_verb(self, word: str) -> bool:
        """Whether a clause that opens with this word has left out its subject."""


class Dates(Protocol):
    """when/dates.py"""

    def on_day(self, day: date, today: date) -> str: ...

    def in_period(self, days: Days, today: date) -> str: ...

    def day_within(self, day: date, period: Days) -> str:
        """A day, named briefly for a listener who already knows the period."""

    def in_full(self, moment: datetime) -> str: ...

    def numbers(self, folded: str) -> list[int]:
        """The small numbers in a text, in digits or in words."""

    def clock_time(self, folded: str) -> time | None: ...

    def more_than(self, amount: str) -> str: ...

    def amount(self, number: int, unit: str) -> str:
        """A number of years, months, weeks, days, entries or recordings."""


class RecogniserWords(Protocol):
    """recogniser.py"""

    PROMPT: str

    def is_phantom(self, text: str) -> bool: ...
