"""What a language's folder must hold for reminders: the shapes of when/reminders.toml and when/future."""

from datetime import date, time
from typing import Protocol

from msgspec import Struct

from daystone.text.language import Language
from daystone.text.locale_files import Patterns
from daystone.when.future.schedule import Lunar
from daystone.when.future.search import DueSearch


class ReminderWords(Struct, forbid_unknown_fields=True):
    """when/reminders.toml, which the English one explains."""

    cues: list[str]
    requests: dict[str, Patterns]
    lead_in: Patterns
    addressing: Patterns
    plan: Patterns
    reported: Patterns
    subject: Patterns
    narrative: Patterns
    never: Patterns
    recalling: Patterns
    asking: Patterns
    musing: Patterns
    topic: Patterns
    gap: Patterns
    opening: Patterns
    closing: Patterns
    binding: Patterns
    subordinate: Patterns
    announced: Patterns
    owned_before: Patterns
    owned_after: Patterns
    deadline: Patterns
    anniversary: Patterns
    hints: dict[str, Patterns]
    unread: Patterns
    around_answer: Patterns
    just_once: Patterns
    for_good: Patterns
    say: dict[str, str]


class FutureGrammar(Protocol):
    """when/future"""

    def search(self) -> DueSearch: ...

    def day(self, day: date, today: date) -> str:
        """With its weekday, and as today or tomorrow if it is."""

    def short_day(self, day: date, today: date) -> str: ...

    def clock(self, at: time) -> str: ...

    def weekday(self, index: int) -> str: ...

    def month(self, number: int) -> str: ...

    def ordinal(self, number: int) -> str: ...

    def lunar(self, days: Lunar) -> str:
        """Such as "every year on the 3rd day of the 8th lunar month"."""


def reminder_words(language: Language) -> ReminderWords:
    return language.data("when/reminders.toml", ReminderWords)


def due_module(language: Language) -> FutureGrammar:
    module: FutureGrammar = language.module("when.future")
    return module
