"""Finds the time phrases in a text, given one language's grammar."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import cast

from daystone.base.days import When
from daystone.when.calendar import Unit, grain_of
from daystone.when.chart_parser import TOKEN, ChartParser
from daystone.when.past.times import MisfitError, Time

# Stand-ins that no pattern holds.
END, HIDDEN = "", "<hidden>"

_CONTEXT = 24
_NUMBER_BEFORE = re.compile(r"[0-9][-.,/:]$|[$£€¥#]$")
_NUMBER_AFTER = re.compile(r"[-./:][0-9]|,[0-9]{3}(?![0-9])|%")


@dataclass(frozen=True)
class TimeSearch:
    # Reads a `Time` as the category "phrase".
    grammar: ChartParser
    # Matches words that only look like part of a time phrase.
    false_friends: re.Pattern[str]
    # Whether the text before and after a doubtful phrase shows it to be a time.
    supports: Callable[[str, str], bool]

    def find(self, text: str, today: date) -> list[When]:
        hidden = {at for match in self.false_friends.finditer(text) for at in range(*match.span())}
        matches = list(TOKEN.finditer(text))
        chart = self.grammar.parse([HIDDEN if m.start() in hidden else m[0] for m in matches] + [END])
        found: list[When] = []
        taken = 0
        for index, readings in enumerate(chart):
            if index < taken or "phrase" not in readings:
                continue
            phrases = cast(dict[int, Time], readings["phrase"])
            for end, span in self._plausible(text, matches, index, phrases):
                try:
                    found.append(_resolved(phrases[end], span, today))
                except MisfitError:
                    continue
                except (ValueError, OverflowError):
                    # An impossible date is dropped whole: "31 February" does not mean February.
                    pass
                taken = end
                break
        return found

    def _plausible(
        self, text: str, tokens: Sequence[re.Match[str]], index: int, phrases: dict[int, Time]
    ) -> Iterator[tuple[int, tuple[int, int]]]:
        """Longest first, the readings that the text around them allows, each with its span."""
        start = tokens[index].start()
        before = text[max(0, start - _CONTEXT) : start]
        if text[start].isdigit() and _NUMBER_BEFORE.search(before):
            return
        for end in sorted(phrases, reverse=True):
            stop = tokens[end - 1].end()
            after = text[stop : stop + _CONTEXT]
            if text[stop - 1].isdigit() and _NUMBER_AFTER.match(after):
                continue
            if not phrases[end].doubtful or self.supports(before, after):
                yield end, (start, stop)


def _resolved(time: Time, span: tuple[int, int], today: date) -> When:
    days = time.resolve(today)
    return When(
        *span,
        days,
        grain_of(days),
        approximate=time.approximate,
        hours=time.hours,
        every_year=time.every_year,
        year_open=time.cycle is Unit.YEAR,
        festival=time.festival,
    )
