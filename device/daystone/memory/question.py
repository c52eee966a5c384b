"""A question taken apart: when, about what, and what kind of answer it wants."""

import re
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from daystone.language.language import Language
from daystone.language.script import fold
from daystone.language.when import When
from daystone.language.words import Word, capitalised_names, words_of

TIME_MARK = "§"
LONGEST_QUESTION = 2_000

_PUNCTUATION_AROUND = " \t\r\n.,!?;:。、…\"'“”「」"


@dataclass(frozen=True)
class Term:
    """One word of a question's topic."""

    word: Word
    # An answer must hold every required term.
    required: bool
    # False for a light word, even one that is required for want of any other.
    is_weighty: bool
    is_name: bool
    # The word joined to each neighbour, since a misheard word is often cut in the wrong place.
    with_neighbours: tuple[str, ...] = ()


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
        phrases = self.language.phrases
        names = capitalised_names(self.text)
        asked_for = " ".join(
            " ".join(filter(None, found.groups())) for found in phrases.asked_for.finditer(self.shape)
        )
        optional = {word.stem for word in words_of(asked_for)}
        words = _in_pieces(words_of(phrases.framing.sub(" ", self.shape)))
        terms = {}
        for at, word in enumerate(words):
            is_name = word.text in names or word.language.wording.is_name(word.text)
            if not word.is_stop:
                is_light = word.stem in word.language.thesaurus.light and word.text not in names
                required = not is_light and word.stem not in optional
                terms[word.stem] = Term(word, required, required, is_name, self._joined(words, at))
        if not any(term.required for term in terms.values()):
            # With nothing weightier to go on, "what did I eat" is about eating.
            return [replace(term, required=at == len(terms) - 1) for at, term in enumerate(terms.values())]
        return list(terms.values())

    def without_time(self) -> "Question":
        """The same words, with a phrase such as "Christmas" read as part of the topic."""
        return Question(self.text, self.language, (), _bare(self.text, self.language))

    def _joined(self, words: list[Word], at: int) -> tuple[str, ...]:
        pairs = (words[max(at - 1, 0) : at + 1], words[at : at + 2])
        texts = ([word.text for word in pair] for pair in pairs if len(pair) == 2)
        return tuple("".join(pair) for pair in texts if self.language.about.space.join(pair) in self.shape)


def _bare(text: str, language: Language) -> str:
    folded = " ".join(fold(text[:LONGEST_QUESTION]).replace(TIME_MARK, " ").split())
    if not language.about.space:
        letter = language.about.letters
        folded = re.sub(rf"(?<={letter}) (?=\d)|(?<=\d) (?={letter})", "", folded)
    folded = folded.strip(_PUNCTUATION_AROUND)
    opened = language.phrases.openers.sub("", folded) or folded
    return (language.phrases.closers.sub("", opened) or opened).strip(_PUNCTUATION_AROUND)


def _in_pieces(words: list[Word]) -> list[Word]:
    pieces = []
    for word in words:
        wording = word.language.wording
        is_listed = word.is_stop or word.stem in word.language.thesaurus
        cut = [word.text] if is_listed else wording.pieces(word.text)
        pieces += [Word(text, wording.stem(text), word.language) for text in cut]
    return pieces
