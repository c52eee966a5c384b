"""One spelling for an English name, and which names may be one person."""

import re
from typing import Literal

from daystone.locales.en.names.lists import ENGLISH, LISTS, TITLES


def key(folded: str) -> str:
    title, *rest = folded.replace(".", " ").split() or [""]
    return " ".join([TITLES.get(title, title) if rest else title, *rest])


def gender(key: str) -> Literal["she", "he"] | None:
    title = key.partition(" ")[0]
    return "she" if title in LISTS.titles["she"] else "he" if title in LISTS.titles["he"] else None


def might_be_same(one: str, other: str) -> bool:
    shorter, longer = sorted(
        ([word for word in each.split() if word not in TITLES] for each in (one, other)), key=len
    )
    if not shorter:
        return False
    if len(shorter) == 1:
        return _are_alike(shorter[0], longer[0]) or shorter[0] == longer[-1]
    is_same_family = longer[-1].startswith(shorter[-1]) or shorter[-1].startswith(longer[-1])
    return is_same_family and _are_alike(shorter[0], longer[0])


def _are_alike(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    stem = re.sub(r"(.)\1?(?:y|ie)$", r"\1", short)
    return (
        (len(stem) > 2 and long.startswith(stem))
        or short == long
        or any(one in names and other in names for names in LISTS.short["names"])
        or (ENGLISH.morphology.sounds_alike(one, other, as_name=True) and _vowels(one) == _vowels(other))
    )


def _vowels(word: str) -> int:
    return len(re.findall("[aeiouy]+", word.removesuffix("e")))
