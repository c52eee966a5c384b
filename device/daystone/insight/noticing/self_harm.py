"""Whether someone speaks of dying or of hurting themselves. A miss is worse than a false alarm."""

import re
from functools import cache

from daystone.insight.noticing.locale_files import SelfHarmWords
from daystone.text.folding import fold
from daystone.text.language import Language, languages
from daystone.text.locale_files import Patterns

_CONTEXT = 60
_SENTENCE_END = re.compile(r"[.!?。\n]")


class _Signs:
    def __init__(self, language: Language) -> None:
        harm = language.data("lexicon/self-harm.toml", SelfHarmWords)
        self._wishes, self._topics = Patterns(harm.wishes), Patterns(harm.topics)
        self._denied = Patterns([f"(?:{denial})$" for denial in harm.denied])
        self._quoted = Patterns([f"(?:{subject})$" for subject in harm.others])
        self._not_mine, self._mine = Patterns(harm.not_mine), Patterns(harm.mine)
        self._harmless = Patterns(harm.harmless)
        self._together = [(re.compile(one), re.compile(other)) for one, other in harm.together]

    def are_in(self, folded: str) -> bool:
        folded = self._harmless.sub(".", folded)
        for wish in self._wishes.finditer(folded):
            before, _ = _around(folded, wish)
            if not (self._denied.search(before) or self._quoted.search(before)):
                return True
        for topic in self._topics.finditer(folded):
            before, after = _around(folded, topic)
            if self._denied.search(before) or self._quoted.search(before):
                continue
            if self._mine.search(before) or not self._not_mine.search(f"{before} {after}"):
                return True
        return any(self._are_together(folded, *pair) for pair in self._together)

    def _are_together(self, folded: str, one: re.Pattern[str], other: re.Pattern[str]) -> bool:
        """People seldom use the expected words in the expected order."""
        for found in one.finditer(folded):
            near = folded[max(0, found.start() - _CONTEXT) : found.end() + _CONTEXT]
            if other.search(near) and not self._quoted.search(_around(folded, found)[0]):
                return True
        return False


_signs = cache(_Signs)


def speaks_of_self_harm(text: str) -> bool:
    # A lone surrogate is an error to the converter of scripts.
    folded = re.sub(r"[^\S\n]+", " ", fold(text.encode(errors="replace").decode()))
    written_in = (language for language in languages().values() if language.letters.search(folded))
    return any(_signs(language).are_in(folded) for language in written_in)


def _around(folded: str, words: re.Match[str]) -> tuple[str, str]:
    before = folded[max(0, words.start() - _CONTEXT) : words.start()]
    after = folded[words.end() : words.end() + _CONTEXT]
    return _SENTENCE_END.split(before)[-1], _SENTENCE_END.split(after)[0]
