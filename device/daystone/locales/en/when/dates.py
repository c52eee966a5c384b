"""Days and periods as they are named in English."""

import re
from datetime import date, datetime, time

from num2words import num2words

from daystone.base.days import Days
from daystone.locales.en.when import MONTHS, WEEKDAYS
from daystone.when.calendar import grain_of

# A bare number is a time only with its minutes, its half of the day, or "o'clock".
_CLOCK = re.compile(
    r"\b(?:(?P<by>half|quarter|\d\d?)(?: minutes)? (?P<way>past|to) )?(?P<hour>\d\d?)"
    r"(?:(?:[:.]|[ ]0?[ ]?)?(?P<minute>\d\d|(?<=0 )\d))?(?P<sharp> o'?clock)?"
    r"(?: ?(?:in the |at )?(?P<half>[ap](?=\.?m\b)|morning|afternoon|evening|night))?"
    r"(?(half)|(?(sharp)|(?(way)\b|(?<=[:.]\d\d)\b)))"
)


def on_day(day: date, today: date) -> str:
    if (today - day).days in (0, 1):
        return "today" if day == today else "yesterday"
    if (day.month, day.day) == (today.month, today.day) and day < today:
        return f"{amount(today.year - day.year, 'year')} ago today, on {named(day, today)},"
    return f"on {WEEKDAYS[day.weekday()]} {named(day, today)}"


def in_period(days: Days, today: date) -> str:
    first, last = days.first, days.last
    if first == last:
        return on_day(first, today).rstrip(",")
    grain = grain_of(days)
    if grain == "week" and 0 <= (today - first).days < 14:
        return "this week" if today in days else "last week"
    if grain == "month":
        return f"in {MONTHS[first.month - 1]} {first.year}"
    if grain == "year":
        return f"in {first.year}"
    is_one_year = first.year == last.year
    return f"from {named(first, last)} to {named(last, today if is_one_year else first)}"


def day_within(day: date, period: Days) -> str:
    if len(period) <= 7:
        return f"on {WEEKDAYS[day.weekday()]}"
    return f"on {named(day, day if period.first.year == period.last.year else None)}"


def in_full(moment: datetime) -> str:
    clock = f"{(moment.hour - 1) % 12 + 1}:{moment.minute:02} {'am' if moment.hour < 12 else 'pm'}"
    return f"{clock} on {WEEKDAYS[moment.weekday()]} {named(moment)}"


def numbers(folded: str) -> list[int]:
    return [int(number) for number in re.findall(r"\b\d{1,2}\b", _in_digits(folded))]


def clock_time(folded: str) -> time | None:
    text = _in_digits(folded).replace("noon", "12:00 pm").replace("midnight", "12:00 am")
    if (found := _CLOCK.search(text)) is None:
        return None
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if found["half"]:
        hour = hour % 12 + (0 if found["half"] in ("a", "morning") else 12)
    if hour > 23 or minute > 59:
        return None
    shift = {"half": 30, "quarter": 15}.get(found["by"]) or int(found["by"] or 0)
    minutes = (60 * hour + minute + (-shift if found["way"] == "to" else shift)) % (24 * 60)
    return time(*divmod(minutes, 60))


def _in_digits(folded: str) -> str:
    spelt = {num2words(number): str(number) for number in range(59, -1, -1)} | {"oh": "0"}
    either = "|".join(words.replace("-", "[- ]") for words in spelt)
    return re.sub(rf"\b(?:{either})\b", lambda found: spelt[found[0].replace(" ", "-")], folded)


def more_than(amount: str) -> str:
    return f"over {amount}"


def amount(number: int, unit: str) -> str:
    if number == 1:
        return f"one {unit}" if unit in ("day", "entry", "recording") else f"a {unit}"
    return f"{number} {'entries' if unit == 'entry' else unit + 's'}"


def named(day: date, beside: date | None = None) -> str:
    """With its year, unless that is the year of `beside`."""
    year = "" if beside and beside.year == day.year else f" {day.year}"
    return f"{day.day} {MONTHS[day.month - 1]}{year}"
