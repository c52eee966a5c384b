"""How well each stretch of an entry would serve in a recap."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from daystone.diary.entry import Entry, Quote
from daystone.text.folding import fold
from daystone.text.sentences import sentences
from daystone.text.words import Word, words_of

# Each quote is announced with its day.
LABEL_SECONDS = 1.5

_LONGEST_QUOTE_SECONDS = 17
_LONGEST_RUN_SECONDS = 13
_SHORTEST_QUOTE_SECONDS = 2.5
# An entry up to this long tells of one thing, and its opening says what.
_ONE_SUBJECT_SECONDS = 60
_REPEAT_OVERLAP = 0.5
_STOPS = '.!?。！？\n"”’)）'


@dataclass(frozen=True)
class Candidate:
    quote: Quote
    seconds: float
    stems: frozenset[str]
    interest: float

    def repeats(self, other: "Candidate") -> bool:
        shared = len(self.stems & other.stems)
        says_the_same = shared > max(1, _REPEAT_OVERLAP * min(len(self.stems), len(other.stems)))
        return says_the_same or self.quote.overlaps(other.quote) or self.quote.text == other.quote.text


def weigh(entries: Sequence[Entry], usage: Counter[str], counted: int) -> list[Candidate]:
    """`usage` says in how many of `counted` ordinary entries each word occurs."""
    spans_of = {entry.seq: sentences(entry.text, _LONGEST_QUOTE_SECONDS) for entry in entries}
    words = {it.seq: [words_of(fold(it.text[slice(*span)])) for span in spans_of[it.seq]] for it in entries}
    recurring = Counter(stem for each in chain(*words.values()) for stem in _content(each))

    def worth(said: list[Word], seconds: float) -> float:
        """Words that are seldom used, above all if they recur now, and words of feeling and event."""
        content = _content(said)
        rarity = {it: math.log((counted + 1) / (usage[it] + 1)) / math.log(counted + 2) for it in content}
        news = sum(each**2 * (1 + 0.3 * math.log(recurring[stem])) for stem, each in rarity.items())
        notable = sum(stem in word.language.thesaurus.notable for stem, word in content.items())
        routine = sum(stem in word.language.thesaurus.routine for stem, word in content.items())
        return (0.1 + news + 2 * min(notable, 2)) / (seconds + 6) / (1 + 0.4 * routine)

    candidates = []
    for entry in entries:
        spans, parts, whole = spans_of[entry.seq], words[entry.seq], Quote.whole(entry)
        everything = list(chain(*parts))
        as_a_whole = worth(everything, whole.seconds) if whole.seconds <= _ONE_SUBJECT_SECONDS else None
        # Not so when every entry opens the same way, as with the weather.
        sets_the_scene = any(usage[stem] * 10 <= counted for part in parts[:1] for stem in _content(part))
        for first, last in _runs(entry, spans):
            quote = Quote(entry, spans[first][0], spans[last][1])
            said = list(chain(*parts[first : last + 1]))
            interest = worth(said, quote.seconds)
            if as_a_whole is not None:
                interest = (interest + as_a_whole) / 2 * (1.5 if first == 0 and sets_the_scene else 1)
            if len(spans) > last - first + 1:
                interest *= _sense_alone(quote, said, opens=first == 0)
            seconds = quote.seconds + LABEL_SECONDS
            candidates.append(Candidate(quote, seconds, frozenset(_content(said)), interest))
    return candidates


def _content(words: list[Word]) -> dict[str, Word]:
    return {word.stem: word for word in words if not word.is_stop and not word.text.isdigit()}


def _runs(entry: Entry, spans: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Each sentence, and each run of two or three short ones."""
    for first in range(len(spans)):
        for last in range(first, min(first + 3, len(spans))):
            if first == last or Quote(entry, spans[first][0], spans[last][1]).seconds <= _LONGEST_RUN_SECONDS:
                yield first, last


def _sense_alone(quote: Quote, words: list[Word], opens: bool) -> float:
    """Up to 1: how much sense a part of an entry makes to someone who has not heard the rest."""
    text, sense = quote.entry.text, 1.0
    if not opens:
        is_after_stop = text[max(0, quote.start - 4) : quote.start].rstrip(" ")[-1:] in _STOPS
        if not is_after_stop or (quote.text[0].islower() and text[0].isupper()):
            sense *= 0.2
        if words and words[0].language.grammar.continuations.match(fold(quote.text)):
            sense *= 0.5
        pointing = [at for at, word in enumerate(words) if word.text in word.language.grammar.referring]
        sense *= 0.5 if pointing and pointing[0] < 3 else 0.85 if pointing else 1
    if quote.stop < len(text) and not any(mark in _STOPS for mark in text[quote.stop - 1 : quote.stop + 2]):
        sense *= 0.6
    if quote.seconds < _SHORTEST_QUOTE_SECONDS or quote.text.rstrip(".。").endswith((")", "）")):
        sense *= 0.25
    return sense
