"""Chinese numerals and lengths of time."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from daystone.when.calendar import Unit
from daystone.when.chart_parser import Rules
from daystone.when.past.digits import YEARS
from daystone.when.past.times import Length, added, length

_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"〇": 0, "○": 0, "两": 2}
_PLACES = {"十": 10, "廿": 20, "卅": 30, "百": 100, "千": 1000}
NUMERALS = "".join(_DIGITS | _PLACES) + "万"
NUMERAL_SET = frozenset(NUMERALS)
_WELL_FORMED = re.compile("(?:D千零?)?(?:D百零?)?(?:D?十|[廿卅])?D?".replace("D", "[一二两三四五六七八九]"))
# A weekday's numeral and the 零 of 一年零三个月 are no part of the number after them.
_ENDS_A_WORD = re.compile("[周期拜].|[年月]零")

rules = Rules()


def read_numerals(tokens: Sequence[str], at: int) -> Iterator[tuple[str, int, object]]:
    """The readings of a whole run of numerals."""
    if tokens[at] not in NUMERAL_SET:
        return
    before = "".join(tokens[max(0, at - 2) : at])
    if before[-1:] in NUMERAL_SET and not _ENDS_A_WORD.fullmatch(before):
        return
    run = "".join(takewhile(NUMERAL_SET.__contains__, tokens[at : at + 9]))
    end = at + len(run)
    if _WELL_FORMED.fullmatch(run):
        value = _by_place(run)
        yield "number", end, value
        yield "spelled", end, value
        if run[0] in "廿卅":
            yield "lunar_day", end, value
        if value in YEARS and "千" in run:
            yield "year", end, value
    elif all(numeral in _DIGITS for numeral in run):
        value = int("".join(str(_DIGITS[numeral]) for numeral in run))
        if len(run) == 4 and value in YEARS:
            yield "year", end, value
        if len(run) == 2 and "两" not in run:
            yield "short_year", end, value
        if len(run) == 2 and (value == 35 or (value > 10 and value % 10 == value // 10 + 1)):
            yield "either", end, divmod(value, 10)


def _by_place(run: str) -> int:
    total = digit = 0
    for numeral in run:
        if numeral in _PLACES:
            total, digit = total + (digit or 1) * _PLACES[numeral], 0
        else:
            digit = _DIGITS[numeral]
    return total + digit


rules.words(
    "unit",
    {
        "天|日": Unit.DAY,
        "[个](周|星期|礼拜)": Unit.WEEK,
        "个月": Unit.MONTH,
        "[个]季度": Unit.QUARTER,
        "年": Unit.YEAR,
    },
)
rules.words("either", {"[好]几|数": (2, 6), "十几|十多": (11, 19)})


@rules.reads("length", "<number><unit>")
def _counted(number: int, unit: Unit) -> Length | None:
    """2019年前 is "before 2019"."""
    return None if unit is Unit.YEAR and number in YEARS else length(unit, number)


rules.add("length", "<either><unit>", lambda either, unit: length(unit, *either))
rules.add(
    "length",
    "<number>.<digits><unit>",
    lambda number, digits, unit: length(unit, float(f"{number}.{digits}")),
)
rules.add("length", "半<unit>", lambda unit: length(unit, 0.5))
rules.add("length", "<number><unit>半|<number>个半<unit>", lambda number, unit: length(unit, number + 0.5))
rules.add("length", "<number>个半月|半月", lambda number=0: length(Unit.MONTH, number + 0.5))
rules.add(
    "length",
    "<number><unit>多|<number>[个]多<unit>",
    lambda number, unit: length(unit, number, number + (9 if number % 10 == 0 else 0.9)),
)
rules.add("length", "<number>个多月", lambda number: length(Unit.MONTH, number, number + 1))
rules.words("length", {"两月": length(Unit.MONTH, 2)})
rules.add("length", "<larger:length>[零|又]<smaller:length>", added)
