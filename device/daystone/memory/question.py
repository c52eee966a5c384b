"""A question taken apart: when, about what, and what kind of answer it wants."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from daystone.language.language import Language
from daystone.language.script import fold
from daystone.language.when import When
from daystone.memory.terms import Term, terms_of

TIME_MARK = "§"
LONGEST_QUESTION = 2_000

_PUNCTUATION_AROUND = " \t\r\n.,!?;:。、…\"'“”「」"


@dataclass(frozen=True)
class Question:
    text: str
    language: Language
    whens: tuple[When, ...]
    # Folded, without openers and closers, and with TIME_MARK for each phrase about time.
    shape: str

    @classmethod
    def parse(cls, text: str, language: Language, today: date) -> "Question":
        folded = _bare(text, language)
        whens = language.find_when(folded, today)
        for when in reversed(whens):
            folded = folded[: when.start] + TIME_MARK + folded[when.end :]
        return cls(text, language, tuple(whens), folded)

    @property
    def when(self) -> When | None:
        """Of several, the narrowest: "what did I say last week about Tuesday" is about a day."""
        return min(self.whens, key=lambda when: len(when.days), default=None)

    @property
    def kind(self) -> str:
        kinds = self.language.phrases.kinds
        return next((kind for kind, pattern in kinds.items() if pattern.search(self.shape)), "plain")

    @property
    def period(self) -> str:
        """The kind of period that a recap is asked for without naming one."""
        periods = self.language.phrases.periods
        return next((period for period, pattern in periods.items() if pattern.search(self.shape)), "week")

    @cached_property
    def terms(self) -> list[Term]:
        return terms_of(self.text, self.shape, self.language)

    def without_time(self) -> "Question":
        """The same words, with a phrase such as "Christmas" read as part of the topic."""
        return Question(self.text, self.language, (), _bare(self.text, self.language))


def _bare(text: str, language: Language) -> str:
    folded = " ".join(fold(text[:LONGEST_QUESTION]).replace(TIME_MARK, " ").split())
    if not language.about.space:
        letter = language.about.letters
        folded = re.sub(rf"(?<={letter}) (?=\d)|(?<=\d) (?={letter})", "", folded)
    folded = folded.strip(_PUNCTUATION_AROUND)
    opened = language.phrases.openers.sub("", folded) or folded
    return (language.phrases.closers.sub("", opened) or opened).strip(_PUNCTUATION_AROUND)
