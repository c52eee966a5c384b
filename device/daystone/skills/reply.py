"""What Daystone answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Literal, TypeAlias

from daystone.language import languages
from daystone.language.when import Days
from daystone.memory.entry import Entry, Quote
from daystone.memory.question import Question

if TYPE_CHECKING:
    from daystone.skills.request import Request

Intent: TypeAlias = Literal["entry", "question", "recap", "command", "nothing"]


@dataclass(frozen=True)
class Line:
    text: str
    language: str


class Lines:
    """Lines that are made as they are needed, and can be gone through again."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._coming = iter(lines)
        self._made: list[Line] = []

    def __iter__(self) -> Iterator[Line]:
        for index in count():
            if index == len(self._made):
                if (line := next(self._coming, None)) is None:
                    return
                self._made.append(line)
            yield self._made[index]


@dataclass(frozen=True)
class Reply:
    intent: Intent
    language: str
    lines: Lines
    # What the reply rests on, in the order spoken.
    quotes: Sequence[Quote] = ()
    # The days that the words named.
    days: Days | None = None
    # The entry that this turn made or restored.
    kept: Entry | None = None
    # The entry whose recording follows the lines.
    recording: Entry | None = None
    # For follow-ups: what was asked, the days that were told of, and the matches not yet told.
    question: Question | None = None
    told_days: Days | None = None
    others: Sequence[Quote] | None = None
    unread: Sequence[Quote] | None = None
    deleted: Entry | None = None
    # The reply ends in a question, and this is what a "yes" does.
    if_yes: "Callable[[Request], Reply] | None" = None
    locks: bool = False

    @property
    def sources(self) -> list[Entry]:
        return list({quote.entry.seq: quote.entry for quote in self.quotes}.values())

    @property
    def text(self) -> str:
        """Waits for every line."""
        return languages()[self.language].about.space.join(line.text for line in self.lines)


@dataclass(frozen=True)
class Turn:
    # The id of what was said.
    id: str
    heard: str
    reply: Reply
