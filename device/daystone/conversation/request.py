"""What a skill is given, and the short ways in which it answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from time import monotonic
from typing import Any, Protocol

from daystone.backup.targets import Targets
from daystone.base.cancellation import never
from daystone.base.days import Days
from daystone.base.moment import Moment
from daystone.base.preferences import Preferences
from daystone.conversation.reply import Asking, Line, Lines, Reply
from daystone.conversation.skill import Intent, Route, Skill
from daystone.diary.entry import Entry, Scope, Utterance
from daystone.diary.facts.store import Fact
from daystone.hardware.clock import Clock
from daystone.reminders.store import Reminder
from daystone.search.question import Question
from daystone.search.retelling import Reteller
from daystone.text.as_written import span_of
from daystone.text.language import Language
from daystone.whole_diary import Diary

# With no conversation to go by, "that" can only mean something from the last few minutes.
JUST_NOW = timedelta(minutes=10)
REMEMBERED_TURNS = 10
# After this long, "that" and "yesterday" no longer mean what they did.
REMEMBERED_FOR = timedelta(hours=1)


class SessionParts(Protocol):
    """What a skill may use of the session, besides its diary."""

    preferences: Preferences
    clock: Clock
    targets: Targets


@dataclass(frozen=True)
class Exchange:
    said: Utterance
    skill: Skill
    reply: Reply
    # By a clock that nobody can set.
    at: float
    # The scribe's count when the reply was made.
    withdrawals: int = 0


def recent(history: Iterable[Exchange]) -> list[Exchange]:
    return [it for it in history if monotonic() - it.at <= REMEMBERED_FOR.total_seconds()]


@dataclass(frozen=True)
class Request:
    said: Utterance
    question: Question
    diary: Diary
    reteller: Reteller
    session: SessionParts
    # The latest first.
    history: Sequence[Exchange]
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

    def line(self, name: str, /, **values: object) -> Line:
        own = self.language.hosting.replies.get(name) if self.guest else None
        text = own.format(**values) if own else self.language.say(name, **values)
        text = text.replace(",:", ":").replace(",.", ".").replace(",,", ",")
        return Line(text[:1].upper() + text[1:], self.language.code)

    def reply(self, intent: Intent, lines: Iterable[Line], **details: Any) -> Reply:
        return Reply(intent, self.language.code, Lines(lines), **details)

    def acknowledge(self, name: str, /, **values: object) -> Reply:
        return self.reply("command", [self.line(name, **values)])

    def done(self, lines: Iterable[Line], undo: Callable[[], object], **details: Any) -> Reply:
        """A change that "undo" takes back."""

        def take_back(request: Request) -> Reply:
            undo()
            return request.acknowledge("undone")

        return self.reply("command", lines, undo=take_back, **details)

    def on_day(self, day: date) -> str:
        return self.language.dates.on_day(day, self.today)

    def in_period(self, days: Days) -> str:
        return self.language.dates.in_period(days, self.today)

    def amount(self, number: int, unit: str) -> str:
        counted = self.language.replies.get(f"one-{unit}" if number == 1 else f"many-{unit}")
        return counted.format(number=number) if counted else self.language.dates.amount(number, unit)

    def is_just_now(self, moment: Moment) -> bool:
        return timedelta() <= self.said.moment.time - moment.time <= JUST_NOW

    @property
    def follows_unfiled_take(self) -> bool:
        return any(map(self.diary.unfiled.includes, self.said.follows[:1]))

    def last_exchange(self) -> Exchange | None:
        """The one that these words may answer. A turn in which nothing was taken in does not count."""
        return next((it for it in self.history if it.reply.intent != "nothing"), None)

    def asked(self) -> Asking | None:
        for passed, exchange in enumerate(it for it in self.history if it.reply.intent != "nothing"):
            if asking := exchange.reply.awaits:
                return asking if not passed or asking.outlasts_commands else None
            if exchange.reply.intent != "command" or exchange.skill.name in ("stop", "no"):
                break
        return None

    def subject(self) -> Reply | None:
        """The latest reply that was about something, which is what a follow-up follows."""
        return next((it.reply for it in self.history if it.reply.is_about_something), None)

    def note_source(self, reply: Reply, earlier: Sequence[str] = ()) -> None:
        """Record that what a command made, or dealt with, came from these words and from earlier ones."""
        for thing in (reply.fact, reply.reminder, reply.kept):
            if thing:
                self.diary.sources.link(thing.id, [*earlier, self.said.id])

    def that_fact(self) -> Fact | None:
        """The one that the last reply was about, unless it has since been hidden or erased."""
        last = self.last_exchange()
        return self.diary.facts.by_id(last.reply.fact.id) if last and last.reply.fact else None

    def that_reminder(self) -> Reminder | None:
        last = self.last_exchange()
        spoken_of = last.reply.reminder if last else None
        return self.diary.reminders.by_id(spoken_of.id, self.now) if spoken_of else None

    def that_utterance(self) -> str | None:
        """The id of the latest words before these. Commands such as "stop" may have come between."""
        if self.history:
            return next((it.said.id for it in self.history if not it.skill.is_control), None)
        diary = self.diary
        turns = [
            it.said
            for it in diary.turns.latest(5)
            if it.said.id != self.said.id
            and (it.intent != "command" or diary.sources.made_from([it.said.id]))
        ]
        spoken: list[Utterance | Entry] = [
            *turns[:1],
            *filter(None, [diary.entries.last_added(Scope.on_screen())]),
        ]
        latest = max(spoken, key=lambda it: it.moment.instant, default=None)
        return latest.id if latest and self.is_just_now(latest.moment) else None

    def that_entry(self) -> Entry | None:
        """The one entry that "that" can mean, as it is now. None if there could be any doubt."""
        anything = Scope.on_screen()
        if self.follows_unfiled_take:
            return None
        if (subject := self.subject()) is None:
            latest, turns = self.diary.entries.last_added(anything), self.diary.turns.latest(2)
            if latest is None or not self.is_just_now(latest.moment):
                return None
            asked_since = any(
                turn.said.id != self.said.id and turn.said.moment.instant > latest.moment.instant
                for turn in turns
            )
            return None if asked_since else latest
        entries = [subject.kept] if subject.kept else subject.sources
        return self.diary.entries.by_id(entries[0].id, anything) if len(entries) == 1 else None
