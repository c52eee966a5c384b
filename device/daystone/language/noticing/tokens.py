"""An entry as folded tokens that remember where they were written.

A token is a word, a mark, or one letter of a language that has no spaces.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, cached_property

from daystone.language import languages
from daystone.language.language import Language
from daystone.language.script import simplified
from daystone.language.sentences import Span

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
        self._spans: list[Span] = []
        spelt_out = (
            next((each for each in self.languages if each.about.space), language).module("forms").spelt_out
        )
        for token in _pattern().finditer(self.folded):
            start, stop = token.span()
            words = spelt_out(token[0]) if stop - start > 1 else (token[0],)
            # "Priya's" is parted where it is written. The words of "won't" share their place.
            cut = start + len(words[0]) if words[-1].startswith("'") and "'" in token[0] else None
            for word in words:
                self.words.append(word)
                self._spans.append(
                    (start, stop) if cut is None else (cut, stop) if word.startswith("'") else (start, cut)
                )

    def __len__(self) -> int:
        return len(self.words)

    def word(self, at: int) -> str:
        """Empty beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    def span(self, first: int, stop: int) -> Span:
        start, end = self._spans[first][0], self._spans[stop - 1][1]
        if self._origins is None:
            return start, end
        return self._origins[start][0], self._origins[end - 1][1]

    def said(self, first: int, stop: int) -> str:
        return self.folded[self._spans[first][0] : self._spans[stop - 1][1]]

    def cased(self, at: int) -> str:
        return self._cased[slice(*self._spans[at])] if 0 <= at < len(self.words) else ""

    def is_pause(self, at: int) -> bool:
        return not 0 <= at < len(self.words) or self.words[at] in PAUSES

    @cached_property
    def joined(self) -> set[int]:
        """The tokens that continue a word."""
        joined = set()
        for language in self.languages:
            if not language.about.space:
                token_at = {start: at for at, (start, _) in enumerate(self._spans)}
                joins = language.module("forms").joins
                for run in re.finditer(f"{language.about.letters}+", self.folded):
                    joined |= {token_at[run.start() + place] for place in joins(run[0])}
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


def _normalised(text: str) -> tuple[str, Sequence[Span] | None]:
    """Folded but for case, and where each character came from, unless that is its own place."""
    if text.isascii():
        return text, None
    text = text.translate(_STAND_INS)
    narrow = unicodedata.normalize("NFKC", text)
    origins: list[Span] | None = None
    if len(narrow) != len(text) or any(len(unicodedata.normalize("NFKC", each)) != 1 for each in set(text)):
        starts = [at for at, each in enumerate(text) if not at or not unicodedata.combining(each)]
        spans = list(zip(starts, [*starts[1:], len(text)], strict=True))
        pieces = [unicodedata.normalize("NFKC", text[slice(*span)]) for span in spans]
        narrow = "".join(pieces)
        origins = [span for span, piece in zip(spans, pieces, strict=True) for _ in piece]
    narrow = narrow.translate(_STAND_INS)
    simple = simplified(narrow)
    return simple if len(simple) == len(narrow) else narrow, origins
