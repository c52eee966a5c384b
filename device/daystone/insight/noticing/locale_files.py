"""What a language's folder must hold to read an entry. Phrases are in the notation of phrasebook.py."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, Protocol, TypeAlias

from msgspec import Struct

from daystone.insight.noticing.reading import Pronoun
from daystone.text.locale_files import Words
from daystone.text.tokens import Tokens

Role = Literal[
    "negator",
    "bridge",
    "stronger",
    "weaker",
    "undone",
    "contrast",
    "concession",
    "joiner",
    "unreal",
    "plan",
    "future",
    "called_off",
    "earlier",
    "now",
    "me",
    "other",
    "decoy",
]


class Markers(Struct, forbid_unknown_fields=True):
    """lexicon/markers.toml. The English file explains each list."""

    roles: dict[Role, str]
    negating: Words
    ends_gaps: Words
    linking: Words
    ironic: Words
    asking: str
    learning: str
    dread: str
    upcoming: str
    over: str
    venting: str


class Feelings(Struct, forbid_unknown_fields=True):
    """lexicon/feelings.toml"""

    framing: Words
    names: dict[str, str]
    signs: dict[str, str]


# lexicon/tones.toml, by part of life.
Tones: TypeAlias = dict[str, dict[Literal["good", "bad", "fair", "poor"], str]]


class People(Struct, forbid_unknown_fields=True):
    """lexicon/people.toml"""

    mine: Words
    theirs: Words
    anyones: Words
    owning: Words
    modifiers: Words
    naming: Words
    possessive: str
    akin: list[Words]
    pronouns: dict[Pronoun, str]
    she: dict[str, str]
    he: dict[str, str]
    either: dict[str, str]
    only_if_mine: Words
    introducers: str
    pets: str
    decoys: str
    pairs: dict[str, tuple[str, str]] = {}


class Pursuits(Struct, forbid_unknown_fields=True):
    """lexicon/pursuits.toml"""

    activities: dict[str, str]
    places: dict[str, str]
    decoys: str


class SelfHarmWords(Struct, forbid_unknown_fields=True):
    """lexicon/self-harm.toml"""

    wishes: list[str]
    topics: list[str]
    denied: list[str]
    others: list[str]
    not_mine: list[str]
    mine: list[str]
    harmless: list[str]
    together: list[tuple[str, str]]


class MoodExamples(Struct, forbid_unknown_fields=True):
    """lexicon/mood-examples.toml, with a sentence on each line."""

    glad: str
    low: str
    plain: str
    grave: str
    dark: str


class Name(NamedTuple):
    """Tokens from `first` up to `stop`. A doubtful name counts only beside a relation: "my son Wolf"."""

    first: int
    stop: int
    kind: Literal["person", "place", "doubtful"]


class Names(Protocol):
    """The module `names`."""

    def find(self, tokens: Tokens) -> Iterator[Name]: ...

    def stands_as_name(self, tokens: Tokens, first: int, stop: int) -> bool:
        """Whether words that are known as someone's name are used as one here."""

    def key(self, folded: str) -> str:
        """One spelling for a name and its title."""

    def gender(self, key: str) -> Literal["she", "he"] | None:
        """From a title."""

    def might_be_same(self, one: str, other: str) -> bool: ...


class Forms(Protocol):
    """forms.py"""

    def inflected(self, word: str) -> list[str]:
        """What `word+` stands for in a phrase."""

    def spelt_out(self, word: str) -> tuple[str, ...]:
        """A contraction as the words in it; any other word alone."""

    def joins(self, run: str) -> Iterator[int]:
        """The places in a run of letters with no spaces at which a letter continues a word."""
