"""Days and periods as they are named in Mandarin."""

import re
from datetime import date, datetime, time

from daystone.base.days import Days
from daystone.when.calendar import grain_of

_RECENT = ("今天", "昨天", "前天")
_UNITS = {
    "year": "年",
    "month": "个月",
    "week": "个星期",
    "day": "天",
    "entry": "条日记",
    "recording": "段录音",
}
_NUMBER = r"[\d零一二两三四五六七八九十]{1,3}"
_CLOCK = re.compile(
    rf"(?P<half>凌晨|早上|上午|中午|下午|傍晚|晚上|夜里)?(?P<hour>{_NUMBER})[点时:](?P<minute>半|[一三]刻|{_NUMBER})?"
)


def on_day(day: date, today: date) -> str:
    if 0 <= (today - day).days < len(_RECENT):
        return _RECENT[(today - day).days]
    if (day.month, day.day) == (today.month, today.day) and day < today:
        return f"{amount(today.year - day.year, 'year')}前的今天，{named(day, today)}"
    return f"{named(day, today)}{_weekday(day)}"


def in_period(days: Days, today: date) -> str:
    first, last = days.first, days.last
    if first == last:
        return on_day(first, today)
    grain = grain_of(days)
    if grain == "week" and 0 <= (today - first).days < 14:
        return "这周" if today in days else "上周"
    if grain == "month":
        return f"{first.year}年{first.month}月"
    if grain == "year":
        return f"{first.year}年"
    return f"{named(first, today)}到{named(last, first)}"


def day_within(day: date, period: Days) -> str:
    if len(period) <= 7:
        return _weekday(day)
    return named(day, day if period.first.year == period.last.year else None)


def in_full(moment: datetime) -> str:
    half = ("凌晨", "上午", "下午", "晚上")[moment.hour // 6]
    clock = f"{half}{(moment.hour - 1) % 12 + 1}点{f'{moment.minute}分' if moment.minute else '整'}"
    return f"{named(moment)}{_weekday(moment)}，{clock}"


def numbers(folded: str) -> list[int]:
    return [number for written in re.findall(_NUMBER, folded) if (number := _number(written)) is not None]


def clock_time(folded: str) -> time | None:
    if (found := _CLOCK.search(folded)) is None:
        return None
    hour = _number(found["hour"])
    minute = {"半": 30, "一刻": 15, "三刻": 45, None: 0}.get(found["minute"], _number(found["minute"] or ""))
    if hour is None or minute is None or hour > 24 or minute > 59:
        return None
    half = found["half"] or ""
    is_evening = half in ("晚上", "夜里") and 5 <= hour < 12
    if is_evening or half in ("下午", "傍晚") or (half == "中午" and hour < 3):
        hour = hour % 12 + 12
    elif half in ("凌晨", "晚上", "夜里"):
        hour = 0 if hour == 12 else hour
    return time(hour % 24, minute)


def _number(written: str) -> int | None:
    import cn2an

    try:
        return int(cn2an.cn2an(written.replace("两", "二"), "smart"))
    except ValueError:
        return None


def more_than(amount: str) -> str:
    return amount.replace("个", "个多") if "个" in amount else f"{amount}多"


def amount(number: int, unit: str) -> str:
    return f"{'零一两三四五六七八九十'[number] if number <= 10 else number}{_UNITS[unit]}"


def named(day: date, beside: date | None = None) -> str:
    """With its year, unless that is the year of `beside`."""
    return ("" if beside and beside.year == day.year else f"{day.year}年") + f"{day.month}月{day.day}日"


def _weekday(day: date) -> str:
    return "星期" + "一二三四五六日"[day.weekday()]
