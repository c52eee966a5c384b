"""The languages. Each folder of `locales` with a `language.toml` is one, and its files load when needed."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache, cached_property
from importlib import import_module
from importlib.resources import files
from types import MappingProxyType
from typing import Any, TypeVar, cast

import msgspec

from daystone.base.days import When
from daystone.text.locale_files import (
    Dates,
    Grammar,
    ImportWords,
    LanguageInfo,
    Lexicon,
    Morphology,
    Phrases,
    RecogniserWords,
    Relations,
    Sample,
)
from daystone.text.request_files import Assistant, ResurfacingWords, SkillFile, StandInWords, Templates
from daystone.text.thesaurus import Thesaurus

Part = TypeVar("Part")

_LOCALES = "daystone.locales"
_PIECE = re.compile(r"<<([\w-]+)>>")


def _file(name: str, shape: type[Part]) -> cached_property[Part]:
    """An attribute of a language that is read from its folder when it is first needed."""
    return cached_property(lambda language: language.data(name, shape))


class Language:
    phrases = _file("phrases.toml", Phrases)
    resurfacing = _file("resurfacing.toml", ResurfacingWords)
    assistant = _file("assistant.toml", Assistant)
    stand_in = _file("stand-in.toml", StandInWords)
    lexicon = _file("lexicon/words.toml", Lexicon)
    grammar = _file("lexicon/grammar.toml", Grammar)
    exchange = _file("exchange.toml", ImportWords)
    sample = _file("sample.toml", Sample)

    def __init__(self, code: str) -> None:
        self.code = code
        self._data: dict[str, Any] = {}
        self.about = self.data("language.toml", LanguageInfo)
        self.letters = re.compile(self.about.letters)
        self._word = re.compile(self.about.word)

    def claim_on(self, text: str) -> float:
        return len(self._word.findall(text)) * self.about.word_claim

    def seconds_to_say(self, text: str) -> float:
        """Counts this language's words alone."""
        return len(self._word.findall(text)) / self.about.words_per_second

    def say(self, reply: str, /, **values: object) -> str:
        return self.replies[reply].format(**values)

    def listed(self, items: Sequence[str]) -> str:
        """ "One, two and three"."""
        most = self.say("list-comma").join(items[:-1])
        return self.say("list-and", most=most, last=items[-1]) if most else "".join(items)

    def teach(self, words: list[str]) -> None:
        """These replace any words taught before. A dictionary is not loaded only to be told nothing."""
        if words or "morphology" in vars(self):
            self.morphology.learn(words)

    def forget(self) -> None:
        """Drop every word that came from a diary."""
        if "morphology" in vars(self):
            self.morphology.learn([])
            self.morphology.forget()

    def find_when(self, folded: str, today: date) -> list[When]:
        return cast(list[When], self.module("when.past").find(folded, today))

    def write_out(self, text: str) -> str:
        return cast(str, self.module("spoken").write_out(text))

    @cached_property
    def dates(self) -> Dates:
        return cast(Dates, self.module("when.dates"))

    @cached_property
    def recogniser_words(self) -> RecogniserWords:
        return cast(RecogniserWords, self.module("recogniser"))

    @cached_property
    def morphology(self) -> Morphology:
        return cast(Morphology, self.module("words").Morphology())

    @cached_property
    def replies(self) -> dict[str, str]:
        own = [file.replies for file in self._folder("skills", SkillFile)]
        parts = self._folder("replies", dict[str, str]) + own
        return {name: text for part in parts for name, text in part.items()}

    @cached_property
    def page(self) -> dict[str, str]:
        return {name: text for part in self._folder("page", dict[str, str]) for name, text in part.items()}

    @cached_property
    def wordings(self) -> dict[str, Templates]:
        """By the name of the skill that they ask for."""
        return {name: it for file in self._folder("skills", SkillFile) for name, it in file.wordings.items()}

    @cached_property
    def thesaurus(self) -> Thesaurus:
        relations = self.data("lexicon/thesaurus.toml", Relations)
        return Thesaurus(self.lexicon, relations, self.grammar.same, self.morphology.stem)

    def module(self, name: str) -> Any:
        return import_module(f"{_LOCALES}.{self.code}.{name}")

    def data(self, name: str, shape: type[Part]) -> Part:
        """A file of the folder, which is read once."""
        if name not in self._data:
            content = self._read(name)
            pieces = (self._shared_pieces if name.startswith("skills/") else {}) | content.pop("pieces", {})
            self._data[name] = msgspec.convert(
                content, shape, dec_hook=lambda kind, value: kind(_with_pieces(value, pieces))
            )
        part: Part = self._data[name]
        return part

    def _folder(self, folder: str, shape: type[Part]) -> list[Part]:
        names = sorted(file.name for file in (files(_LOCALES) / self.code / folder).iterdir())
        return [self.data(f"{folder}/{name}", shape) for name in names if name.endswith(".toml")]

    def _read(self, name: str) -> Any:
        return msgspec.toml.decode((files(_LOCALES) / self.code / name).read_bytes())

    @cached_property
    def _shared_pieces(self) -> Any:
        return self._read("skills/shared.toml")["pieces"]


@cache
def languages() -> Mapping[str, Language]:
    folders = (folder for folder in files(_LOCALES).iterdir() if (folder / "language.toml").is_file())
    return MappingProxyType({code: Language(code) for code in sorted(folder.name for folder in folders)})


def language_of(text: str, preferred: Language) -> Language:
    """The language that most of `text` is in; `preferred` when its letters do not tell."""
    return max(languages().values(), key=lambda language: (language.claim_on(text), language is preferred))


def _with_pieces(value: Any, pieces: dict[str, str]) -> Any:
    """A pattern may name, as <<name>>, a piece that several share."""
    if isinstance(value, list):
        return [_PIECE.sub(lambda found: pieces[found[1]], pattern) for pattern in value]
    return value
