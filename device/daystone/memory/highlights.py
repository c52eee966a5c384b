"""Choosing what to read out from more than can be read: what stands out, spread over the whole period."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import TypeVar

from daystone.language.script import fold
from daystone.language.sentences import sentences
from daystone.language.when import Days
from daystone.language.words import words_of
from daystone.memory.entries import Entries
from daystone.memory.entry import Entry, Quote, Scope
from daystone.memory.keywords import KeywordIndex

Item = TypeVar("Item")

# Each quote is announced with its day or hour.
LABEL_SECONDS = 1.5

_MOST_ENTRIES_READ = 160
_MOST_CHARACTERS_READ = 120_000
_BACKGROUND_ENTRIES = 200
_SECONDS_A_SLOT = 8.5
_LONGEST_QUOTE_SECONDS = 16
_REPEAT_OVERLAP = 0.5


@dataclass(frozen=True)
class _Candidate:
    quote: Quote
    seconds: float
    stems: frozenset[str]
    interest: float

    def repeats(self, other: "_Candidate") -> bool:
        shared = len(self.stems & other.stems) / max(1, min(len(self.stems), len(other.stems)))
        return (
            self.quote.overlaps(other.quote)
            or self.quote.text == other.quote.text
            or (shared > _REPEAT_OVERLAP and len(self.stems & other.stems) > 1)
        )


class Highlights:
    def __init__(self, entries: Entries, keywords: KeywordIndex) -> None:
        self._entries = entries
        self._keywords = keywords

    def of_period(self, days: Days, scope: Scope, seconds: float) -> list[Quote]:
        by_day = [
            [seq for seq, _ in group]
            for _, group in groupby(self._entries.outline(days, scope), lambda row: row[1])
        ]
        sampled_days = evenly(by_day, _MOST_ENTRIES_READ)
        each = _MOST_ENTRIES_READ // max(1, len(sampled_days))
        entries = self._entries.by_seq([seq for day in sampled_days for seq in evenly(day, each)], scope)
        return self.of_entries(entries, scope, seconds)

    def of_entries(self, entries: Sequence[Entry], scope: Scope, seconds: float) -> list[Quote]:
        """In order, and within `seconds` of speech."""
        length = sum(len(entry.text) for entry in entries)
        entries = evenly(entries, math.ceil(len(entries) * _MOST_CHARACTERS_READ / max(1, length)))
        wholes = list({entry.text: Quote.whole(entry) for entry in reversed(entries)}.values())[::-1]
        if sum(quote.seconds + LABEL_SECONDS for quote in wholes) <= seconds:
            return wholes
        usage, counted = self._keywords.usage(entries[-1].day.toordinal(), _BACKGROUND_ENTRIES, scope)
        candidates = [_weighed(quote, usage, counted) for entry in entries for quote in _quotable(entry)]
        chosen = _choose(_slots(candidates, round(seconds / _SECONDS_A_SLOT)), seconds)
        return sorted((candidate.quote for candidate in chosen), key=lambda quote: quote.order)


def evenly(items: Sequence[Item], count: int) -> list[Item]:
    if len(items) <= count:
        return list(items)
    return [items[(2 * index + 1) * len(items) // (2 * count)] for index in range(count)]


def _quotable(entry: Entry) -> list[Quote]:
    """Each sentence, and each run of two or three short ones."""
    spans = sentences(entry.text, _LONGEST_QUOTE_SECONDS)
    quotes = [Quote(entry, *span) for span in spans]
    runs = (
        Quote(entry, spans[at][0], spans[at + more][1]) for more in (1, 2) for at in range(len(spans) - more)
    )
    return quotes + [run for run in runs if run.seconds <= _LONGEST_QUOTE_SECONDS * 0.75]


def _weighed(quote: Quote, usage: Counter[str], counted: int) -> _Candidate:
    """Interest comes from words that this diary seldom uses, and from words of feeling and event."""
    words = words_of(fold(quote.text))
    content = {word.stem: word for word in words if not word.is_stop and not word.text.isdigit()}
    seconds = quote.seconds
    rarity = sum(math.log((counted + 1) / (usage[stem] + 1)) / math.log(counted + 2) for stem in content)
    notable = sum(stem in word.language.thesaurus.notable for stem, word in content.items())
    routine = sum(stem in word.language.thesaurus.routine for stem, word in content.items())
    interest = (0.1 + rarity + 2.5 * min(notable, 2)) / (seconds + 5) / (1 + 0.4 * routine)
    before = quote.entry.text[: quote.start].rstrip(" ")[-1:]
    if before and any(word.text in word.language.grammar.referring for word in words[:3]):
        interest *= 0.6  # "He was furious" means little without the sentence before.
    if _is_cut(before) or (
        quote.stop < len(quote.entry.text) and _is_cut(quote.entry.text[quote.stop - 1 : quote.stop + 1])
    ):
        interest *= 0.6
    return _Candidate(quote, seconds + LABEL_SECONDS, frozenset(content), interest)


def _is_cut(edge: str) -> bool:
    return bool(edge) and not any(mark in edge for mark in '.!?。！？\n"”’')


def _slots(candidates: list[_Candidate], count: int) -> list[list[_Candidate]]:
    """The period in equal parts: by day, or within one day by entry, or within one entry by position."""
    candidates = sorted(candidates, key=lambda candidate: candidate.quote.order)
    for depth in (1, 3, 4):
        groups = [list(group) for _, group in groupby(candidates, partial(_position, depth))]
        if len(groups) > 1:
            break
    count = max(1, min(count, len(groups)))
    edges = [index * len(groups) // count for index in range(count + 1)]
    return [[each for group in groups[edges[at] : edges[at + 1]] for each in group] for at in range(count)]


def _position(depth: int, candidate: _Candidate) -> tuple[object, ...]:
    return candidate.quote.order[:depth]


def _choose(slots: list[list[_Candidate]], seconds: float) -> list[_Candidate]:
    """Every slot gets a quote before any gets a second."""
    chosen: list[_Candidate] = []
    slots = [sorted(slot, key=lambda candidate: -candidate.interest) for slot in slots if slot]
    # The slots with the most to say go first, but must leave room for the rest.
    waiting = sorted(slots, key=lambda slot: -slot[0].interest)
    for left, slot in enumerate(waiting, start=1 - len(waiting)):
        allowed = seconds + left * _SECONDS_A_SLOT * 0.75
        fresh = [each for each in slot if not any(map(each.repeats, chosen))]
        shortest = min(fresh, key=lambda each: each.seconds, default=None)
        pick = next((each for each in fresh if each.seconds <= allowed), shortest)
        if pick and (pick.seconds <= seconds or not chosen):
            chosen.append(pick)
            seconds -= pick.seconds
    for _ in range(3):
        for slot in waiting:
            if pick := next(
                (each for each in slot if each.seconds <= seconds and not any(map(each.repeats, chosen))),
                None,
            ):
                chosen.append(pick)
                seconds -= pick.seconds
    return chosen
