"""Named values beside an entry's text: in a note's header, a row, or a JSON object."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from daystone.exchange.written_dates import phrase, whole_date
from daystone.text.folding import fold
from daystone.text.language import languages

PRIVACY_ROLES = ("audience", "visibility", "secret")

_LONGEST_NAME = 40
_WORD = re.compile(r"[^\W_]+")
_YES, _NO = ("1", "x", "*", "★", "⭐"), ("", "0", "-", "~")
_OF_THE_DATE = ("date", "time", "year", "month", "redundant")
# An address, a file, an identifier, or a template that was never filled in.
_FOR_A_PROGRAM = re.compile(
    r"\w++://\S++|\S+\.(?:png|jpe?g|gif|webp|heic|pdf|md)(?:\]\])?|[0-9a-f-]{20,}+|<%.*%>|\{\{.*\}\}", re.I
)


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    # Each item of a list is a field of its own.
    value: str
    # The names of the fields that it lies within, outermost first.
    within: tuple[str, ...] = ()

    @property
    def role(self) -> str:
        return role_of(self.name)


def fields_of(members: object) -> Iterator[Field]:
    """The members of a JSON object. A value that is more than a list of plain ones is left as "…".

    Of an object within it, such as `"meta": {"audience": "secret"}`, only the privacy is read.
    """
    for name, value in members.items() if isinstance(members, dict) else ():
        for item in value if isinstance(value, list) else [value]:
            if item is not None:
                yield Field(name, "…" if isinstance(item, dict | list) else str(item))
        if isinstance(value, dict) and role_of(name) not in ("tags", "surroundings"):
            inner = (each for each in fields_of(value) if each.role in PRIVACY_ROLES)
            yield from (replace(each, within=(name, *each.within)) for each in inner)


def as_lines(fields: Iterable[Field]) -> list[str]:
    """Those that the owner wrote, and not a program for its own use, as "Morning: ran five miles"."""
    values: dict[str, list[str]] = {}
    for each in filter(_is_the_owners, fields):
        values.setdefault(" ".join([*each.within, each.name]), []).append(each.value)
    return [f"{name}: {', '.join(items)}" if name else "\n".join(items) for name, items in values.items()]


def unworded(fields: Iterable[Field]) -> list[str]:
    """The names of those that `as_lines` leaves out, though they say more than a date or an audience."""
    return [
        " ".join([*each.within, each.name])
        for each in fields
        if each.value and each.role not in (*_OF_THE_DATE, *PRIVACY_ROLES) and not _is_the_owners(each)
    ]


def _is_the_owners(field: Field) -> bool:
    # "gym: false" would be found by a question about the gym, but "Cigarettes: 0" is a count like any other.
    is_count = field.value == "0" and field.role in ("", "mood")
    if (is_no(field.value) and not is_count) or _FOR_A_PROGRAM.fullmatch(field.value):
        return False
    if any(role_of(name) in ("machinery", "ref", "audience") for name in (*field.within, field.name)):
        return False
    if field.role in _OF_THE_DATE:
        return has_letters(field.value) and not whole_date(field.value)
    if field.role in ("secret", "visibility"):
        return not is_yes(field.value) and audience_named(field.value) is None
    return True


def says_deleted(fields: Iterable[Field]) -> bool:
    """By a yes, by the time at which it happened, or by a status."""
    return any(
        is_yes(each.value) or bool(re.fullmatch(r"[\d.]{9,}", each.value) or whole_date(each.value))
        if each.role == "deleted"
        else phrase("state").fullmatch(each.name) and phrase("deleted").fullmatch(each.value)
        for each in fields
        if not each.within
    )


def has_letters(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]", text))


def is_yes(written: str) -> bool:
    return written.strip().lower() in _YES or bool(phrase("yes").fullmatch(written.strip()))


def is_no(written: str) -> bool:
    return written.strip() in _NO or bool(phrase("no").fullmatch(written.strip()))


def audience_named(written: str) -> str | None:
    found = _looked_up(written, _table("audiences")) if len(written) <= _LONGEST_NAME else None
    return found[0] if found else None


def role_of(name: str) -> str:
    """What a column or a field of this name holds, or empty."""
    return found[0] if (found := ranked_role_of(name)) else ""


def ranked_role_of(name: str) -> tuple[str, int] | None:
    """With how far down the list of such names it is."""
    return _looked_up(name[:_LONGEST_NAME], _table("columns"))


def _looked_up(name: str, table: Mapping[str, tuple[str, int]]) -> tuple[str, int] | None:
    """In any letter case. A capital may also begin a word, as in isPrivate."""
    if found := table.get(name):
        return found
    spellings = (name, re.sub("(?<=[a-z])(?=[A-Z])", " ", name))
    return next(filter(None, (table.get(" ".join(_WORD.findall(fold(it)))) for it in spellings)), None)


@cache
def _table(part: str) -> Mapping[str, tuple[str, int]]:
    """What each name in this part of any exchange.toml means, with its place in its list."""
    return {
        name: (meaning, rank)
        for language in languages().values()
        for meaning, names in getattr(language.exchange, part).items()
        for rank, name in enumerate(names)
    }
