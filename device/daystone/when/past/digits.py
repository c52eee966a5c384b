"""Dates written in digits, which read alike in every language."""

from collections.abc import Iterator

from daystone.when.chart_parser import Rules
from daystone.when.past.nested import within
from daystone.when.past.times import Time, calendar_date, doubted, month_and_day, months, numbered_year

# Four digits outside these are more likely an amount than a year.
YEARS = range(1000, 2200)

_MARK = r"(-|/|.|·|\\)"

rules = Rules()


def read_digits(token: str, end: int) -> Iterator[tuple[str, int, object]]:
    """The lexer's readings of a token that may be a run of digits."""
    if not (token.isascii() and token.isdigit()) or len(token) > 8:
        return
    number = int(token)
    yield "number", end, number
    yield "digits", end, token
    if len(token) <= 2:
        yield "small", end, number
    if len(token) == 2:
        yield "short_year", end, number
    if len(token) == 4 and number in YEARS:
        yield "year", end, number


def _joined(*parts: str, by: str = "-/.·\\") -> str:
    return "|".join(f" \\{mark} ".join(parts) for mark in by)


rules.add("date", f"<year> {_MARK} <month:small> {_MARK} <day:small>", calendar_date)


@rules.reads(
    "date",
    _joined("<first:small>", "<second:small>", "<year>"),
    _joined("<first:small>", "<second:small>", "<year:short_year>", by="-/."),
)
def _year_last(first: int, second: int, year: int) -> Time:
    """Month first, unless only the other order makes a date."""
    if first > 31 >= year:
        return calendar_date(first, second, year)
    return calendar_date(year, first, second) if first <= 12 else calendar_date(year, second, first)


@rules.reads("date", "<year> <month:small> <day:small>", "<month:small> <day:small> <year>")
def _spaced(year: int, month: int, day: int) -> Time | None:
    return doubted(_year_last(month, day, year)) if min(month, day) <= 12 and max(month, day) <= 31 else None


@rules.reads("date", "<digits>")
def _unbroken(digits: str) -> Time | None:
    if len(digits) != 8 or digits[:2] not in ("19", "20"):
        return None
    return doubted(calendar_date(int(digits[:4]), int(digits[4:6]), int(digits[6:])))


@rules.reads("date", _joined("<first:small>", "<second:small>", by="/-.·"))
def _without_year(first: int, second: int) -> Time | None:
    month, day = (first, second) if first <= 12 else (second, first)
    return doubted(month_and_day(month, day)) if 1 <= month <= 12 and 1 <= day <= 31 else None


@rules.reads(
    "time", _joined("<year>", "<month:small>", by="-/."), _joined("<month:small>", "<year>", by="-/")
)
def _month_of_year(year: int, month: int) -> Time | None:
    return within(months(month), numbered_year(year)) if 1 <= month <= 12 and year >= 1900 else None


rules.add("time", "<date>")
