"""Dates as people and programs write them. The patterns of each language are in its exchange.toml."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo

from daystone.base.moment import YEARS, Moment
from daystone.text.language import languages

ORDERS = ("dmy", "mdy", "ymd")
WRITTEN_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|20)\d\d(?!\d)")
_NOON = time(12)
_LONGEST = 120
_FIRST_HOUR_OF_EVENING = 5
# Each character becomes one other, so that places in the line stay as they are.
_EVEN = str.maketrans("\t\xa0\u2009\u202f\u3000：／．－‐‑，（）", "     :/.---,()")
_NUMERIC = (
    r"(?P<year>\d{4}) ?[-/._] ?(?P<month>\d\d?) ?[-/._] ?(?P<day>\d\d?)(?!\d)",
    r"(?P<year>(?:19|20)\d\d)(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)(?!\d)",
)
_IN_SOME_ORDER = re.compile(r"(\d\d?)([-/._]) ?(\d\d?)\2 ?(\d{4}|\d\d?)(?![:.]?\d)")
_CLOCK = (
    r"T?(?P<hour>\d\d?)(?:[:.]| ?h ?)(?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,](?P<fraction>\d{1,9}))?)?"
)
_OFFSET = r"(?P<sign>[-+−])(?P<hours>[01]?\d)(?::?(?P<minutes>[0-5]\d))?(?!\d)"
# Those that mean one thing wherever they are written. The others, such as CST, are read as the local zone.
_ZONES = {"Z": 0, "GMT": 0, "UTC": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "HKT": 8, "SGT": 8}
_ZONES |= {"JST": 9, "AEST": 10, "AEDT": 11, "EDT": -4, "EST": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8}
_OTHER_ZONES = "C[SD]T|A[CKW]?[SD]T|NZ[SD]T|[HIK]ST|SAST|MSK"
_NAMED_ZONE = re.compile(rf"(?:GMT|UTC) ?{_OFFSET}|(?P<name>{'|'.join(_ZONES)}|{_OTHER_ZONES})\b")
_BARE_OFFSET = re.compile(rf" ?{_OFFSET}")


@dataclass(frozen=True, slots=True)
class WrittenDate:
    written: str
    # What it means in each order of day, month and year that it can have; under "" if that is plain.
    readings: dict[str, date]
    clock: time | None = None
    zone: tzinfo | None = None
    lacks_year: bool = False

    def days(self, orders: Iterable[str]) -> set[date]:
        return {self.readings[order] for order in ("", *orders) if order in self.readings}

    def moment(self, day: date, local_zone: tzinfo) -> Moment:
        zone = self.zone or local_zone
        return moment_in(datetime.combine(day, self.clock or _NOON, zone), zone)


def moment_in(instant: datetime, zone: tzinfo) -> Moment:
    """A time that names no zone is taken to be in this one."""
    if instant.year not in YEARS:
        raise ValueError("the year is out of range")
    instant = instant if instant.tzinfo else instant.replace(tzinfo=zone)
    local = instant if instant.tzinfo is zone else instant.astimezone(zone)
    return Moment(local, local.strftime("%z") if isinstance(zone, timezone) else str(zone))


def zone_named(name: str | None) -> tzinfo | None:
    # The last two come of looking for the name among the modules of tzdata.
    with suppress(KeyError, ValueError, OSError, TypeError, RecursionError):
        return ZoneInfo((name or "").replace(" ", "_"))
    found = _NAMED_ZONE.fullmatch(name or "") or _BARE_OFFSET.fullmatch(name or "")
    return _zone(found) if found else None


def common_orders(dates: Iterable[WrittenDate]) -> set[str]:
    """The orders in which every date makes sense. Full stops and a whole year mean that the day is first."""
    orders, all_have_stops = set(ORDERS), True
    for each in dates:
        if each.readings and "" not in each.readings:
            orders &= set(each.readings)
            all_have_stops &= bool(re.search(r"\d\. ?\d\d?\. ?\d{4}", each.written))
    return {"dmy"} if all_have_stops and "dmy" in orders else orders or set(ORDERS)


def whole_date(text: str) -> WrittenDate | None:
    found = date_at_start(text := text.strip())
    return found[0] if found and not found[1].strip(" .,)") else None


def date_at_start(line: str, year: int | None = None) -> tuple[WrittenDate, str] | None:
    """With the rest of the line. A weekday, a time and a zone may stand beside the date."""
    even, grammar = line[:_LONGEST].translate(_EVEN), _grammar()
    weekday = grammar.weekday.match(even)
    start = grammar.gap.match(even, weekday.end()).end() if weekday else 0  # type: ignore[union-attr]
    if (found := _date(even, start, year)) is None:
        return None
    written, end = found
    for _ in range(3):
        at = grammar.gap.match(even, end).end()  # type: ignore[union-attr]
        if not weekday and (weekday := grammar.trailing_weekday.match(even, at)):
            end = weekday.end()
        elif not written.clock and (clock := _clock(even, at)):
            written, end = replace(written, clock=clock[0], zone=clock[1] or written.zone), clock[2]
        elif (zone := _NAMED_ZONE.match(even, at)) and (written.clock or zone["sign"]):
            written, end = replace(written, zone=_zone(zone)), zone.end()
    readings = written.readings
    if weekday and len(readings) > 1:
        number = int(str(weekday.lastgroup)[1:].partition("_")[0])
        readings = {order: day for order, day in readings.items() if day.weekday() == number} or readings
    return replace(written, written=line[:end], readings=readings), line[end:]


def period_of_heading(line: str) -> tuple[int, int | None] | None:
    """A year, and perhaps a month, on a line of their own."""
    found = next(filter(None, (pattern.fullmatch(line) for pattern in _grammar().year_headings)), None)
    if found is None or (year := number_of(found["year"])) not in YEARS:
        return None
    month = _month(found["month"]) if found["month"] else 0
    return year, month if 1 <= month <= 12 else None


@cache
def phrase(name: str) -> re.Pattern[str]:
    """One of the named patterns, in any language."""
    return re.compile("|".join(language.exchange.patterns[name] for language in languages().values()), re.I)


def _date(even: str, start: int, year: int | None) -> tuple[WrittenDate, int] | None:
    for pattern in _grammar().dates:
        if found := pattern.match(even, start):
            month, day = _month(found["month"]), number_of(found["day"])
            stated = _year(found["year"]) if found["year"] else year
            readings = _existing({"": (stated or 2000, month, day)})
            return WrittenDate("", readings if stated else {}, lacks_year=not found["year"]), found.end()
    if found := _IN_SOME_ORDER.match(even, start):
        first, _, second, last = found.groups()
        numbers: dict[str, tuple[int, int, int]] = {}
        if len(last) > 1:
            numbers["dmy"] = (_year(last), int(second), int(first))
            numbers["mdy"] = (_year(last), int(first), int(second))
        if len(first) == 2 and len(last) < 4:
            numbers["ymd"] = (_year(first), int(second), int(last))
        return (WrittenDate("", _existing(numbers)), found.end()) if numbers else None
    return None


def _existing(numbers: dict[str, tuple[int, int, int]]) -> dict[str, date]:
    readings = {}
    for order, (year, month, day) in numbers.items():
        with suppress(ValueError):
            if year in YEARS:
                readings[order] = date(year, month, day)
    return readings


def _clock(even: str, at: int) -> tuple[time, tzinfo | None, int] | None:
    if (found := next(filter(None, (each.match(even, at) for each in _grammar().times)), None)) is None:
        return None
    parts, hour, end, zone = found.groupdict(), int(found["hour"]), found.end(), None
    if hour <= 12 and any(parts.get(name) for name in ("am", "pm", "noon", "night")):
        is_early = hour % 12 < _FIRST_HOUR_OF_EVENING
        is_pm = parts.get("pm") or parts.get("noon" if is_early else "night")
        hour = hour % 12 + (12 if is_pm else 0)
    # Without seconds or a T, "10:00-11:00" is a span of time and no offset.
    if (parts.get("second") or found[0][0] == "T") and (offset := _BARE_OFFSET.match(even, end)):
        zone, end = _zone(offset), offset.end()
    if re.match(r"(?a)\w" if ":" in found[0] else r"\w", even[end:]) and not _NAMED_ZONE.match(even, end):
        return None
    # "12.50 for lunch"
    if re.fullmatch(r"\d\d?\.\d\d", found[0]) and re.match(r" ?[a-z\u3400-\u9fff]", even[end:]):
        return None
    minute, second = (int(parts.get(name) or 0) for name in ("minute", "second"))
    # Some phones write the hour after midnight as 24.
    hour, minute = 0 if hour == 24 else hour, 30 if parts.get("half") else minute
    with suppress(ValueError):
        return time(hour, minute, second, int((parts.get("fraction") or "")[:6].ljust(6, "0"))), zone, end
    return None


def _zone(found: re.Match[str]) -> tzinfo | None:
    if found["sign"]:
        offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
        return timezone(offset if found["sign"] == "+" else -offset)
    return timezone(timedelta(hours=_ZONES[found["name"]])) if found["name"] in _ZONES else None


def _year(written: str) -> int:
    """A diary's two digits mean the latest such year that is not far ahead."""
    number, next_year = number_of(written), datetime.now(UTC).year + 1
    return number if len(written) > 2 else next_year - (next_year - number) % 100


def _month(written: str) -> int:
    for language in languages().values():
        for number, names in enumerate(language.exchange.months, start=1):
            if re.fullmatch(names, written, re.I):
                return number
    return number_of(written)


def number_of(written: str) -> int:
    """Digits in a row, or with a word for ten: 二〇二四, 二十三, 十三 and 廿三."""
    numerals, number = _grammar().numerals, 0
    for character in written:
        value = int(character) if character.isdecimal() else numerals[character]
        if value >= 10:
            number = (number or 1) * value
        elif any(numerals.get(each, 0) >= 10 for each in written):
            number += value
        else:
            number = number * 10 + value
    return number


class _Grammar:
    def __init__(self) -> None:
        every = [language.exchange for language in languages().values()]
        months = "|".join(names for each in every for names in each.months)

        def compiled(patterns: Iterable[str]) -> list[re.Pattern[str]]:
            return [re.compile(pattern.replace("§", months), re.I) for pattern in patterns]

        self.dates = compiled([*_NUMERIC, *(pattern for each in every for pattern in each.dates)])
        self.times = compiled([*(pattern for each in every for pattern in each.times), _CLOCK])
        self.year_headings = compiled(each.year_heading for each in every)
        self.numerals = {name: value for each in every for name, value in each.numerals.items()}
        self.gap = re.compile(rf"[ ,]*(?:(?:{'|'.join(each.joiners for each in every)}|[-–]) (?=\d))?", re.I)
        weekdays = "|".join(
            f"(?P<d{number}_{place}>{names})"
            for place, each in enumerate(every)
            for number, names in enumerate(each.weekdays)
        )
        self.weekday = re.compile(rf"(?i:{weekdays})(?![a-z])\.?")
        # "Sat by the fire" begins with no weekday.
        self.trailing_weekday = re.compile(rf"(?:- )?\(?(?i:{weekdays})(?!\w)(?! (?!at \d)[a-z])\.?\)?")


_grammar = cache(_Grammar)
