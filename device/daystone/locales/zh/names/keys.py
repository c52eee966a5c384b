"""One spelling for a Mandarin name, and which names may be one person."""

from typing import Literal

from daystone.locales.zh.names.lists import LISTS, MANDARIN, PREFIXES, SURNAMES, TITLES


def key(folded: str) -> str:
    return folded.replace(" ", "").replace("姊", "姐")


def gender(key: str) -> Literal["she", "he"] | None:
    if key.endswith(tuple(LISTS.she)):
        return "she"
    return "he" if key.endswith(tuple(LISTS.he)) else None


def might_be_same(one: str, other: str) -> bool:
    if MANDARIN.morphology.sounds_alike(one, other, as_name=True):
        return True
    (surname, given), (other_surname, other_given) = _parts(one), _parts(other)
    if surname and other_surname:
        return surname == other_surname and (not given or not other_given or given == other_given)
    shorter, longer = sorted((given, other_given), key=len)
    return bool(shorter) and longer.endswith(shorter)


def _parts(key: str) -> tuple[str, str]:
    """The surname and the given name, either of which may be unsaid."""
    title = max((title for title in TITLES if key.endswith(title) and key != title), key=len, default="")
    name = key.removesuffix(title)
    if len(name) == 2 and name[0] == name[1]:
        return "", name[0]
    if len(name) > 1 and name[0] in PREFIXES:
        name = name[1:].removesuffix("头")
    if name[:2] in LISTS.long_surnames:
        return name[:2], name[2:]
    return (name[0], name[1:]) if name[:1] in SURNAMES else ("", name)
