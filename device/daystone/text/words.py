"""Text of any mix of languages, as words."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from daystone.text.folding import fold
from daystone.text.language import Language, languages

_CAPITALISED_INSIDE_SENTENCE = re.compile(r"(?:(?<=[^.!?\s\"“] )|(?<=[^\x00-\u2fff]))[A-ZÀ-Þ][a-zß-ɏ]+")


@dataclass(frozen=True)
class Word:
    text: str
    stem: str
    language: Language

    @property
    def is_stop(self) -> bool:
        return self.text in self.language.lexicon.stop

    @property
    def is_name(self) -> bool:
        return self.language.morphology.is_name(self.text)

    @property
    def is_verb(self) -> bool:
        return self.language.morphology.is_verb(self.text)

    @property
    def forms(self) -> list[str]:
        """Everything that the word is indexed under."""
        return [self.stem, *self.language.morphology.parts(self.text)]


def words_of(folded: str) -> list[Word]:
    with_spaces = (each for each in languages().values() if each.about.space)
    spaced = max(with_spaces, key=lambda it: it.claim_on(folded))
    words = []
    for run in _runs().finditer(folded):
        language = languages()[run.lastgroup] if run.lastgroup else spaced
        morphology = language.morphology
        words += [Word(text, morphology.stem(text), language) for text in morphology.split(run[0])]
    return words


def content_stems(text: str) -> set[str]:
    return {word.stem for word in words_of(fold(text)) if not word.is_stop}


def sound_keys(words: list[Word]) -> list[str]:
    keys = []
    for language, run in groupby(words, key=lambda word: word.language):
        keys += language.morphology.sound_keys([word.text for word in run])
    return keys


def capitalised_names(text: str) -> set[str]:
    return {fold(name) for name in _CAPITALISED_INSIDE_SENTENCE.findall(text)}


@cache
def _runs() -> re.Pattern[str]:
    unspaced = [language for language in languages().values() if not language.about.space]
    letter = rf"(?:(?!{'|'.join(language.about.letters for language in unspaced)})[^\W_])"
    named = [f"(?P<{language.code}>{language.about.letters}+)" for language in unspaced]
    return re.compile("|".join([*named, f"{letter}+(?:'{letter}+)*"]))
