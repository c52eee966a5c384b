"""Names from the calendar: weekdays, months, dates, seasons, years and decades."""

from daystone.locales.en.when import MONTHS, WEEKDAYS
from daystone.when.calendar import Unit
from daystone.when.chart_parser import Rules
from daystone.when.past import times
from daystone.when.past.nested import day_in, on_weekday, within
from daystone.when.past.relations import between
from daystone.when.past.times import Time, day_of_month, doubted, month_and_day, months, numbered_year

TO = "(to|until|till|til|through|thru|-|–|—|~)"

_SHORT_WEEKDAYS = ["mon", "tue|tues", "wed|weds", "thu|thur|thurs", "fri", "sat", "sun"]
_DECADES = ("twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties", "nineties")
_ALSO_OTHER_WORDS = ("march", "april", "may", "june", "august")

rules = Rules()

for _index, (_name, _short) in enumerate(zip(map(str.lower, WEEKDAYS), _SHORT_WEEKDAYS, strict=True)):
    _weekday = times.weekdays(_index)
    rules.words("weekday", {f"{_name}|{_short}": _weekday})
    rules.words("time", {f"[the] {_name}": _weekday})
    rules.words("weekdays", {f"{_name}s": _weekday})
    if _short in ("sat", "sun"):
        rules.words("ambiguous_weekday", {_short: doubted(_weekday)})
    else:
        rules.words("time", {_short: doubted(_weekday)})

for _number, _name in enumerate(map(str.lower, MONTHS), 1):
    _short = "sep|sept" if _number == 9 else _name[:3]
    rules.words("month", {_name if _name == "may" else f"{_name}|({_short}) [.]": _number})
    rules.words("time", {_name: doubted(months(_number)) if _name in _ALSO_OTHER_WORDS else months(_number)})
    rules.words("time", {_short: doubted(months(_number))})

rules.words("weekdays", {"weekends": times.WEEKEND, "summers": times.SUMMER, "winters": times.WINTER})
rules.words("time", {"weekend|week - end": times.WEEKEND, "(work|working) week|workweek": times.WORKING_WEEK})
rules.words("time", {"the weekend": times.WEEKEND})
rules.words(
    "time",
    {
        "[the] (spring|springtime)": doubted(times.SPRING),
        "[the] (summer|summertime)": doubted(times.SUMMER),
        "[the] (autumn|fall)": doubted(times.AUTUMN),
        "[the] (winter|wintertime)": doubted(times.WINTER),
        "[the] summer (holidays|holiday|vacation|break)": times.roughly(months(7, 2)),
    },
)


def _day(value: int) -> int | None:
    return value if 1 <= value <= 31 else None


rules.add("day", "[the] <value:ordinal> [day] | [the] <value:small> | <value:spelled>", _day)
# "In March two friends came" holds no date.
rules.add("closing_day", "[the] <value:ordinal> | [the] <value:small> | <value:spelled> <_:pause>", _day)
rules.add("nth_day", "the <value:ordinal> | <value:small> (st|nd|rd|th)", _day)

rules.add("year", "' <short_year>")
rules.add("time", "<year>", lambda year: doubted(numbered_year(year)))
rules.add("time", "([the] year [of]|ad) <number:year> | <number:year> (ad|a . d .)", numbered_year)

rules.add("yearless", "<month> [-|/] <day:closing_day> | <day> [of|-|/|.] <month>", month_and_day)
rules.add("yearless", "<month> , <day:nth_day> <_:pause>", month_and_day)
rules.add("date", "<yearless>")


@rules.reads(
    "date",
    "<yearless> [,|-|/|of|in|.] <year>",
    "<yearless> [,] <year:short_year> <_:pause>",
    "<year> [,|-|/] <yearless>",
)
def _with_year(yearless: Time, year: int) -> Time | None:
    return within(yearless, numbered_year(year))


rules.add("date", "<month> <day> [,] <year> | <year> (-|/) <day:small> (-|/) <month>", times.calendar_date)
rules.add("date", "(<day> [-|/] <month> | <month> (-|/) <day>) (-|/) <year:short_year>", times.calendar_date)


@rules.reads("time", "<month> [,|-|/] <year>", "<year> [,|-|/] <month>")
def _month_of_year(month: int, year: int) -> Time | None:
    return within(months(month), numbered_year(year))


@rules.reads("time", "<time> of (<year:short_year>|<year:two_figures>) <_:pause>")
def _of_short_year(time: Time, year: int) -> Time | None:
    return within(time, numbered_year(year))


@rules.reads("time", "<month> [-|/] <year:short_year> <_:pause>")
def _month_of_short_year(month: int, year: int) -> Time | None:
    """Up to 31 it is a day, and up to 39 more likely a slip for one."""
    return _month_of_year(month, year) if year >= 40 else None


rules.add(
    "date", "<day> of <time> | <day:nth_day> [in] <time> | <time> [,] [on] <day:nth_day> <_:pause>", day_in
)
# People misremember the weekday more often than the date.
rules.add("date", "<_:weekday> [.] [,|-] <time:date> | <time:date> [,] <_:weekday> <_:pause>", times.trusted)
rules.add("date", r"<time:date> \( <_:weekday> \)", times.trusted)
rules.add("time", "<weekday> [,] <day:nth_day> | <weekday> <day:closing_day> <_:pause>", on_weekday)
rules.add("time", "<day:nth_day> <_:pause>", lambda day: doubted(day_of_month(day)))
rules.add(
    "time", "the ides of <month>", lambda month: month_and_day(month, 15 if month in (3, 5, 7, 10) else 13)
)


@rules.reads(
    "range",
    f"[from] <first:day> {TO} <last:day> [of] <time>",
    f"from <first:day> {TO} <last:day> in <time>",
    "between <first:day> (and|-) <last:day> [of|in] <time>",
    f"<time> [from] <first:day> {TO} <last:closing_day>",
    "<time> between <first:day> and <last:closing_day>",
    f"from <time> <first:day> {TO} <last:closing_day>",
    "between <time> <first:day> and <last:closing_day>",
)
def _days_of_one_month(first: int, last: int, time: Time) -> Time | None:
    start, end = day_in(first, time), day_in(last, time)
    return between(start, day_of_month(last)) if start and end and first < last else None


rules.words("decade", {name: 20 + 10 * index for index, name in enumerate(_DECADES)})
rules.add("decade", "['] <short_year> ['] s")
rules.add("full_decade", "<year> ['] s")
rules.add("full_decade", "<century:two_figures> <decade>", lambda century, decade: 100 * century + decade)
rules.words("full_decade", {"two thousands|noughties": 2000, "twenty tens|two thousand [and] tens": 2010})


@rules.reads("time", "[the] <number:full_decade>")
def _decade(number: int) -> Time | None:
    return None if number % 10 else numbered_year(number, Unit.DECADE)


@rules.reads("time", "[the] <number:decade>")
def _short_decade(number: int) -> Time | None:
    """Doubtful, since it may be an age: "in her thirties"."""
    return None if number % 10 else doubted(numbered_year(number, Unit.DECADE))
