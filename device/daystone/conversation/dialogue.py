"""What a skill is given and what it answers. They are together because a reply may wait for a request."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from itertools import chain
from time import monotonic
from typing import Any, Protocol, TypeAlias

from daystone.backup.targets import Targets
from daystone.base.cancellation import never
from daystone.base.days import Days
from daystone.base.preferences import Preferences
from daystone.conversation.lines import Line, Lines
from daystone.conversation.skill import Intent, Route, Skill
from daystone.diary.entry import Entry, Quote, Scope, Utterance
from daystone.diary.facts.store import Fact
from daystone.hardware.clock import Clock
from daystone.reminders.store import Reminder
from daystone.search.question import Question
from daystone.search.retelling import Reteller
from daystone.text.as_written import span_of
from daystone.text.language import Language, languages
from daystone.whole_diary import Diary

# With no conversation to go by, "that" can only mean something from the last few minutes.
JUST_NOW = timedelta(minutes=10)
REMEMBERED_TURNS = 10
# After this long, "that" and "yesterday" no longer mean what they did.
REMEMBERED_FOR = timedelta(hours=1)


Quotes: TypeAlias = Sequence[Quote]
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
    # An answer that is to be saved takes a press, so that no pause cuts it short.
    needs_press: bool = False
    # "Speak up" or "say that again" does not close it.
    outlasts_commands: bool = False


@dataclass(frozen=True)
class Offering(Line):
    """A line that follows a reply, and asks something. Its question stands once it has been reached."""

    asking: Asking = Asking()


@dataclass(frozen=True)
class DialogueState:
    """What the dialogue remembers of a reply, for the turns that follow it."""

    # What was asked, the days that were told of, and the matches and sentences not yet told.
    question: Question | None = None
    told_days: Days | None = None
    others: Quotes | None = None
    unread: Quotes | None = None
    # What "that" is, after a reply about one of these.
    deleted: Entry | None = None
    reminder: Reminder | None = None
    fact: Fact | None = None
    # What "undo" does, and "and last year?".
    undo: Respond | None = None
    at_another_time: Attempt | None = None
    asking: Asking | None = None
    # What Daystone added of its own accord. The lines that are given out end with them.
    asides: Lines | None = None


@dataclass(frozen=True)
class Reply:
    """What is said."""

    intent: Intent
    language: str
    lines: Lines
    # What it rests on, in the order spoken.
    quotes: Quotes = ()
    # The days that the words named.
    days: Days | None = None
    # The entry that this turn saved or restored.
    saved: Entry | None = None
    # The entry whose recording follows the lines.
    recording: Entry | None = None
    locks: bool = False
    state: DialogueState = DialogueState()

    def followed_by(self, lines: Iterable[Line]) -> "Reply":
        return replace(self, lines=Lines(chain(self.lines, lines)))

    def remembering(self, **changes: Any) -> "Reply":
        return replace(self, state=replace(self.state, **changes))

    @property
    def awaits(self) -> Asking | None:
        """The question that it has ended in, so far."""
        last = self.state.asides.made[-1:] if self.state.asides else []
        return self.state.asking or next((it.asking for it in last if isinstance(it, Offering)), None)

    @property
    def is_about_something(self) -> bool:
        """So that "that" cannot reach past it, to an entry before."""
        state = self.state
        things = (self.quotes, self.saved, state.deleted, state.reminder, state.fact)
        is_listening = bool(state.asking and state.asking.hears)
        return self.intent not in ("command", "nothing") or any(things) or is_listening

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
    # The words were not saved, and were not plainly a request either. They must not expire unseen.
    may_be_entry: bool = False


class SessionParts(Protocol):
    """What a skill may use of the session, besides its diary."""

    preferences: Preferences
    clock: Clock
    targets: Targets


@dataclass(frozen=True)
class PastTurn:
    said: Utterance
    skill: Skill
    reply: Reply
    # By a clock that nobody can set.
    at: float
    # The scribe's count when the reply was made.
    withdrawals: int = 0


def recent(history: Iterable[PastTurn]) -> list[PastTurn]:
    return [it for it in history if monotonic() - it.at <= REMEMBERED_FOR.total_seconds()]


@dataclass(frozen=True)
class Request:
    said: Utterance
    question: Question
    diary: Diary
    reteller: Reteller
    session: SessionParts
    # The latest first.
    history: Sequence[PastTurn]
    cancelled: Callable[[], bool]
    # All that the words could be, the likeliest first.
    routes: Sequence[Route]
    # The one that has them now, and the folded words that its wording picked out.
    skill: Skill
    slots: Mapping[str, str]
    # The audience of a guest. None for the owner.
    guest: str | None = None

    @classmethod
    def of(
        cls, said: Utterance, routes: Sequence[Route], diary: Diary, reteller: Reteller, session: SessionParts
    ) -> "Request":
        """Along the likeliest route, with no conversation before it."""
        first = routes[0]
        return cls(
            said, first.question, diary, reteller, session, (), never, routes, first.skill, first.slots
        )

    @property
    def language(self) -> Language:
        return self.question.language

    @property
    def today(self) -> date:
        return self.said.moment.diary_day

    @property
    def scope(self) -> Scope:
        return Scope.shared_with(self.guest or "owner", self.said.moment)

    @property
    def now(self) -> datetime:
        return self.said.moment.time.astimezone(self.session.clock.zone)

    def along(self, route: Route) -> "Request":
        return replace(self, question=route.question, skill=route.skill, slots=route.slots)

    def written(self, slot: str, to_end: bool = False) -> str:
        """A slot's words as they were said; with `to_end`, and all that follows them."""
        folded, text = self.slots.get(slot, ""), self.said.text
        span = span_of(folded, text)
        return text[span[0] : None if to_end else span[1]].strip() if span else folded

    def parse(self, words: str) -> Question:
        return Question.parse(words, self.language, self.today)

    def as_they_are(self, entries: Iterable[Entry]) -> list[Entry]:
        """Read again, without any that have been hidden or deleted since."""
        return self.diary.entries.by_seq([entry.seq for entry in entries], self.scope)

    def line(self, name: str, /, **values: object) -> Line:
        own = self.language.stand_in.replies.get(name) if self.guest else None
        text = own.format(**values) if own else self.language.say(name, **values)
        text = text.replace(",:", ":").replace(",.", ".").replace(",,", ",")
        return Line(text[:1].upper() + text[1:], self.language.code)

    def reply(self, intent: Intent, lines: Iterable[Line], quotes: Quotes = (), **details: Any) -> Reply:
        """The details are its `days`, what it `saved`, and the fields of its dialogue state."""
        days, saved = details.pop("days", None), details.pop("saved", None)
        state = DialogueState(**details)
        return Reply(intent, self.language.code, Lines(lines), quotes, days, saved, state=state)

    def answer(self, lines: Iterable[Line], quotes: Quotes = (), **details: Any) -> Reply:
        """To a question."""
        return self.reply("question", lines, quotes, **details)

    def answer_with(self, name: str, /, **values: object) -> Reply:
        """An answer of one line."""
        return self.answer([self.line(name, **values)])

    def respond(self, lines: Iterable[Line], quotes: Quotes = (), **details: Any) -> Reply:
        """To a command."""
        return self.reply("command", lines, quotes, **details)

    def offer(self, name: str, asking: Asking, once_heard: Callable[[], None], **values: object) -> Offering:
        return Offering(self.line(name, **values).text, self.language.code, once_heard, asking=asking)

    def acknowledge(self, name: str, /, **values: object) -> Reply:
        return self.respond([self.line(name, **values)])

    def done(self, lines: Iterable[Line], undo: Callable[[], object], **details: Any) -> Reply:
        """A change that "undo" takes back."""

        def take_back(request: Request) -> Reply:
            undo()
            return request.acknowledge("undone")

        return self.respond(lines, undo=take_back, **details)

    def on_day(self, day: date) -> str:
        return self.language.dates.on_day(day, self.today)

    def in_period(self, days: Days) -> str:
        return self.language.dates.in_period(days, self.today)

    def amount(self, number: int, unit: str) -> str:
        counted = self.language.replies.get(f"one-{unit}" if number == 1 else f"many-{unit}")
        return counted.format(number=number) if counted else self.language.dates.amount(number, unit)

    def last_turn(self) -> PastTurn | None:
        """The one that these words may answer. A turn in which nothing was taken in does not count."""
        return next((it for it in self.history if it.reply.intent != "nothing"), None)

    def asked(self) -> Asking | None:
        for passed, past in enumerate(it for it in self.history if it.reply.intent != "nothing"):
            if asking := past.reply.awaits:
                return asking if not passed or asking.outlasts_commands else None
            if past.reply.intent != "command" or past.skill.name in ("stop", "no"):
                break
        return None

    def subject(self) -> Reply | None:
        """The latest reply that was about something, which is what a follow-up follows."""
        return next((it.reply for it in self.history if it.reply.is_about_something), None)

    def link_source(self, reply: Reply, earlier: Sequence[str] = ()) -> None:
        """Record that what a command made, or dealt with, came from these words and from earlier ones."""
        for thing in (reply.state.fact, reply.state.reminder, reply.saved):
            if thing:
                self.diary.sources.link(thing.id, [*earlier, self.said.id])
