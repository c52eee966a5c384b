"""Days and periods as they are named in English."""

from calendar import monthrange
from datetime import date

from daystone.language.when import Days

# Not strftime, whose names follow the system's locale.
_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


def on_day(day: date, today: date) -> str:
    if (today - day).days in (0, 1):
        return "today" if day == today else "yesterday"
    if (day.month, day.day) == (today.month, today.day) and day < today:
        return f"{amount(today.year - day.year, 'year')} ago today, on {_date(day, today)},"
    return f"on {_weekday(day)} {_date(day, today)}"


def in_period(days: Days, today: date) -> str:
    first, last = days.first, days.last
    if first == last:
        return on_day(first, today).rstrip(",")
    if len(days) == 7 and first.weekday() == 0 and 0 <= (today - first).days < 14:
        return "this week" if today in days else "last week"
    if first.day == 1 and last.day == monthrange(last.year, last.month)[1] and first.year == last.year:
        if first.month == last.month:
            return f"in {_month(first)} {first.year}"
        if (first.month, last.month) == (1, 12):
            return f"in {first.year}"
    opening = _date(first, last) if first.year == last.year else f"{first.day} {_month(first)} {first.year}"
    closing = _date(last, today) if first.year == last.year else f"{last.day} {_month(last)} {last.year}"
    return f"from {opening} to {closing}"


def day_within(day: date, period: Days) -> str:
    if len(period) <= 7:
        return f"on {_weekday(day)}"
    year = "" if period.first.year == period.last.year else f" {day.year}"
    return f"on {day.day} {_month(day)}{year}"


def part_of_day(hour: int) -> str:
    return "in the morning" if 4 <= hour < 12 else "in the afternoon" if 12 <= hour < 18 else "in the evening"


def amount(number: int, unit: str) -> str:
    if number == 1:
        return f"one {unit}" if unit in ("day", "entry", "recording") else f"a {unit}"
    return f"{number} {'entries' if unit == 'entry' else unit + 's'}"


def _date(day: date, beside: date) -> str:
    return f"{day.day} {_month(day)}" + ("" if day.year == beside.year else f" {day.year}")


def _month(day: date) -> str:
    return _MONTHS.split()[day.month - 1]


def _weekday(day: date) -> str:
    return _WEEKDAYS.split()[day.weekday()]
