"""What a language's folder must hold for reminders: the shapes of due.toml and due.py."""

from datetime import date, time
from typing import Protocol

from msgspec import Struct

from daystone.language.due_search import DueSearch
from daystone.language.language import Language
from daystone.language.parts import Patterns
from daystone.language.schedule import Lunar


class Wishing(Struct, forbid_unknown_fields=True):
    """due.toml, which the English one explains."""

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


class Due(Protocol):
    """due.py"""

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


def wishing(language: Language) -> Wishing:
    return language.data("due.toml", Wishing)


def due_module(language: Language) -> Due:
    module: Due = language.module("due")
    return module
