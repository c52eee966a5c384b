"""What a skill is given, and the short ways in which it answers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from daystone.backup.targets import Targets
from daystone.hardware.clock import Clock
from daystone.language.language import Language
from daystone.language.when import Days
from daystone.memory.diary import Diary
from daystone.memory.entry import Entry, Scope, Utterance
from daystone.memory.question import Question
from daystone.memory.retelling import Reteller
from daystone.moment import Moment
from daystone.preferences import Preferences
from daystone.skills.reply import Intent, Line, Lines, Reply

# With no conversation to go by, "that" can only mean something from the last few minutes.
JUST_NOW = timedelta(minutes=10)


@dataclass(frozen=True)
class Box:
    """What a skill may change about the device."""

    preferences: Preferences
    clock: Clock
    targets: Targets


@dataclass(frozen=True)
class Exchange:
    said: Utterance
    route: str
    reply: Reply
    # By a clock that nobody can set.
    at: float


@dataclass(frozen=True)
class Request:
    said: Utterance
    question: Question
    diary: Diary
    reteller: Reteller
    box: Box
    # The latest first.
    history: Sequence[Exchange]
    cancelled: Callable[[], bool]

    @property
    def language(self) -> Language:
        return self.question.language

    @property
    def today(self) -> date:
        return self.said.moment.diary_day

    @property
    def scope(self) -> Scope:
        return Scope.spoken(self.said.moment)

    def line(self, name: str, **values: object) -> Line:
        text = self.language.say(name, **values).replace(",:", ":").replace(",.", ".")
        return Line(text[:1].upper() + text[1:], self.language.code)

    def reply(self, intent: Intent, lines: Iterable[Line], **details: Any) -> Reply:
        return Reply(intent, self.language.code, Lines(lines), **details)

    def acknowledge(self, name: str, **values: object) -> Reply:
        return self.reply("command", [self.line(name, **values)])

    def on_day(self, day: date) -> str:
        return self.language.dates.on_day(day, self.today)

    def in_period(self, days: Days) -> str:
        return self.language.dates.in_period(days, self.today)

    def amount(self, number: int, unit: str) -> str:
        return self.language.dates.amount(number, unit)

    def is_just_now(self, moment: Moment) -> bool:
        return timedelta() <= self.said.moment.time - moment.time <= JUST_NOW

    @property
    def follows_unfiled_take(self) -> bool:
        return any(map(self.diary.secrecy.is_unfiled, self.said.follows[:1]))

    def subject(self) -> Reply | None:
        """The latest reply that was about the diary, which is what a follow-up follows."""
        replies = (exchange.reply for exchange in self.history)
        return next(
            (
                it
                for it in replies
                if it.intent not in ("command", "nothing") or it.quotes or it.kept or it.deleted
            ),
            None,
        )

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
