"""When a reminder is due, as it is heard and said in English."""

import re
from datetime import date, time
from functools import cache

from num2words import num2words

from daystone.locales.en.when import MONTHS, WEEKDAYS, dates, past
from daystone.locales.en.when.future import clocks, days, phrases
from daystone.locales.en.when.past.context import LOOKALIKES
from daystone.when.chart_parser import ChartParser
from daystone.when.future.schedule import Lunar
from daystone.when.future.search import DueSearch


@cache
def search() -> DueSearch:
    grammar = ChartParser([clocks.rules, days.rules, phrases.rules, *past.RULES], days.read_token)
    # "5 times" counts the repeats.
    false_friends = re.compile(rf"\b(?![0-9]+ times)(?:{'|'.join(LOOKALIKES)})\b")
    return DueSearch(grammar, false_friends, re.compile(r"(?:, ?)?\b(?:um+|uh+|er+m?)\b,?"))


def day(day: date, today: date) -> str:
    named = f"{weekday(day.weekday())} {dates.named(day, today)}"
    return f"{_near(day, today)}, {named}," if _near(day, today) else f"on {named}"


def short_day(day: date, today: date) -> str:
    return _near(day, today) or f"on {dates.named(day, today)}"


def clock(at: time) -> str:
    if (at.hour, at.minute) == (12, 0):
        return "noon"
    minute = f":{at.minute:02}" if at.minute else ""
    return f"{(at.hour - 1) % 12 + 1}{minute} {'am' if at.hour < 12 else 'pm'}"


def weekday(index: int) -> str:
    return WEEKDAYS[index]


def month(number: int) -> str:
    return MONTHS[number - 1]


def ordinal(number: int) -> str:
    return str(num2words(number, to="ordinal_num"))


def lunar(days: Lunar) -> str:
    named = " and ".join("last" if day == 30 else ordinal(day) for day in days.days)
    if days.month is None:
        return f"on the {named} {'days' if days.days[1:] else 'day'} of every lunar month"
    leap = " (the leap month, when there is one)" if days.leap else ""
    return f"every year on the {named} day of the {ordinal(days.month)} lunar month{leap}"


def _near(day: date, today: date) -> str:
    return {0: "today", 1: "tomorrow"}.get((day - today).days, "")
