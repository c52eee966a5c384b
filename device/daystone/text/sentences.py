"""Text as sentences and clauses, and how long it takes to say."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from daystone.text.language import languages

Span: TypeAlias = tuple[int, int]

LONGEST_SENTENCE_SECONDS = 20.0
CLAUSE_MARK = re.compile(r"[，、；：]|(?<!\d)[,;:]|[,;:](?!\d)|\s[-–]\s|—|[()（）]")

_END = re.compile(r"""(?:[。！？]|[.!?…](?=["'”’)]{0,3}(?:\s|$|[^\x00-\u2fff])))[。！？]*["'”’」』)）]*|\n""")
_WORD_BEFORE = re.compile(r"[A-Za-z.]*$")
_LETTER = re.compile(r"[^\W_]")
_SECONDS_A_DIGIT = 0.3
_SECONDS_A_CHARACTER_AT_LEAST = 0.04
_CUTS = (
    re.compile(r"[;；]"),
    re.compile(r"，|, "),
    re.compile(r" (?=and |but |so |then )"),
    re.compile(r"[\s、]"),
)


def seconds_to_say(text: str) -> float:
    words = sum(language.seconds_to_say(text) for language in languages().values())
    digits = sum(map(str.isdigit, text)) * _SECONDS_A_DIGIT
    return max(words + digits, len(text) * _SECONDS_A_CHARACTER_AT_LEAST)


def sentences(text: str, longest_seconds: float = LONGEST_SENTENCE_SECONDS) -> list[Span]:
    """Every word of the text is in exactly one span. A very long sentence is cut at its best pauses."""
    ends = [
        mark.end() for mark in _END.finditer(text) if not (_abbreviates(text, mark) or _runs_on(text, mark))
    ]
    spans = zip([0, *ends], [*ends, len(text)], strict=True)
    pieces = (_trimmed(text, piece) for span in spans for piece in _shortened(text, span, longest_seconds))
    return [piece for piece in pieces if _LETTER.search(text, *piece)]


def whole_sentences(text: str) -> list[str]:
    """However long each is."""
    return [text[start:stop] for start, stop in sentences(text, float("inf"))]


def clauses_in(sentence: str) -> list[str]:
    return [clause for clause in CLAUSE_MARK.split(sentence) if clause.strip()]


def clauses(text: str) -> list[str]:
    return [clause for sentence in whole_sentences(text) for clause in clauses_in(sentence)]


def halves(text: str, span: Span) -> tuple[Span, Span]:
    """Cut at the strongest pause that is near the middle."""
    start, stop = span
    middle, margin = (start + stop) // 2, (stop - start) // 5
    for pause in _CUTS:
        if cuts := [mark.end() for mark in pause.finditer(text, start + margin, stop - margin - 1)]:
            middle = min(cuts, key=lambda cut: abs(2 * cut - start - stop))
            break
    return (start, middle), (middle, stop)


def _shortened(text: str, span: Span, longest_seconds: float) -> Iterator[Span]:
    if span[1] - span[0] < 2 or seconds_to_say(text[slice(*span)]) <= longest_seconds:
        yield span
    else:
        for half in halves(text, span):
            yield from _shortened(text, half, longest_seconds)


def _trimmed(text: str, span: Span) -> Span:
    piece = text[slice(*span)]
    start = span[0] + len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())


def _abbreviates(text: str, mark: re.Match[str]) -> bool:
    before = _WORD_BEFORE.search(text[max(0, mark.start() - 12) : mark.start()])
    if mark[0] != "." or before is None:
        return False
    is_initial = len(before[0]) == 1 and before[0].isupper() and before[0] != "I"
    return is_initial or any(before[0].lower() in each.about.abbreviations for each in languages().values())


def _runs_on(text: str, mark: re.Match[str]) -> bool:
    """As in "But, Lord! to see them" and "paid 2s. 6d. for it"."""
    before = text[max(0, mark.start() - 2) : mark.start()]
    after = text[mark.end() : mark.end() + 2].lstrip(" ")
    after_unit = mark[0] == "." and before[:1].isdigit() and before[1:].isalpha()
    return (mark[0] == "!" or after_unit) and (after[:1].islower() or (after_unit and after[:1].isdigit()))
