"""What is noticed in an entry, and what the owner has taught."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from daystone.text.sentences import Span

SubjectKind: TypeAlias = Literal["person", "place", "activity"]
Stance: TypeAlias = Literal["noting", "venting", "asking"]
Pronoun: TypeAlias = Literal["she", "he", "they"]

# Each feeling, and its usual mood from 1 to 10.
FEELINGS: dict[str, int] = {
    "happy": 8,
    "proud": 8,
    "grateful": 8,
    "hopeful": 7,
    "calm": 7,
    "moved": 8,
    "excited": 8,
    "relieved": 7,
    "loved": 9,
    "tired": 4,
    "stressed": 3,
    "anxious": 3,
    "low": 3,
    "lonely": 3,
    "angry": 3,
    "disappointed": 4,
    "guilty": 4,
}


@dataclass(frozen=True)
class Mention:
    """`key` is folded, and equal for sure synonyms. `start` and `stop` index the text as it was written."""

    kind: SubjectKind
    key: str
    name: str
    start: int
    stop: int


@dataclass(frozen=True)
class Cue:
    """Folded words that showed a feeling of the writer."""

    words: str
    feeling: str
    start: int
    stop: int


@dataclass(frozen=True)
class Taught:
    """What the owner has taught, all folded. `meanings` gives words their feeling."""

    people: frozenset[str] = frozenset()
    not_people: frozenset[str] = frozenset()
    meanings: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Reading:
    mentions: tuple[Mention, ...]
    # 7 or more is glad, 4 or less is low, and None is for an entry that does not show.
    mood: int | None
    # Strongest first.
    feelings: tuple[str, ...]
    cues: tuple[Cue, ...]
    stance: Stance
    # Whole sentences: the most telling, one of something learned, one of dread of something still to come.
    key_quote: Span
    learned: Span | None
    worry: Span | None
    # One that has nobody in the entry to refer to.
    pronoun: Pronoun | None
    # Keys that the entry gives to one person: "my sister Hannah" is ("sister", "hannah").
    relations: tuple[tuple[str, str], ...]
