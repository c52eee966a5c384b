"""One spelling for text that differs only in script, width or case."""

import unicodedata
from functools import cache

import opencc

_APOSTROPHES = str.maketrans("’‘ʼ", "'''")


def simplified(text: str) -> str:
    return _converted(text, "t2s")


def traditional(text: str) -> str:
    return _converted(simplified(text), "s2tw")


def fold(text: str) -> str:
    """The form in which text is matched. It is never stored or spoken in place of the owner's words."""
    return simplified(unicodedata.normalize("NFKC", text).translate(_APOSTROPHES).lower())


def _converted(text: str, direction: str) -> str:
    if text.isascii():
        return text
    # OpenCC reads C strings, which would end at a NUL.
    return "\0".join(_converter(direction).convert(part) for part in text.split("\0"))


@cache
def _converter(direction: str) -> opencc.OpenCC:
    return opencc.OpenCC(direction)
