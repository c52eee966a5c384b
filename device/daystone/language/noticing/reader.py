"""The reading of one entry."""

import re
from typing import Literal

from daystone.language.language import Language
from daystone.language.noticing.reading import FEELINGS, Cue, Lessons, Mention, Reading
from daystone.language.script import fold
from daystone.language.sentences import sentences

_NOTHING_TAUGHT = Lessons()


def read(
    text: str, language: Language, lessons: Lessons = _NOTHING_TAUGHT, leaning: float | None = None
) -> Reading:
    kin = "|".join(language.lexicon.people)
    people = {
        key_of(name[0]): Mention("person", key_of(name[0]), name[0], *name.span())
        for name in re.finditer(rf"(?<=[a-z] )[A-Z][a-z]+|(?i:{kin})", text)
    }
    cues = tuple(
        Cue(word[0].lower(), feeling, *word.span())
        for word in re.finditer(r"\w+", text)
        if (feeling := feeling_named(word[0].lower()))
    )
    feelings = tuple(dict.fromkeys(cue.feeling for cue in cues))
    mood = FEELINGS[feelings[0]] if feelings else None
    quote = next(iter(sentences(text)), (0, len(text)))
    return Reading(tuple(people.values()), mood, feelings, cues, "noting", quote, None, None, None, ())


def key_of(name: str) -> str:
    return fold(name).removeprefix("my ").removesuffix("'s")


def gender_of(key: str) -> Literal["she", "he"] | None:
    return None


def might_be_same(one: str, other: str) -> bool:
    return one != other and (one.startswith(other) or other.startswith(one))


def feeling_named(folded: str) -> str | None:
    return folded if folded in FEELINGS else None


def speaks_of_self_harm(text: str) -> bool:
    return bool(re.search("kill myself|不想活", fold(text)))
