"""A small chart parser for phrases inside running text.

A pattern is made of words, `(one|other)`, `[optional]` and `<category>`. A rule's action gets the value of
each category as a keyword argument (`<name:category>` renames it, `<_:category>` drops it) and returns the
value of the whole, or None to refuse the reading. A rule without an action passes on the value of its
one category. Of two readings of the same words the earlier rule wins.
"""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple, TypeAlias, TypeVar

Action: TypeAlias = Callable[..., object]
# What starts at one token: category -> index of the token after it -> value.
Readings: TypeAlias = dict[str, dict[int, object]]
# Yields (category, end, value) for what patterns cannot spell out, such as numbers.
Lexer: TypeAlias = Callable[[Sequence[str], int], Iterable[tuple[str, int, object]]]
AnyAction = TypeVar("AnyAction", bound=Action)

TOKEN = re.compile(r"[a-zà-ɏ]+|[0-9]+|\S|\n")
_PATTERN_PIECE = re.compile(rf"<[\w:]+>|\\.|{TOKEN.pattern}")
# No phrase is longer, which keeps parsing linear in the length of the text.
MOST_TOKENS = 40


def _passed_on(**values: object) -> object:
    [value] = values.values()
    return value


class Rules:
    """The rules of one part of a grammar, in order of preference."""

    def __init__(self) -> None:
        self.entries: list[tuple[str, str, Action]] = []

    def add(self, category: str, pattern: str, action: Action = _passed_on) -> None:
        self.entries.append((category, pattern, action))

    def series(self, category: str, item: str, joint: str) -> None:
        """One item or more, as a tuple."""
        self.add(category, f"<last:{item}>", lambda last: (last,))
        self.add(category, f"<others:{category}> {joint} <last:{item}>", lambda others, last: (*others, last))

    def words(self, category: str, values: Mapping[str, object]) -> None:
        for pattern, value in values.items():
            self.add(category, pattern, lambda value=value: value)

    def reads(self, category: str, *patterns: str) -> Callable[[AnyAction], AnyAction]:
        def register(action: AnyAction) -> AnyAction:
            self.add(category, "|".join(patterns), action)
            return action

        return register


class _Rule(NamedTuple):
    rank: int
    category: str
    names: tuple[str, ...]
    action: Action


@dataclass(slots=True)
class _Node:
    after_word: dict[str, "_Node"] = field(default_factory=dict)
    after_category: dict[str, "_Node"] = field(default_factory=dict)
    complete: list[_Rule] = field(default_factory=list)


def _spell_out(pieces: Iterator[str]) -> list[tuple[str, ...]]:
    """Every sequence that the pattern allows, up to its closing bracket."""
    finished: list[tuple[str, ...]] = []
    growing: list[tuple[str, ...]] = [()]
    for piece in pieces:
        if piece in (")", "]"):
            break
        if piece == "|":
            finished, growing = finished + growing, [()]
            continue
        endings: list[tuple[str, ...]] = (
            _spell_out(pieces) if piece in ("(", "[") else [(piece.removeprefix("\\"),)]
        )
        if piece == "[":
            endings.append(())
        growing = [start + ending for start in growing for ending in endings]
    return finished + growing


class ChartParser:
    def __init__(self, parts: Iterable[Rules], lexer: Lexer) -> None:
        self._lexer = lexer
        self._root = _Node()
        entries = (entry for part in parts for entry in part.entries)
        for rank, (category, pattern, action) in enumerate(entries):
            for sequence in _spell_out(iter(_PATTERN_PIECE.findall(pattern))):
                node, names = self._path(sequence)
                node.complete.append(_Rule(rank, category, names, action))

    def _path(self, sequence: tuple[str, ...]) -> tuple[_Node, tuple[str, ...]]:
        node, names = self._root, []
        for symbol in sequence:
            edges = node.after_word
            if symbol.startswith("<"):
                name, _, category = symbol[1:-1].partition(":")
                names.append(name)
                edges, symbol = node.after_category, category or name
            if symbol not in edges:
                edges[symbol] = _Node()
            node = edges[symbol]
        return node, tuple(names)

    def parse(self, tokens: Sequence[str]) -> list[Readings]:
        """The readings that start at each token. The last token must be one that no pattern holds."""
        chart = _Chart(self._root, tokens)
        # Right to left, so that whatever can follow a rule's first symbol is already known.
        for start in reversed(range(len(tokens))):
            chart.fill(start, self._lexer(tokens, start))
        return chart.readings


class _Chart:
    def __init__(self, root: _Node, tokens: Sequence[str]) -> None:
        self.readings: list[Readings] = [{} for _ in tokens]
        self._root = root
        self._tokens = tokens
        self._start = 0
        # Matched rules whose actions have yet to run: shortest first, then by rank.
        self._agenda: list[tuple[int, int, int, _Rule, tuple[object, ...]]] = []
        self._arrival = count()

    def fill(self, start: int, lexed: Iterable[tuple[str, int, object]]) -> None:
        self._start = start
        for reading in lexed:
            self._record(*reading)
        if first := self._root.after_word.get(self._tokens[start]):
            self._follow(first, start + 1, ())
        while self._agenda:
            end, _, _, rule, values = heapq.heappop(self._agenda)
            if end not in self.readings[start].get(rule.category, ()):
                arguments = dict(zip(rule.names, values, strict=True))
                arguments.pop("_", None)
                if (value := rule.action(**arguments)) is not None:
                    self._record(rule.category, end, value)

    def _record(self, category: str, end: int, value: object) -> None:
        self.readings[self._start].setdefault(category, {})[end] = value
        if onward := self._root.after_category.get(category):
            self._follow(onward, end, (value,))

    def _follow(self, node: _Node, at: int, values: tuple[object, ...]) -> None:
        if at - self._start > MOST_TOKENS:
            return
        for rule in node.complete:
            heapq.heappush(self._agenda, (at, rule.rank, next(self._arrival), rule, values))
        if onward := node.after_word.get(self._tokens[at]):
            self._follow(onward, at + 1, values)
        if node.after_category:
            for category, readings in self.readings[at].items():
                if onward := node.after_category.get(category):
                    for end, value in readings.items():
                        self._follow(onward, end, (*values, value))
