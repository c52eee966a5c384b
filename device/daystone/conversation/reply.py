"""What Daystone answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, TypeAlias

from daystone.base.days import Days
from daystone.conversation.skill import Intent
from daystone.diary.entry import Entry, Quote
from daystone.diary.facts.store import Fact
from daystone.reminders.store import Reminder
from daystone.search.question import Question
from daystone.text.language import languages

if TYPE_CHECKING:
    from daystone.conversation.request import Request

Respond: TypeAlias = Callable[["Request"], "Reply"]
# None means that the words were not meant so after all.
Attempt: TypeAlias = Callable[["Request"], "Reply | None"]


@dataclass(frozen=True)
class Asking:
    """A question that Daystone has put, and what the next turn's answer does."""

    if_yes: Respond | None = None
    if_no: Respond | None = None
    # For an answer in the owner's own words. It has the turn before any skill does.
    hears: Attempt | None = None
    # The memories that it offers.
    about: Sequence[Entry] = ()
    # An answer that is to be kept takes a press, so that no pause cuts it short.
    needs_press: bool = False
    # "Speak up" or "say that again" does not close it.
    outlasts_commands: bool = False


@dataclass(frozen=True)
class Line:
    text: str
    language: str
    # Only for a line that follows a reply: its question stands once it has been reached.
    asking: Asking | None = None
    # What `delivery.confirm` does once the whole reply has reached the listener.
    once_heard: Callable[[], None] | None = None
    tells_reminder: bool = False


class Lines:
    """Lines that are made as they are needed, and can be gone through again."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._coming = iter(lines)
        self.made: list[Line] = []

    def __iter__(self) -> Iterator[Line]:
        for index in count():
            if index == len(self.made):
                if (line := next(self._coming, None)) is None:
                    return
                self.made.append(line)
            yield self.made[index]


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
    # What "that" is, after a reply about one of these.
    reminder: Reminder | None = None
    fact: Fact | None = None
    # What "undo" does, and "and last year?".
    undo: Respond | None = None
    at_another_time: Attempt | None = None
    asking: Asking | None = None
    # What Daystone adds of its own accord. The lines that are given out end with them.
    asides: Lines | None = None
    locks: bool = False

    @property
    def awaits(self) -> Asking | None:
        """The question that it has ended in, so far."""
        added = self.asides.made if self.asides else []
        return self.asking or (added[-1].asking if added else None)

    @property
    def is_about_something(self) -> bool:
        """So that "that" cannot reach past it, to an entry before."""
        things = (
            self.quotes,
            self.kept,
            self.deleted,
            self.reminder,
            self.fact,
            self.asking and self.asking.hears,
        )
        return self.intent not in ("command", "nothing") or any(things)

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
    is_guests: bool = False
    # The words were not kept, and were not plainly a request either. They must not expire unseen.
    may_be_entry: bool = False
