"""Numbers, ordinals, years and lengths of time in words."""

from daystone.when.calendar import Unit
from daystone.when.chart_parser import Rules
from daystone.when.past.digits import YEARS
from daystone.when.past.times import Length, added, length

rules = Rules()


def _numbered(words: str, first: int, stride: int = 1) -> dict[str, int]:
    return {word: first + stride * index for index, word in enumerate(words.split())}


rules.words("ones", _numbered("one two three four five six seven eight nine", 1))
rules.words("tens", _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10))
rules.words(
    "two_figures", _numbered("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen", 10)
)
rules.words("two_figures", {"nineteen": 19})
rules.add("two_figures", "<tens> [[-] <ones>]", lambda tens, ones=0: tens + ones)
rules.add("spelled", "<value:ones> | <value:two_figures>")
rules.add("number", "<spelled>")
rules.add("number", "(a|<ones>) hundred [[and] <spelled>]", lambda ones=1, spelled=0: 100 * ones + spelled)

rules.words("first_ordinals", _numbered("first second third fourth fifth sixth seventh eighth ninth", 1))
rules.words("ordinal", _numbered("tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth", 10))
rules.words("ordinal", _numbered("seventeenth eighteenth nineteenth twentieth", 17) | {"thirtieth": 30})
rules.add("ordinal", "[<tens> [-]] <ones:first_ordinals>", lambda ones, tens=0: tens + ones)
rules.add("ordinal", "<small> (st|nd|rd|th)")

rules.add("place", "<ordinal>")
rules.words("place", {"last|final": -1, "second [to] last|penultimate": -2})


@rules.reads(
    "year",
    "<century:two_figures> [-] <rest:two_figures>",
    "<century:two_figures> (oh|o) <rest:ones>",
    "<century:two_figures> hundred [[and] <rest:spelled>]",
)
def _year_in_pairs(century: int, rest: int = 0) -> int | None:
    return 100 * century + rest if 15 <= century <= 20 else None


@rules.reads("year", "<ones> thousand [<hundreds:ones> hundred] [[and] <spelled>]")
def _year_in_full(ones: int, hundreds: int = 0, spelled: int = 0) -> int | None:
    year = 1000 * ones + 100 * hundreds + spelled
    return year if year in YEARS else None


rules.words(
    "unit",
    {
        "day": Unit.DAY,
        "week|wk": Unit.WEEK,
        "month": Unit.MONTH,
        "quarter|qtr": Unit.QUARTER,
        "year|yr": Unit.YEAR,
        "decade": Unit.DECADE,
    },
)
rules.words(
    "units",
    {
        "days": Unit.DAY,
        "weeks|wks": Unit.WEEK,
        "months": Unit.MONTH,
        "quarters|qtrs": Unit.QUARTER,
        "years|yrs": Unit.YEAR,
        "decades": Unit.DECADE,
    },
)
rules.add("units", "<unit>")

rules.add("count", "<number>")
rules.add("count", "<number> and a half", lambda number: number + 0.5)
rules.add("count", "<number> . <digits>", lambda number, digits: float(f"{number}.{digits}"))
rules.words("count", {"a|an": 1, "[a] couple [of]": 2, "half a|[a] half": 0.5, "a dozen": 12})

rules.add("length", "<count> [-] <units>", lambda count, units: length(units, count))
rules.add("length", "<count> <units> and a half", lambda count, units: length(units, count + 0.5))
rules.add("length", "<count> (fortnight|fortnights)", lambda count: length(Unit.WEEK, 2 * count))
rules.add("length", "([a] few|several|some) <units>", lambda units: length(units, 2, 6))
rules.add("length", "<count> <units> or two", lambda count, units: length(units, count, count + 1))
rules.add("length", "<larger:length> [,] [and] <smaller:length>", added)


@rules.reads("length", "<least:number> or <most:number> <units>")
def _either(least: int, most: int, units: Unit) -> Length | None:
    return length(units, least, most) if least < most else None
