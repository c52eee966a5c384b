"""What the spoken forms of all languages share."""

import re
import unicodedata
from collections.abc import Callable, Sequence

Rule = tuple[re.Pattern[str], Callable[[re.Match[str]], str]]

NUMBER = r"(?<![0-9])(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}(?![0-9])|[0-9]++)(?:\.[0-9]++)?"
"""A whole or decimal number, perhaps with commas between its thousands."""

MONTH = r"(?:1[0-2]|0?[1-9])"
DAY = r"(?:3[01]|[12][0-9]|0?[1-9])"
ISO_DATE = rf"(?<![0-9])([12][0-9]{{3}})([-/.])({MONTH})\2({DAY})(?![0-9])(?:T(?=[0-9]{{2}}:))?"
CLOCK = r"(?<![0-9])(?<![0-9]:)(2[0-4]|[01]?[0-9]):([0-5][0-9])(?::([0-5][0-9]))?(?![0-9])"
DASH = r" ?[-–—~～] ?"
PHONE = (
    r"(?<![0-9.])(?:\+[0-9]{1,3}(?:[ -]?[0-9]{2,4}){2,5}"
    r"|(?:\([0-9]{2,4}\) ?|[0-9]{3,4}[ -])[0-9]{3,4}-[0-9]{4}"
    r"|0[0-9]{2,3}-[0-9]{7,8}"
    r"|1[3-9][0-9] [0-9]{4} [0-9]{4}"
    r"|[0-9]{3}-(?![0-9]{2}00)[0-9]{4})(?![0-9])"
)


def rule(pattern: str, say: Callable[[re.Match[str]], str] | str, flags: int = 0) -> Rule:
    return re.compile(pattern, flags), (lambda match: match.expand(say)) if isinstance(say, str) else say


def rewritten(text: str, rules: Sequence[Rule]) -> str:
    """Applies the rules in order, once every kind of digit has become 0 to 9."""
    text = "".join(map(_plain, text))
    for pattern, say in rules:
        text = pattern.sub(say, text)
    return " ".join(text.split())


def is_quantity(digits: str, longest: int) -> bool:
    """Leading zeros, or more digits than anyone counts with, mark a code."""
    return len(digits) <= longest and (digits == "0" or not digits.startswith("0"))


def _plain(character: str) -> str:
    if character.isascii():
        return character
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    if character in "²³":
        return character
    if character.isdigit():
        return f" {unicodedata.digit(character)} "
    if unicodedata.category(character) == "No":
        return f" {unicodedata.normalize('NFKC', character).replace('⁄', '/')} "
    if character in "℃℉％＋－＄￥￡．／：" or (character.isalpha() and "Ａ" <= character <= "ｚ"):
        return unicodedata.normalize("NFKC", character)
    return "-" if character == "\N{MINUS SIGN}" else character
