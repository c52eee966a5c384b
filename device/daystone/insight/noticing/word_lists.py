"""A language's lists as phrasebooks. They hold no word of any diary."""

from functools import cache, cached_property
from typing import Literal, NamedTuple

from daystone.insight.noticing.locale_files import Feelings, Markers, Names, People, Pursuits, Role, Tones
from daystone.insight.noticing.phrasebook import Phrasebook
from daystone.insight.noticing.reading import FEELINGS, SubjectKind
from daystone.text.language import Language, languages
from daystone.text.tokens import Tokens

NEUTRAL_MOOD = 5.5
_TONES = {"good": 0.8, "fair": 0.22, "poor": -0.33, "bad": -0.8}


class MoodSense(NamedTuple):
    """A name says a feeling outright, a sign implies one, and a tone has only a side."""

    source: Literal["taught", "name", "sign", "tone"]
    feeling: str | None
    valence: float


class Noun(NamedTuple):
    kind: Literal["relation", "pair", "introducer", "pet", "pronoun", "decoy"]
    key: str = ""


def valence_of(feeling: str) -> float:
    """Even a mild feeling is well to one side."""
    distance = FEELINGS[feeling] - NEUTRAL_MOOD
    return distance / 5 + (0.5 if distance > 0 else -0.5)


class WordLists:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.markers = language.data("lexicon/markers.toml", Markers)
        self.people = language.data("lexicon/people.toml", People)
        self.names: Names = language.module("names")

    @cached_property
    def feelings(self) -> Feelings:
        return self.language.data("lexicon/feelings.toml", Feelings)

    @cached_property
    def senses(self) -> Phrasebook[MoodSense | Role]:
        """Markers are in the same book, so that the "not" of "can not wait" negates nothing."""
        book: Phrasebook[MoodSense | Role] = Phrasebook(self.language, self.markers.ends_gaps)
        book.add(self.markers.roles["decoy"], "decoy")
        for feeling, phrases in self.feelings.names.items():
            book.add(phrases, MoodSense("name", feeling, valence_of(feeling)))
        for feeling, phrases in self.feelings.signs.items():
            book.add(phrases, MoodSense("sign", feeling, valence_of(feeling)))
        for tones in self.language.data("lexicon/tones.toml", Tones).values():
            for tone, phrases in tones.items():
                book.add(phrases, MoodSense("tone", None, _TONES[tone]))
        for role, phrases in self.markers.roles.items():
            book.add(phrases, role)
        return book

    @cached_property
    def nouns(self) -> Phrasebook[Noun]:
        book: Phrasebook[Noun] = Phrasebook(self.language)
        book.add(self.people.decoys, Noun("decoy"))
        for key, phrases in (self.people.she | self.people.he | self.people.either).items():
            book.add(phrases, Noun("relation", key))
        for pair in self.people.pairs:
            book.add(pair, Noun("pair", pair))
        for pronoun, phrases in self.people.pronouns.items():
            book.add(phrases, Noun("pronoun", pronoun))
        book.add(self.people.introducers, Noun("introducer"))
        book.add(self.people.pets, Noun("pet"))
        return book

    @cached_property
    def pursuits(self) -> Phrasebook[tuple[SubjectKind, str] | None]:
        pursuits = self.language.data("lexicon/pursuits.toml", Pursuits)
        book: Phrasebook[tuple[SubjectKind, str] | None] = Phrasebook(self.language, self.markers.ends_gaps)
        book.add(pursuits.decoys, None)
        for name, phrases in pursuits.activities.items():
            book.add(phrases, ("activity", name))
        for name, phrases in pursuits.places.items():
            book.add(phrases, ("place", name))
        return book

    @cached_property
    def purposes(self) -> dict[str, Phrasebook[str]]:
        """A book each, since their phrases overlap."""
        books: dict[str, Phrasebook[str]] = {}
        for purpose in ("asking", "learning", "dread", "upcoming", "over", "venting"):
            books[purpose] = Phrasebook(self.language)
            books[purpose].add(getattr(self.markers, purpose), purpose)
        return books


@cache
def word_lists_of(language: Language) -> WordLists:
    return WordLists(language)


def word_lists_in(tokens: Tokens) -> list[WordLists]:
    return [word_lists_of(language) for language in tokens.languages]


def word_lists_for_name(name: str) -> WordLists:
    return word_lists_of(max(languages().values(), key=lambda language: language.claim_on(name)))
