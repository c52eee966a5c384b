"""One language: the files of its folder, each loaded when first needed."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cached_property
from importlib import import_module
from importlib.resources import files
from typing import Any, TypeVar

import msgspec

from daystone.language.parts import (
    About,
    Dates,
    Exchange,
    Grammar,
    Hearing,
    Lexicon,
    Phrases,
    Relations,
    Sample,
    Wording,
)
from daystone.language.request_parts import Assistant, Hosting, Life, Requests
from daystone.language.thesaurus import Thesaurus
from daystone.language.when import When

Part = TypeVar("Part")

_PIECE = re.compile(r"<<([\w-]+)>>")


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self._data: dict[str, Any] = {}
        self.about = self.data("language.toml", About)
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
        if words or "wording" in vars(self):
            self.wording.learn(words)

    def forget(self) -> None:
        """Drop every word that came from a diary."""
        if "wording" in vars(self):
            self.wording.learn([])
            self.wording.forget()

    def find_when(self, folded: str, today: date) -> list[When]:
        found: list[When] = self.module("when").find(folded, today)
        return found

    def write_out(self, text: str) -> str:
        written: str = self.module("spoken").write_out(text)
        return written

    @cached_property
    def dates(self) -> Dates:
        dates: Dates = self.module("dates")
        return dates

    @cached_property
    def hearing(self) -> Hearing:
        hearing: Hearing = self.module("hearing")
        return hearing

    @cached_property
    def wording(self) -> Wording:
        wording: Wording = self.module("words").Wording()
        return wording

    @cached_property
    def replies(self) -> dict[str, str]:
        return self._texts("replies")

    @cached_property
    def page(self) -> dict[str, str]:
        return self._texts("page")

    @cached_property
    def phrases(self) -> Phrases:
        return self.data("phrases.toml", Phrases)

    @cached_property
    def requests(self) -> Requests:
        return self.data("requests.toml", Requests)

    @cached_property
    def life(self) -> Life:
        return self.data("life.toml", Life)

    @cached_property
    def assistant(self) -> Assistant:
        return self.data("assistant.toml", Assistant)

    @cached_property
    def hosting(self) -> Hosting:
        return self.data("stand-in.toml", Hosting)

    @cached_property
    def lexicon(self) -> Lexicon:
        return self.data("lexicon.toml", Lexicon)

    @cached_property
    def thesaurus(self) -> Thesaurus:
        return Thesaurus(
            self.lexicon, self.data("thesaurus.toml", Relations), self.grammar.same, self.wording.stem
        )

    @cached_property
    def grammar(self) -> Grammar:
        return self.data("grammar.toml", Grammar)

    @cached_property
    def exchange(self) -> Exchange:
        return self.data("exchange.toml", Exchange)

    @cached_property
    def sample(self) -> Sample:
        return self.data("sample.toml", Sample)

    def module(self, name: str) -> Any:
        return import_module(f"{__package__}.{self.code}.{name}")

    def data(self, name: str, shape: type[Part]) -> Part:
        """A file of the folder, which is read once."""
        if name not in self._data:
            content = msgspec.toml.decode((files(__package__) / self.code / name).read_bytes())
            pieces = content.pop("pieces", {})
            self._data[name] = msgspec.convert(
                content, shape, dec_hook=lambda kind, value: kind(_with_pieces(value, pieces))
            )
        part: Part = self._data[name]
        return part

    def _texts(self, kind: str) -> dict[str, str]:
        """From every file whose name begins so."""
        names = (file.name for file in (files(__package__) / self.code).iterdir())
        parts = (self.data(name, dict[str, str]) for name in sorted(names) if name.startswith(kind))
        return {name: text for part in parts for name, text in part.items()}


def _with_pieces(value: Any, pieces: dict[str, str]) -> Any:
    """A pattern may name, as <<name>>, a piece that several share."""
    if isinstance(value, list):
        return [_PIECE.sub(lambda found: pieces[found[1]], pattern) for pattern in value]
    return value
