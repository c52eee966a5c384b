"""Holding words to the wordings of a skill."""

import re
from collections.abc import Iterator

from daystone.search.question import Question
from daystone.text.language import Language
from daystone.text.normalising import TIME_MARK

# Anything longer is an entry.
LONGEST_REQUEST = 600
_PUNCTUATION = re.compile(r"""[,.!?;:。、…"“”]""")


class Shapes:
    """The forms of some words that a wording has to fit whole."""

    def __init__(self, question: Question) -> None:
        self._language = language = question.language
        # "The previous day" is a set phrase before it is a phrase about time.
        shapes = (question.without_time().shape, question.shape)
        self._shapes = list(dict.fromkeys(unpunctuated(shape, language) for shape in shapes))
        self._plain = [language.phrases.courtesies.sub("", shape) for shape in self._shapes]

    def set_phrase(self, names: list[str]) -> str | None:
        """The first of these skills that the words are a wording of."""
        wordings = self._language.wordings
        return next((name for shape in self._shapes for name in names if wordings[name].fits(shape)), None)

    def slots(self, name: str) -> Iterator[dict[str, str]]:
        """For each wording of this skill that fits, the words that it picks out."""
        for shape in self._plain if name in self._language.wordings else ():
            for slots in self._language.wordings[name].slots(shape):
                if not any(TIME_MARK in words for words in slots.values()):
                    yield slots


def unpunctuated(shape: str, language: Language) -> str:
    return language.about.space.join(_PUNCTUATION.sub(" ", shape).split())
