"""Who an imported entry is for, in any format. The narrowest that is stated wins, and doubt means secret."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from daystone.diary.entry import AUDIENCES, Entry
from daystone.exchange.fields import PRIVACY_ROLES, Field, audience_named, is_no, is_yes, role_of
from daystone.exchange.secret_marks import is_instruction, is_secret_heading

# "name: value" as people, Logseq, Dataview, Org and TOML write it.
_LINE = re.compile(
    r"""^[ \t>*_"'<!%-]*+(?P<org>#\+|:)?(?P<name>[^\W\d][\w -]{0,30}+)[*_"']*+ *+"""
    r"(?P<mark>::|[:：=])(?P<value>.*)",
    re.M,
)
_INLINE = re.compile(r"[\[(]([\w -]{1,40}+)::([^\[\]()\n]*+)[\])]")


@dataclass(frozen=True, slots=True)
class Stated:
    audience: str
    is_understood: bool = True


IN_DOUBT = Stated("secret", is_understood=False)


def audience_of(fields: Iterable[Field], tags: Iterable[str]) -> Stated | None:
    """None if nothing says. A label, such as #private, counts unless an audience is named."""
    fields = list(fields)
    stated = [each for field in fields if (each := _stated_by(field))]
    if not any(field.role == "audience" and field.value.strip() for field in fields):
        labels = [*fields, *(Field("", tag) for tag in tags)]
        stated += [Stated("secret") for label in labels if _is_secret_label(label)]
    return min(stated, key=lambda it: (AUDIENCES.index(it.audience), not it.is_understood), default=None)


def bearing_on_privacy(fields: Iterable[Field]) -> tuple[Field, ...]:
    return tuple(dict.fromkeys(field for field in fields if _stated_by(field) or _is_secret_label(field)))


def tags_with_secrecy(entry: Entry) -> tuple[str, ...]:
    """For an export that has tags and no audiences, so that a secret is still one when it is imported."""
    if entry.audience == "secret" and audience_of((), entry.marks.tags) is None:
        return (*entry.marks.tags, "secret")
    return entry.marks.tags


def is_narrower(audience: str, other: str) -> bool:
    return AUDIENCES.index(audience) < AUDIENCES.index(other)


def privacy_fields_in(text: str, is_header: bool = False) -> Iterator[Field]:
    """Lines that make it secret. Among an entry's words, "Audience: 200 people" is none."""
    lines = [
        (it["name"], it["value"], bool(is_header or it["org"] or it["mark"] == "::"))
        for it in _LINE.finditer(text)
    ]
    lines += [(name, value, True) for name, value in _INLINE.findall(text)]
    for name, written, is_field in lines:
        if (role := role_of(name)) in PRIVACY_ROLES:
            value = written.strip(" \t*_\"',")
            if role == "audience" and audience_named(value) not in (None, "secret"):
                continue
            if is_field or audience_named(value) == "secret" or (role == "secret" and is_yes(value)):
                yield Field(name, value)
        elif role == "tags":
            yield from (Field(name, tag) for tag in re.split("[,，:]", written) if is_field)


def _is_secret_label(field: Field) -> bool:
    """A tag may have levels, as in health/private."""
    levels = field.value.split("/") if field.role == "tags" or not field.name else [field.value]
    return "secret" in map(audience_named, levels) and field.role not in ("text", "title")


def _stated_by(field: Field) -> Stated | None:
    if any(role_of(name) in PRIVACY_ROLES for name in field.within):
        return IN_DOUBT
    role, is_weather = field.role, "surroundings" in map(role_of, field.within)
    if role == "title" and not field.within:
        return IN_DOUBT if is_secret_heading(field.value) or is_instruction(field.value) else None
    if role not in PRIVACY_ROLES or not field.value.strip() or (role == "visibility" and is_weather):
        return None
    named = audience_named(field.value)
    if role == "secret":
        is_secret = is_yes(field.value) or named == "secret"
        return None if is_no(field.value) else Stated("secret") if is_secret else IN_DOUBT
    if named is None:
        return IN_DOUBT
    # What another program showed to the world is not thereby offered to the box's guests.
    return Stated(named) if role == "audience" or named == "secret" else None
