"""An entry as folded tokens that remember where they were written.

A token is a word, a mark, or one letter of a language that has no spaces.
"""

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, cached_property
from io import StringIO
from itertools import chain, pairwise

from daystone.text.folding import simplified
from daystone.text.language import Language, languages
from daystone.text.sentences import Span

_STAND_INS: dict[int, int] = {
    **str.maketrans("’‘ʼİ“”「」", '\'\'\'I""""'),
    **dict.fromkeys(range(0xD800, 0xE000), 0xFFFD),
}
STOPS = frozenset(".!?。\n")
PAUSES = STOPS | frozenset(",;:()—–- ")


class Tokens:
    def __init__(self, text: str, language: Language) -> None:
        self.text = text
        self._cased, self._origins = _normalised(text)
        self.folded = self._cased.lower()
        self.languages = languages_in(self.folded, language)
        self.words: list[str] = []
        # Arrays, and one string for each different word, keep a very long entry small.
        self._starts, self._stops = array("I"), array("I")
        seen: dict[str, str] = {}
        spaced = next((each for each in self.languages if each.about.space), language)
        spelt_out = spaced.module("forms").spelt_out
        for token in _pattern().finditer(self.folded):
            start, stop = token.span()
            words = spelt_out(token[0]) if stop - start > 1 else (token[0],)
            # "Priya's" is parted where it is written. The words of "won't" share their place.
            is_parted = words[-1].startswith("'") and len(words) > 1
            for word in words:
                self.words.append(seen.setdefault(word, word))
                self._starts.append(start)
                self._stops.append(start + len(word) if is_parted else stop)
                if is_parted:
                    start += len(word)

    def __len__(self) -> int:
        return len(self.words)

    def word(self, at: int) -> str:
        """Empty beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    def span(self, first: int, stop: int) -> Span:
        start, end = self._starts[first], self._stops[stop - 1]
        if self._origins is None:
            return start, end
        starts, stops = self._origins
        return starts[start], stops[end - 1]

    def said(self, first: int, stop: int) -> str:
        return self.folded[self._starts[first] : self._stops[stop - 1]]

    def cased(self, at: int) -> str:
        return self._cased[self._starts[at] : self._stops[at]] if 0 <= at < len(self.words) else ""

    def is_pause(self, at: int) -> bool:
        return not 0 <= at < len(self.words) or self.words[at] in PAUSES

    @cached_property
    def joined(self) -> set[int]:
        """The tokens that continue a word."""
        joined: set[int] = set()
        for language in self.languages:
            if not language.about.space:
                joins = language.module("forms").joins
                for run in re.finditer(f"{language.about.letters}+", self.folded):
                    first = bisect_left(self._starts, run.start())
                    joined.update(first + place for place in joins(run[0]))
        return joined

    def is_whole(self, first: int, stop: int) -> bool:
        """False for letters that meet by chance, as 开心 does in 打开心扉, or for 累 in 积累."""
        if stop - first > 2 or not (first in self.joined or stop in self.joined):
            return True
        return stop - first == 2 and first + 1 in self.joined


def languages_in(text: str, main: Language) -> list[Language]:
    """Of languages that share their letters, only the first is taken."""
    found = [main]
    for language in languages().values():
        if language is not main and any(
            not any(each.letters.match(letter) for each in found)
            for letter in set(language.letters.findall(text))
        ):
            found.append(language)
    return found


def split(folded: str) -> list[str]:
    return _pattern().findall(folded)


@cache
def _pattern() -> re.Pattern[str]:
    unspaced = "|".join(each.about.letters for each in languages().values() if not each.about.space)
    letter = rf"(?:[a-z0-9]|(?!{unspaced})[^\W_a-z0-9])"
    # A recogniser may leave only a space between clauses. A hyphen inside a word is passed over.
    pause = rf"(?<=(?:{unspaced})) (?= *(?:{unspaced}))|(?<= )-|\n"
    return re.compile(rf"{unspaced}|\d+(?:[.:,]\d+)+|{letter}+(?:'{letter}+)*|{pause}|[^\s'_-]")


def _normalised(text: str) -> tuple[str, tuple[Sequence[int], Sequence[int]] | None]:
    """Folded but for case, and where each character started and stopped, unless none has moved."""
    if text.isascii():
        return text, None
    text = text.translate(_STAND_INS)
    narrow = unicodedata.normalize("NFKC", text)
    origins = None
    if len(narrow) != len(text) or any(len(unicodedata.normalize("NFKC", each)) != 1 for each in set(text)):
        origins = array("I"), array("I")
        letters = (at for at, each in enumerate(text) if not at or not unicodedata.combining(each))
        written = StringIO()
        for start, stop in pairwise(chain(letters, [len(text)])):
            length = written.write(unicodedata.normalize("NFKC", text[start:stop]))
            origins[0].extend([start] * length)
            origins[1].extend([stop] * length)
        narrow = written.getvalue()
    narrow = narrow.translate(_STAND_INS)
    simple = simplified(narrow)
    return simple if len(simple) == len(narrow) else narrow, origins
