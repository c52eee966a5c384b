"""Names from the solar and lunar calendars: weekdays, months, dates, seasons, years and decades."""

from daystone.when.calendar import Unit
from daystone.when.chart_parser import Rules
from daystone.when.chinese_calendar import lunar_date, lunar_month
from daystone.when.past import times
from daystone.when.past.nested import day_in, on_weekday, within
from daystone.when.past.times import (
    Time,
    day_of_month,
    doubted,
    month_and_day,
    months,
    numbered_year,
    trusted,
)

WEEK = "(周|星期|礼拜)"
LUNAR = "(农历|阴历|旧历)"

_WEEKDAYS = ("一|1", "二|2", "三|3", "四|4", "五|5", "六|6", "日|天|7")
# The lunar calendar calls its other months 正月, 冬月 and 腊月.
_NUMBERED_LUNAR_MONTHS = range(2, 11)

rules = Rules()

rules.words("day_of_week", {name: times.weekdays(index) for index, name in enumerate(_WEEKDAYS)})
rules.words("day_of_week", {"末": times.WEEKEND})
rules.add("weekday", f"{WEEK}<day_of_week>")
rules.add("time", "<weekday>")

rules.words("season", {"春": times.SPRING, "夏": times.SUMMER, "秋": times.AUTUMN, "冬": times.WINTER})
rules.add("time", "<season>(天|季)")
rules.words("time", {"暑假|暑期": times.roughly(months(7, 2)), "寒假": times.roughly(months(1, 2))})

rules.add("named_year", "[公元]<number:year>(年|年度)", numbered_year)


@rules.reads("named_year", "<short_year>年")
def _short_year(short_year: int) -> Time:
    """20年 and 三四年 are as often lengths of time; 08年 and 九八年 seldom are."""
    year = numbered_year(short_year)
    return year if short_year < 10 or short_year > 90 else doubted(year)


rules.add("time", "<named_year>")
rules.add("time", "<year>", lambda year: doubted(numbered_year(year)))


@rules.reads("time", "[<century:number>世纪[的]]<number>年代", "<number:year>年代")
def _decade(number: int, century: int = 1) -> Time | None:
    return None if number % 10 else numbered_year(100 * (century - 1) + number, Unit.DECADE)


rules.add("time", "上[个]世纪[的]<number>年代", lambda number: _decade(number, 20))
rules.add("time", "(本|这个)世纪[的]<number>年代", lambda number: _decade(number, 21))

rules.add("month", "<number>月[份]", lambda number: number if 1 <= number <= 12 else None)
rules.words("month", {"元月[份]": 1})
rules.add("day", "<number>(日|号)", lambda number: number if 1 <= number <= 31 else None)

rules.words("leap", {"闰": True})
rules.words("lunar_name", {"正月": 1, "冬月": 11, "腊月": 12})
rules.add("lunar_day", "初<number>", lambda number: number if 1 <= number <= 10 else None)
rules.add("any_day", "<day:lunar_day>|<day>|<day:number>", lambda day: day if 1 <= day <= 30 else None)
rules.add(
    "lunar",
    f"[{LUNAR}][<leap>]<month:lunar_name><day:any_day>|({LUNAR}[<leap>]|<leap>)<month><day:any_day>"
    "|<month><day:lunar_day>",
    lunar_date,
)
rules.add("lunar", f"[{LUNAR}][<leap>]<month:lunar_name>|({LUNAR}[<leap>]|<leap>)<month>", lunar_month)
rules.add("lunar", f"(大年|年|{LUNAR})<day:lunar_day>", lambda day: lunar_date(1, day))
# 初一 to 初三 are also years at school.
rules.add(
    "time", "初<day:number><_:pause>", lambda day: doubted(lunar_date(1, day)) if 3 < day <= 10 else None
)
rules.add("time", "<lunar>")


@rules.reads("time", f"{LUNAR}<outer:time>[的][<leap>](<month>|<month:lunar_name>)[<day:any_day>]")
def _in_lunar_year(outer: Time, month: int, day: int = 0, leap: bool = False) -> Time | None:
    return within(lunar_date(month, day, leap) if day else lunar_month(month, leap), outer)


rules.add("date", "[公历|阳历]<month>[的]<day>", month_and_day)


@rules.reads("lunar", "<month:spelled>月<day:spelled><_:pause>")
def _lunar_by_custom(month: int, day: int) -> Time | None:
    """A solar date is said with 日 or 号, so 八月十五 is the Mid-Autumn Festival."""
    return lunar_date(month, day) if month in _NUMBERED_LUNAR_MONTHS and day <= 30 else None


@rules.reads(
    "date", "(<month><day:small>|<month:small>月<day:spelled>)<_:pause>", "(公历|阳历)<month><day:number>"
)
def _without_marker(month: int, day: int) -> Time | None:
    return month_and_day(month, day) if month <= 12 and day <= 31 else None


@rules.reads("date", "<month:spelled>月<day:spelled><_:pause>")
def _never_lunar(month: int, day: int) -> Time | None:
    return None if _lunar_by_custom(month, day) else _without_marker(month, day)


rules.add("date", "<month:small>.<day>", _without_marker)
rules.add("date", "<date>(日|号)", lambda date: None if date.cycle else trusted(date))
rules.add("date", "<outer:time>[的|,]<inner:date>", within)
rules.add("date", "<time>[的]<day>|<time:near_period><day:small><_:pause>", day_in)
# People misremember the weekday more often than the date.
rules.add("date", r"<time:date>([,]<_:weekday>|\(<_:weekday>\))", trusted)
rules.add("date", r"<_:weekday>([,]<time:date>|\(<time:date>\))", trusted)
rules.add("time", "<day>[,]<weekday>|<weekday>[,]<day>", on_weekday)
rules.add("time", "[公历|阳历]<first:month>", months)
rules.add("time", "<day>", lambda day: doubted(day_of_month(day)))
