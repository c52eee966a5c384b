"""Finds what a text says about when, given one language's grammar."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, cast

from daystone.base.days import Days
from daystone.when.chart_parser import TOKEN, ChartParser, Readings
from daystone.when.future.due_time import DueTime
from daystone.when.future.once import occurrences
from daystone.when.past.search import END, HIDDEN
from daystone.when.past.times import Time


class DuePhrase(NamedTuple):
    start: int
    end: int
    said: DueTime


@dataclass(frozen=True)
class DueSearch:
    # Reads a `Said` as "said" (a time), "loose" (one that joins no other) or "answer" (a whole reply to
    # "when?"), and a `Time` as "phrase".
    grammar: ChartParser
    false_friends: re.Pattern[str]
    # Hesitations, which may fall in the middle of a time.
    fillers: re.Pattern[str]

    def mentions(self, folded: str) -> Iterator[DuePhrase]:
        """In order and without overlap, the longest that make sense."""
        tokens, chart = self._parsed(folded)
        taken = 0
        for index, readings in enumerate(chart):
            found = cast(dict[int, DueTime], readings.get("loose", {}) | readings.get("said", {}))
            ends = [
                end
                for end, said in found.items()
                if (said.repeats or not (said.is_time and said.is_limited))
                and not _cuts_a_number(folded, tokens[index].start(), tokens[end - 1].end())
            ]
            if ends and index >= taken:
                taken = max(ends)
                yield DuePhrase(tokens[index].start(), tokens[taken - 1].end(), found[taken])

    def answer(self, folded: str) -> DueTime | None:
        tokens, chart = self._parsed(folded)
        return cast(DueTime | None, chart[0].get("answer", {}).get(len(tokens)))

    def days(self, folded: str, today: date) -> tuple[Days, tuple[int, int]] | None:
        tokens, chart = self._parsed(folded)
        for index, readings in enumerate(chart):
            phrases = cast(dict[int, Time], readings.get("phrase", {}))
            for end in sorted(phrases, reverse=True):
                time, span = phrases[end], (tokens[index].start(), tokens[end - 1].end())
                if _cuts_a_number(folded, *span) or (time.doubtful and "pause" not in chart[end]):
                    continue
                try:
                    return next(occurrences(time, today)), span
                except (ValueError, OverflowError):
                    return None
        return None

    def _parsed(self, text: str) -> tuple[list[re.Match[str]], list[Readings]]:
        hidden = {at for match in self.false_friends.finditer(text) for at in range(*match.span())}
        tokens = list(TOKEN.finditer(self.fillers.sub(lambda filler: " " * len(filler[0]), text)))
        return tokens, self.grammar.parse([HIDDEN if m.start() in hidden else m[0] for m in tokens] + [END])


_JOINED_DIGITS = re.compile(r"[0-9][.:/][0-9]")


def _cuts_a_number(text: str, start: int, end: int) -> bool:
    return any(at >= 0 and _JOINED_DIGITS.match(text, at) for at in (start - 2, end - 1))
