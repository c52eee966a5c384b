"""Choosing what to read out from more than can be read: what stands out, spread over the whole period."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

from daystone.base.days import Days
from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Quote, Scope
from daystone.recaps.interest import LABEL_SECONDS, Candidate, weigh
from daystone.search.widening import in_context

Item = TypeVar("Item")

_MOST_ENTRIES_READ = 160
_MOST_CHARACTERS_READ = 120_000
_BACKGROUND_ENTRIES = 200
_SECONDS_A_SLOT = 8.5
# A whole sentence that runs a little over is better than a scrap that fits.
_GRACE_SECONDS = 4
_FEWEST_BACKGROUND_ENTRIES = 20
# A second quote from a slot must hold its own beside the first.
_SECOND_QUOTE_SHARE = 0.45


class Highlights:
    def __init__(self, entries: Entries) -> None:
        self._entries = entries

    def of_period(self, days: Days, scope: Scope, seconds: float) -> list[Quote]:
        outline = self._entries.outline(days, scope)
        by_day = [[seq for seq, _ in group] for _, group in groupby(outline, lambda row: row[1])]
        sampled_days = evenly(by_day, _MOST_ENTRIES_READ)
        each = _MOST_ENTRIES_READ // max(1, len(sampled_days))
        entries = self._entries.by_seq([seq for day in sampled_days for seq in evenly(day, each)], scope)
        return self.of_entries(entries, scope, seconds)

    def of_entries(self, entries: Sequence[Entry], scope: Scope, seconds: float) -> list[Quote]:
        """In order, and about `seconds` of speech."""
        length = sum(len(entry.text) for entry in entries)
        entries = evenly(entries, math.ceil(len(entries) * _MOST_CHARACTERS_READ / max(1, length)))
        wholes = list({entry.text: Quote.whole(entry) for entry in reversed(entries)}.values())[::-1]
        if sum(quote.seconds + LABEL_SECONDS for quote in wholes) <= seconds:
            return wholes
        candidates = weigh(entries, *self._background(entries, scope))
        chosen = _choose(_slots(candidates, round(seconds / _SECONDS_A_SLOT)), seconds)
        return _joined_up(sorted((in_context(each.quote) for each in chosen), key=lambda quote: quote.order))

    def _background(self, entries: Sequence[Entry], scope: Scope) -> tuple[Counter[str], int]:
        """The words of ordinary life: those of the time before, or in a new diary those of the period."""
        before = self._entries.keywords.usage(entries[0].day.toordinal() - 1, _BACKGROUND_ENTRIES, scope)
        if before[1] >= _FEWEST_BACKGROUND_ENTRIES:
            return before
        return self._entries.keywords.usage(entries[-1].day.toordinal(), _BACKGROUND_ENTRIES, scope)


def evenly(items: Sequence[Item], count: int) -> list[Item]:
    if len(items) <= count:
        return list(items)
    return [items[(2 * index + 1) * len(items) // (2 * count)] for index in range(count)]


def _joined_up(quotes: list[Quote]) -> list[Quote]:
    joined: list[Quote] = []
    for quote in quotes:
        last = joined[-1] if joined else None
        if last and last.entry is quote.entry and not quote.entry.text[last.stop : quote.start].strip():
            joined[-1] = Quote(quote.entry, last.start, max(last.stop, quote.stop))
        else:
            joined.append(quote)
    return joined


def _slots(candidates: list[Candidate], count: int) -> list[list[Candidate]]:
    """The period in equal parts: by day, or within one day by entry, or within one entry by position."""
    candidates = sorted(candidates, key=lambda candidate: candidate.quote.order)
    orders = [candidate.quote.order for candidate in candidates]
    depth = next((depth for depth in (1, 3) if len({order[:depth] for order in orders}) > 1), 4)
    groups = [list(group) for _, group in groupby(candidates, lambda each: each.quote.order[:depth])]
    count = max(1, min(count, len(groups)))
    edges = [index * len(groups) // count for index in range(count + 1)]
    return [[each for group in groups[edges[at] : edges[at + 1]] for each in group] for at in range(count)]


def _choose(slots: list[list[Candidate]], seconds: float) -> list[Candidate]:
    """Every slot gets a quote before any gets a second."""
    chosen: list[Candidate] = []
    slots = [sorted(slot, key=lambda candidate: -candidate.interest) for slot in slots if slot]
    # The slots with the most to say go first, but must leave room for the rest.
    waiting = sorted(slots, key=lambda slot: -slot[0].interest)
    for left, slot in enumerate(waiting, start=1 - len(waiting)):
        allowed = seconds + left * _SECONDS_A_SLOT + _GRACE_SECONDS
        fresh = [each for each in slot if not any(map(each.repeats, chosen))]
        shortest = min(fresh, key=lambda each: each.seconds, default=None)
        pick = next((each for each in fresh if each.seconds <= allowed), shortest)
        if pick:
            chosen.append(pick)
            seconds -= pick.seconds
    for slot in waiting * 3:
        worthy = (each for each in slot if each.interest >= _SECOND_QUOTE_SHARE * slot[0].interest)
        fitting = (each for each in worthy if each.seconds <= seconds)
        if pick := next((each for each in fitting if not any(map(each.repeats, chosen))), None):
            chosen.append(pick)
            seconds -= pick.seconds
    return chosen
