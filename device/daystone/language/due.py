"""Requests for reminders, and their times, as they are spoken."""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from daystone.language.language import Language
from daystone.language.schedule import Schedule
from daystone.language.when import Days


@dataclass(frozen=True)
class Wish:
    what: str
    schedule: Schedule | None
    is_past: bool = False


def wish(text: str, language: Language, now: datetime) -> Wish | None:
    found = re.fullmatch(r"(?i)remind me (?:(in \d+ minutes) )?to (.*?)\.?", text)
    return found and Wish(found[2], new_time(found[1] or "", language, now))


def new_time(text: str, language: Language, now: datetime, old: datetime | None = None) -> Schedule | None:
    found = re.fullmatch(r"in (\d{1,4}) minutes", text)
    return found and Schedule.once(now + timedelta(minutes=int(found[1])))


def days_ahead(folded: str, language: Language, today: date) -> tuple[Days, tuple[int, int]] | None:
    return next(((when.days, (when.start, when.end)) for when in language.find_when(folded, today)), None)


def describe(schedule: Schedule, language: Language, now: datetime) -> str:
    return name_time(schedule.start, language, now)


def name_time(due: datetime, language: Language, now: datetime) -> str:
    return language.dates.in_full(due)
