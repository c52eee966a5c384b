"""Days and periods as they are named in Mandarin."""

from calendar import monthrange
from datetime import date

from daystone.language.when import Days

_RECENT = ("今天", "昨天", "前天")
_UNITS = {
    "year": "年",
    "month": "个月",
    "week": "个星期",
    "day": "天",
    "entry": "条日记",
    "recording": "段录音",
}


def on_day(day: date, today: date) -> str:
    if 0 <= (today - day).days < len(_RECENT):
        return _RECENT[(today - day).days]
    if (day.month, day.day) == (today.month, today.day) and day < today:
        return f"{amount(today.year - day.year, 'year')}前的今天，{_date(day, today)}"
    return f"{_date(day, today)}{_weekday(day)}"


def in_period(days: Days, today: date) -> str:
    first, last = days.first, days.last
    if first == last:
        return on_day(first, today)
    if len(days) == 7 and first.weekday() == 0 and 0 <= (today - first).days < 14:
        return "这周" if today in days else "上周"
    if first.day == 1 and last.day == monthrange(last.year, last.month)[1] and first.year == last.year:
        if first.month == last.month:
            return f"{first.year}年{first.month}月"
        if (first.month, last.month) == (1, 12):
            return f"{first.year}年"
    return f"{_date(first, today)}到{_date(last, first)}"


def day_within(day: date, period: Days) -> str:
    if len(period) <= 7:
        return _weekday(day)
    year = "" if period.first.year == period.last.year else f"{day.year}年"
    return f"{year}{day.month}月{day.day}日"


def part_of_day(hour: int) -> str:
    return "上午" if 4 <= hour < 12 else "中午" if hour == 12 else "下午" if 12 < hour < 18 else "晚上"


def amount(number: int, unit: str) -> str:
    return f"{'零一两三四五六七八九十'[number] if number <= 10 else number}{_UNITS[unit]}"


def _date(day: date, beside: date) -> str:
    return ("" if day.year == beside.year else f"{day.year}年") + f"{day.month}月{day.day}日"


def _weekday(day: date) -> str:
    return "星期" + "一二三四五六日"[day.weekday()]
