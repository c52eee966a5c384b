"""English as it is read aloud."""

import re

from num2words import num2words

from daystone.locales.en.when import MONTHS
from daystone.text import numerals
from daystone.text.numerals import CLOCK, DASH, DAY, ISO_DATE, MONTH, NUMBER, PHONE, rule

_MONTH_NAME = rf"\b({'|'.join(MONTHS)}|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)(?:\.(?= \d))?)(?!\w)"
_DAY = rf"(?<![\d.,:$])\b({DAY})(?:st|nd|rd|th)?\b(?![:.,]\d|%)"
_LATE_DAY = r"1[3-9]|2\d|3[01]"
_YEAR = r"(?:1[1-9]|20)\d\d"
_HALF_DAY = r"(?: ?([ap])(?:m\b|\.m\b(?:\.(?! (?-i:[A-Z])|$))?))"
_CODE_WORDS = r"code|pin|passcode|password|combination|phone|extension|ext|flight|zip|account|number is"
_CURRENCIES = {
    "$": ("dollar", "dollars", "cent", "cents"),
    "£": ("pound", "pounds", "penny", "pence"),
    "€": ("euro", "euros", "cent", "cents"),
    "¥": ("yuan", "yuan", "fen", "fen"),
}
_UNITS = {
    "km/h": ("kilometre an hour", "kilometres an hour"),
    "mph": ("mile an hour", "miles an hour"),
    "km": ("kilometre", "kilometres"),
    "cm": ("centimetre", "centimetres"),
    "mm": ("millimetre", "millimetres"),
    "m²": ("square metre", "square metres"),
    "kg": ("kilogram", "kilograms"),
    "mg": ("milligram", "milligrams"),
    "ml": ("millilitre", "millilitres"),
    "lbs": ("pound", "pounds"),
    "lb": ("pound", "pounds"),
    "oz": ("ounce", "ounces"),
    "mins": ("minute", "minutes"),
    "min": ("minute", "minutes"),
    "hrs": ("hour", "hours"),
    "hr": ("hour", "hours"),
    "°C": ("degree Celsius", "degrees Celsius"),
    "°F": ("degree Fahrenheit", "degrees Fahrenheit"),
    "°": ("degree", "degrees"),
    "%": ("percent", "percent"),
}
_SCALES = {"k": "thousand", "m": "million", "bn": "billion"}
_FRACTIONS = {"1/2": "one half", "1/3": "one third", "2/3": "two thirds", "1/4": "one quarter"}
_FRACTIONS |= {"3/4": "three quarters"}
_SIGNS = {"&": "and", "+": "plus", "=": "equals", "×": "times", "@": "at", "<": "under", ">": "over"}
_SIGNS |= {"²": "squared", "³": "cubed", "%": "percent"}
_PAUSES = str.maketrans("，、。？！；（）", ",,.?!;,,")


def write_out(text: str) -> str:
    """The text with its numbers, dates, times and signs in words."""
    return numerals.rewritten(text, _RULES)


def _words(value: int, kind: str = "cardinal") -> str:
    return str(num2words(value, to=kind)).replace(",", "")


def _digits(digits: str) -> str:
    return " ".join(_words(int(digit)) for digit in digits)


def _number(written: str) -> str:
    whole, _, fraction = written.replace(",", "").partition(".")
    longest = 15 if "," in written or whole.endswith("000") else 6
    said = _words(int(whole)) if numerals.is_quantity(whole, longest) else _digits(whole)
    return f"{said} point {_digits(fraction)}" if fraction else said


def _year(written: str) -> str:
    return _words(int(written), "year")


def _date(month: str, day: str, year: str | None, day_first: bool = False) -> str:
    name = next(name for name in MONTHS if name.startswith(month[:3]))
    ordinal = _words(int(day), "ordinal")
    said = f"the {ordinal} of {name}" if day_first else f"{name} {ordinal}"
    return f"{said}, {_year(year)}" if year else said


def _iso_date(match: re.Match[str]) -> str:
    return _date(MONTHS[int(match[3]) - 1], match[4], match[1]) + (" at " if match[0][-1] == "T" else "")


def _clock(hour: str, minute: str | None, second: str | None, half_day: str | None) -> str:
    said = [_words(int(hour))]
    if minute and minute != "00":
        said.append(("oh " if minute < "10" else "") + _words(int(minute)))
    elif not half_day:
        if int(hour) in (0, 24):
            said = ["midnight"]
        else:
            said.append("o'clock" if int(hour) <= 12 else "hundred")
    if second and second != "00":
        said.append(f"and {_words(int(second))} second{'' if second == '01' else 's'}")
    # The hyphen keeps the A a letter, not the article.
    return " ".join([*said, f"{half_day.upper()}-M"] if half_day else said)


def _money(match: re.Match[str]) -> str:
    one, many, small_one, small_many = _CURRENCIES[match[1]]
    if scale := match[3] or match[4]:
        return f" {_number(match[2])} {_SCALES.get(scale.lower(), scale)} {many}"
    whole, _, cents = match[2].partition(".")
    if len(cents) > 2:
        return f" {_number(match[2])} {many}"
    small = int(cents.ljust(2, "0"))
    parts = [f"{_number(whole)} {one if whole == '1' else many}"] if whole != "0" or not small else []
    if small:
        parts.append(f"{_words(small)} {small_one if small == 1 else small_many}")
    return " " + " and ".join(parts)


def _decade(match: re.Match[str]) -> str:
    said = _year(match[1]) if len(match[1]) == 4 else _words(int(match[1]))
    return said[:-1] + "ies" if said.endswith("y") else said + "s"


def _groups(written: str) -> str:
    groups = ", ".join(map(_digits, re.findall(r"\d+", written)))
    return f"plus {groups}" if written.startswith("+") else groups


_RULES = (
    rule(r"(?<=\d)[-–](?=[12]\d{3}-\d\d-\d\d)", " to "),
    rule(ISO_DATE, _iso_date),
    # 3/5/2025 is March or May by country, so only a date with one reading is given its month's name.
    rule(rf"\b({MONTH})/({_LATE_DAY})/({_YEAR})\b", lambda m: _date(MONTHS[int(m[1]) - 1], m[2], m[3])),
    rule(rf"\b({_LATE_DAY})/({MONTH})/({_YEAR})\b", lambda m: _date(MONTHS[int(m[2]) - 1], m[1], m[3])),
    rule(PHONE, lambda m: f" {_groups(m[0])}"),
    rule(rf"\b((?:{_CODE_WORDS})(?: is| was|:|\.)? #?)(\d{{3,}}+)\b", lambda m: m[1] + _digits(m[2]), re.I),
    rule(r"\b(call(?:ed)?|dial(?:l?ed)?) (911|999|11[0-9]|120)\b", lambda m: f"{m[1]} {_digits(m[2])}", re.I),
    rule(r"(?<![\d-])(\d++(?:-\d++){2,})", lambda m: ", ".join(map(_number, m[0].split("-")))),
    rule(rf"([$£€¥])({NUMBER})[-–]\1?({NUMBER})", r"\2 to \1\3"),
    rule(r"(?:(?<=[\d%°])|(?<=°[CF])|(?<=\d[ap]m)|(?<=\d(?:st|nd|rd|th)))(?:[-–—~]| [–~] )(?=-?\d)", " to "),
    rule(rf"(?<=:\d\d){DASH}(?=\d\d?:\d\d)", " to "),
    rule(
        rf"(?:\b[Tt]he )?{_DAY} (?:of )?{_MONTH_NAME}(?:,? ({_YEAR})\b)?",
        lambda m: _date(m[2], m[1], m[3], True),
    ),
    rule(rf"{_MONTH_NAME} {_DAY}(?:,? ({_YEAR})\b)?", lambda m: _date(m[1], m[2], m[3])),
    rule(rf"{CLOCK}{_HALF_DAY}?", lambda m: _clock(m[1], m[2], m[3], m[4]), re.I),
    rule(rf"\b(1[0-2]|0?[1-9])(?:\.([0-5]\d))?{_HALF_DAY}", lambda m: _clock(m[1], m[2], None, m[3]), re.I),
    rule(r"(?<![\w.)-])-(?=[$£€¥]?\.?\d)", "minus "),
    rule(r"(?<![\w.])\.(?=\d)", "0."),
    rule(rf"([$£€¥]) ?({NUMBER})(?:(k|m|bn)\b| (thousand|[mb]illion)\b)?", _money, re.I),
    rule(rf"({NUMBER}) ?([$£€¥])", lambda m: f"{_number(m[1])} {_CURRENCIES[m[2]][m[1] != '1']} "),
    rule(
        rf"({NUMBER}) ?({'|'.join(_UNITS)})(?![A-Za-z])",
        lambda m: f" {_number(m[1])} {_UNITS[m[2]][m[1] != '1']}",
    ),
    rule(r"(?<!\d)(\d{1,9})(?:st|nd|rd|th)\b", lambda m: _words(int(m[1]), "ordinal"), re.I),
    rule(r"'?\b((?:1[1-9]|20)\d0|[2-9]0)'?s\b", _decade),
    rule(r"(?<=\d) (?=1/[234]\b|2/3\b|3/4\b)(?!.../)", " and "),
    rule(r"(?<![\d/])(1/[234]|2/3|3/4)(?![\d/])", lambda m: _FRACTIONS[m[0]]),
    rule(r"\b(\d\d?)/(5|10|100)(?![\d/])", r"\1 out of \2"),
    rule(r"(?<=\d)/(?=\d)", " "),
    rule(r"(?:#|\bNo\. ?|№ ?)(?=\d)", "number "),
    rule(r"~ ?(?=\d)", "about "),
    rule(r"(?<![\d.])\d++(?:\.\d++){2,}", lambda m: " point ".join(map(_number, m[0].split(".")))),
    rule(r"(?<=[A-Z])\d{3,}", lambda m: f" {_digits(m[0])} "),
    rule(r"(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])", " "),
    # A count before a plural is the one place where 1850 is not a year.
    rule(
        rf"(?<![\d.,])(?<!\b[Ii]n )({_YEAR})(?= (?:people|(?!was\b)[a-z]+[^\Wisu]s)\b)",
        lambda m: _number(m[1]),
    ),
    rule(rf"(?<![\d.,]){_YEAR}(?!\d|[.,]\d)", lambda m: _year(m[0])),
    rule(NUMBER, lambda m: _number(m[0])),
    rule(f"[{''.join(_SIGNS)}]", lambda m: f" {_SIGNS[m[0]]} "),
    rule("[，、。？！；（）]", lambda m: m[0].translate(_PAUSES) + " "),
    rule("[《》「」『』【】~]", " "),
    rule(r" (?=[,.?!;:](?:\s|$))", ""),
)
