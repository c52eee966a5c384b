"""Thousands of phrases, found in one pass. Regular expressions of this size would be slow to load and to run.

Phrases are parted by commas or lines, and the slots of a phrase by spaces:

    got/landed the/a new? job     one word from each slot; a slot with `?`, never the first, may be absent
    fed-up/gutted                 a hyphen joins words inside a slot
    argue+ with                   any form of the word
    let _ down                    a few words of any kind, within the clause
    sad $                         the end of a clause, or its start
    run < a/my                    the last word before the phrase, which is not part of it
    run > out/late                likewise, the first word after it
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from daystone.insight.noticing.locale_files import Forms
from daystone.text.language import Language
from daystone.text.tokens import Tokens, split

Meaning = TypeVar("Meaning")

_LONGEST_GAP_IN_WORDS, _LONGEST_GAP_IN_LETTERS = 3, 6


class FoundPhrase(NamedTuple, Generic[Meaning]):
    first: int
    stop: int
    meaning: Meaning

    @property
    def places(self) -> range:
        return range(self.first, self.stop)


class _Slot(NamedTuple):
    written: str
    # Every start of every choice, and whether it is a whole choice.
    starts: dict[str, bool]


class _Rule(NamedTuple, Generic[Meaning]):
    rest: tuple[_Slot, ...]
    after: frozenset[str] | None
    meaning: Meaning


class Phrasebook(Generic[Meaning]):
    def __init__(self, language: Language, ends_gaps: Iterable[str] = ()) -> None:
        self._forms: Forms = language.module("forms")
        self._longest_gap = _LONGEST_GAP_IN_WORDS if language.about.space else _LONGEST_GAP_IN_LETTERS
        self._ends_gaps = frozenset(ends_gaps)
        self._rules: dict[str, tuple[_Rule[Meaning], ...]] = {}

    def add(self, phrases: str, meaning: Meaning) -> None:
        """Of two phrases that match the same words, the one added first wins."""
        for phrase in re.split("[,\n]", phrases):
            phrase, _, before = phrase.partition(" < ")
            if slots := phrase.replace("> ", ">").split():
                after = frozenset(chain.from_iterable(self._choices(before))) if before else None
                rule = _Rule(tuple(map(self._slot, slots[1:])), after, meaning)
                for words in self._choices(slots[0]):
                    self._file(words, rule)

    def add_words(self, words: Sequence[str], meaning: Meaning) -> None:
        """Tokens as they are, with no notation."""
        self._file(words, _Rule((), None, meaning))

    def matches(self, tokens: Tokens) -> Iterator[FoundPhrase[Meaning]]:
        """The longest at each place."""
        for at, word in enumerate(tokens.words):
            if word in self._rules and (found := self.longest_at(tokens, at)):
                yield found

    def longest_at(self, tokens: Tokens, first: int) -> FoundPhrase[Meaning] | None:
        best: FoundPhrase[Meaning] | None = None
        head, at = tokens.word(first), first + 1
        while (rules := self._rules.get(head)) is not None:
            for rest, after, meaning in rules:
                if after is None or ("$" if tokens.is_pause(first - 1) else tokens.word(first - 1)) in after:
                    stop = self._end(tokens, at, rest) if rest else at
                    if stop > (best.stop if best else 0) and tokens.is_whole(first, stop):
                        best = FoundPhrase(first, stop, meaning)
            head, at = f"{head} {tokens.word(at)}", at + 1
        return best

    def _end(self, tokens: Tokens, at: int, slots: tuple[_Slot, ...]) -> int:
        """Zero if the slots do not match."""
        if not slots:
            return at
        (written, starts), rest = slots[0], slots[1:]
        if written == "_":
            return self._end_after_gap(tokens, at, rest)
        best = self._end(tokens, at, rest) if written.endswith("?") else 0
        if "$" in starts and tokens.is_pause(at):
            return at
        words, stop = tokens.word(at), at + 1
        while (is_choice := starts.get(words)) is not None:
            if is_choice:
                best = max(best, at if written.startswith(">") else self._end(tokens, stop, rest))
            words, stop = f"{words} {tokens.word(stop)}", stop + 1
        return best

    def _end_after_gap(self, tokens: Tokens, at: int, rest: tuple[_Slot, ...]) -> int:
        for resume in range(at, at + self._longest_gap + 1):
            if stop := self._end(tokens, resume, rest):
                return stop
            if tokens.is_pause(resume) or tokens.words[resume] in self._ends_gaps:
                break
        return 0

    def _file(self, words: Sequence[str], rule: _Rule[Meaning]) -> None:
        for length in range(1, len(words)):
            self._rules.setdefault(" ".join(words[:length]), ())
        if head := " ".join(words):
            self._rules[head] = (*self._rules.get(head, ()), rule)

    def _slot(self, written: str) -> _Slot:
        starts: dict[str, bool] = {}
        for words in self._choices(written.strip(">?")):
            for length in range(1, len(words)):
                starts.setdefault(" ".join(words[:length]), False)
            starts[" ".join(words)] = True
        return _Slot(written, starts)

    def _choices(self, slot: str) -> Iterator[Sequence[str]]:
        for choice in slot.strip().split("/"):
            for form in self._forms.inflected(choice[:-1]) if choice.endswith("+") else (choice,):
                if form.isascii() and form.replace("-", "").replace("'", "").isalpha():
                    yield form.split("-")
                elif form != "_":
                    yield split(form)


def scan(tokens: Tokens, books: Sequence[Phrasebook[Meaning]]) -> list[FoundPhrase[Meaning]]:
    """The longest phrase at each place, from left to right, with no overlaps."""
    candidates = [found for book in books for found in book.matches(tokens)]
    chosen: list[FoundPhrase[Meaning]] = []
    for found in sorted(candidates, key=lambda found: (found.first, -found.stop)):
        if not chosen or found.first >= chosen[-1].stop:
            chosen.append(found)
    return chosen
