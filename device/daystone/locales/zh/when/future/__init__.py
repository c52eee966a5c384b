"""When a reminder is due, as it is heard and said in Mandarin."""

import re
from datetime import date, time
from functools import cache

from daystone.locales.zh.when import dates, past
from daystone.locales.zh.when.future import clocks, days, phrases
from daystone.locales.zh.when.past.context import LOOKALIKES
from daystone.when.chart_parser import ChartParser
from daystone.when.future.schedule import Lunar
from daystone.when.future.search import DueSearch

_FALSE_FRIENDS = [
    r"(?<=[我醒])一下(?!午)",
    r"(?<=[早晚快慢多少好])(?<![明今]晚)一点(?![半钟0-9十二三四五])",
    r"(?<=闹[钟铃][定设调])到",
    r"(?<=[周期拜])一(?=起)",
    r"起(?=床)|(?<=[明后]天)晚(?=些)",
    r"下午茶|早上好|晚上好|每日(?=一[句文练]|坚果|优鲜)",
    r"(?<=[第几])[0-9一二三四五六七八九十]+点",
]
_NEAR = ("今天", "明天", "后天")
_NUMERALS = "一二三四五六七八九十"
_PARTS = ((5, "凌晨"), (9, "早上"), (12, "上午"), (13, "中午"), (18, "下午"), (24, "晚上"))


@cache
def search() -> DueSearch:
    grammar = ChartParser([clocks.rules, days.rules, phrases.rules, *past.RULES], clocks.read_token)
    return DueSearch(
        grammar, re.compile("|".join(_FALSE_FRIENDS + LOOKALIKES)), re.compile(",?(?:[嗯呃]+,?|那个,)")
    )


def day(day: date, today: date) -> str:
    named = f"{dates.named(day, today)}星期{weekday(day.weekday())[-1]}"
    return f"{_near(day, today)}，{named}，" if _near(day, today) else named


def short_day(day: date, today: date) -> str:
    return _near(day, today) or dates.named(day, today)


def clock(at: time) -> str:
    part = next(name for end, name in _PARTS if at.hour < end)
    minute = {0: "", 30: "半"}.get(at.minute, f"{at.minute:02}分")
    return f"{part}{at.hour - 12 if at.hour > 12 else at.hour}点{minute}"


def weekday(index: int) -> str:
    return "周" + "一二三四五六日"[index]


def month(number: int) -> str:
    return f"{number}月"


def ordinal(number: int) -> str:
    return str(number)


def lunar(days: Lunar) -> str:
    named = "和".join(map(_lunar_day, days.days))
    if days.month is None:
        return f"农历每月{named}"
    name = {1: "正", 11: "冬", 12: "腊"}.get(days.month) or _NUMERALS[days.month - 1]
    leap = "（有闰月时按闰月）" if days.leap else ""
    return f"每年农历{name}月{named}{leap}"


def _lunar_day(day: int) -> str:
    tens, ones = divmod(day, 10)
    if day <= 10:
        return "初" + _NUMERALS[day - 1]
    return ("", "十", "二十", "三十")[tens] + (_NUMERALS[ones - 1] if ones else "")


def _near(day: date, today: date) -> str:
    return _NEAR[(day - today).days] if 0 <= (day - today).days < len(_NEAR) else ""
