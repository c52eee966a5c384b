"""Times of day, and spans of hours and minutes."""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import takewhile

from daystone.locales.zh.when.past.numbers import NUMERAL_SET, read_numerals
from daystone.when.chart_parser import Rules
from daystone.when.future import due_time
from daystone.when.future.due_time import (
    AFTERNOON,
    EVENING,
    NIGHT,
    NOON,
    ClockTime,
    DayPart,
    DueTime,
    clock,
    span,
)
from daystone.when.past.digits import read_digits

AND = "(和|跟|与|及|还有|以及|、|,)"
EARLY_MORNING, FORENOON = DayPart(8, 1), DayPart(9, 1)

# A number before one of these goes on, so it is no day of the month.
_COUNTED = frozenset("点时:.个号日分岁块元次")
_LUNAR_BIRTHDAY = re.compile("[农阴旧]历的?生日[是在]?$")

rules = Rules()


def read_token(tokens: Sequence[str], at: int) -> Iterator[tuple[str, int, object]]:
    if tokens[at] not in _COUNTED or tokens[at] == ".":
        yield "pause", at, True
    yield from (whole := [*read_digits(tokens[at], at + 1), *read_numerals(tokens, at)])
    if whole and _LUNAR_BIRTHDAY.search("".join(tokens[max(0, at - 7) : at])):
        yield from (
            ("lunar_birth_month", end, value) for category, end, value in whole if category == "number"
        )
    if tokens[at] in NUMERAL_SET and not any(category == "number" for category, _, _ in whole):
        yield from _run_together(tokens, at)


def _run_together(tokens: Sequence[str], at: int) -> Iterator[tuple[str, int, object]]:
    """A day and an hour with nothing between them: 十五九点, 周一三五八点."""
    run = list(takewhile(NUMERAL_SET.__contains__, tokens[at : at + 7]))
    if tokens[at + len(run)] != "点":
        return
    for size in range(1, min(len(run), 3) + 1):
        for category, end, value in read_numerals([*run[:size], ""], 0):
            if category in ("number", "spelled") and (size < len(run) or tokens[at - 1] in NUMERAL_SET):
                yield category if size < len(run) else "late_hour", at + end, value


rules.words("seconds_in", {"秒[钟]": 1, "分钟|分": 60, "刻钟": 900, "[个](小时|钟头|钟)": 3600})
rules.add("amount", "<number>")
rules.add("amount", "<number>.<digits>", lambda number, digits: float(f"{number}.{digits}"))
rules.add("amount", "<number>个半", lambda number: number + 0.5)
rules.words("amount", {"半": 0.5, "俩": 2, "仨": 3})
rules.add("span", "<count:amount><seconds:seconds_in>", span)
rules.add("span", "<count:number><seconds:seconds_in>半", lambda count, seconds: span(count + 0.5, seconds))
rules.add("span", "<count:number>分半[钟]", lambda count: span(count + 0.5, 60))
rules.add("span", "<larger:span>[零|又]<smaller:span>", due_time.both_spans)

rules.words(
    "part",
    {
        "早上|早晨|清晨|清早|一早|[一]大早|早起|早间": EARLY_MORNING,
        "上午": FORENOON,
        "中午|正午|晌午": NOON,
        "下午|午后": AFTERNOON,
        "傍晚|黄昏": EVENING,
        "晚上|晚间|夜里|夜间|夜晚": NIGHT,
        "凌晨": DayPart(None, 0),
        "深夜|半夜": DayPart(None, 20),
        "午夜": DayPart(24, 20),
    },
)
rules.words("short_part", {"早": EARLY_MORNING, "晚|夜": NIGHT})

rules.add("hour", "(<number>|<number:late_hour>)(点[钟]|时)", lambda number: number if number < 100 else None)
rules.words("hour", {"零(点[钟]|时)": 0})
rules.add("minute", "[过|零]<number>分[钟]|(过|零)<number>")
rules.add("minute", "<number:short_year>|<number:spelled>", lambda number: number if number >= 10 else None)
rules.add("minute", "<digits>", lambda digits: int(digits) if len(digits) == 2 else None)
rules.add("minute", "<number:short_year>分")
rules.words("minute", {f"零{digit}[分]": value for value, digit in enumerate("一二三四五六七八九", 1)})
rules.words("minute", {"半[钟]": 30, "[过]一刻[钟]|1刻": 15, "三刻[钟]|3刻": 45, "整|正": 0})
rules.add("minutes_off", "<number>[分[钟]]", lambda number: number if number < 60 else None)
rules.words("minutes_off", {"一刻[钟]": 15})
rules.add("bare", "<hour>[<minute>]", clock)
rules.add(
    "bare",
    "<hour>差<minutes_off>|差<minutes_off>[到]<hour>",
    lambda hour, minutes_off: clock(hour, -minutes_off),
)


rules.add("bare", "<digits>:<minute:short_year>[:00|分]", due_time.in_digits)
rules.add("dotted", "<digits>.<minute:short_year>", due_time.in_digits)

rules.add("clock", "(<part>|<part:short_part>)[的]<bare>|<part><bare:dotted>", due_time.in_part)
rules.add(
    "clock",
    "<short_part><number><_:pause>",
    lambda short_part, number: clock(number).during(short_part) if 6 <= number <= 10 else None,
)
rules.add("clock", "<bare>")
rules.add("clocks", "<clock>", lambda clock: (clock,))


@rules.reads("clocks", f"<clocks>[[一次]{AND}]<clock>[各][一次]")
def _another(clocks: tuple[ClockTime, ...], clock: ClockTime) -> tuple[ClockTime, ...] | None:
    """In 下午两点和四点 the second hour follows the first."""
    last = clocks[-1]
    if last.settled and not clock.settled:
        clock = clock.during(DayPart(None, last.hour + 1))
    return (*clocks, clock) if clock.is_possible else None


@rules.reads("piece", "[大概|大约]<clocks>[左右|前后|[之|以]前|多]")
def _at(clocks: tuple[ClockTime, ...]) -> DueTime:
    """一点 is also "a little", and 两点 "two points"."""
    return DueTime(clocks=clocks, doubtful=clocks in ((ClockTime(1),), (ClockTime(2),)))


rules.add("day_parts", "<part>", lambda part: (part,))
rules.add(
    "day_parts",
    f"<day_parts>[{AND}]<part>[各一次]",
    lambda day_parts, part: (*day_parts, part) if (part.usual or 0) > (day_parts[-1].usual or 24) else None,
)
rules.words(
    "day_parts", {"早晚[各一次]": (EARLY_MORNING, NIGHT), "早中晚[各一次]": (EARLY_MORNING, NOON, NIGHT)}
)
# Doubtful, since in 晚饭后吃药 it may be part of the thing.
rules.add("piece", "<habit_hour>", lambda habit_hour: DueTime(day_parts=(habit_hour,), doubtful=True))
rules.words(
    "habit_hour",
    {
        "(早饭|早餐)([之|以]前|[之|以]后|时间)|吃完早饭": EARLY_MORNING,
        "(午饭|午餐)([之|以]前|时间)": NOON,
        "(午饭|午餐)[之|以]后|吃完午饭": DayPart(13, 12),
        "下班[之|以]前": DayPart(17, 12),
        "下班([之|以]后|的时候|时间|时)|(晚饭|晚餐)([之|以]前|时间)": DayPart(18, 12),
        "(晚饭|晚餐)[之|以]后|吃完晚饭": EVENING,
        "睡[觉][之|以]前": DayPart(22, 17),
    },
)
rules.add("piece", "<day_parts>", DueTime)

rules.add("piece", "[再][过|等]<delay:span>[左右]([以|之|过]后)|[再](过|等|隔)<delay:span>", DueTime)
rules.add("piece", "<length>[零|又]<span>[以|之]后", due_time.after_days_and_hours)
rules.add("loose", "<span>", lambda span: DueTime(delay=span, doubtful=True))
rules.add("piece", "每[隔|过]<step:span>[一次]", DueTime)
rules.add("piece", "每[隔]<seconds_in>[一次]", lambda seconds_in: DueTime(step=span(1, seconds_in)))
rules.words(
    "piece", {"每[个|到|逢]整点|每[个]小时[的]整点": DueTime(step=timedelta(hours=1), on_the_hour=True)}
)
rules.add(
    "piece",
    "[从]<first:clock>[开始|起](到|至|-)<last:clock>[之间|为止]",
    lambda first, last: DueTime(clocks=(first,), last_clock=last),
)
rules.add("piece", "([一]直到|到)<last_clock:clock>[为止|结束]", DueTime)
rules.add("piece", "从<clock>(开始|起)", lambda clock: DueTime(clocks=(clock,)))
