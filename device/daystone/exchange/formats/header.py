"""The header of a note: YAML, or lines that were meant as such."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from daystone.base.saved_text import without_lone_surrogates
from daystone.exchange.audiences import privacy_fields_in
from daystone.exchange.fields import PRIVACY_ROLES, Field, audience_named, role_of
from daystone.exchange.plain import tags_in

_RULE = r"(?:-{3,}+|\+\+\+|—-?)"
_HEADER = re.compile(rf"\s*+{_RULE}[ \t]*+\n(.{{0,20000}}?)\n(?:{_RULE}|\.\.\.)[ \t]*+(?:\n|\Z)", re.S)
_LOWER_HEADER = re.compile(r"(?<=\n)---[ \t]*+\n((?:(?!---|\.\.\.).++\n)++)(?=(?:---|\.\.\.)[ \t]*+$)", re.M)
_NAMED = re.compile(r"[ \t]*+([^\s:：=#-][^:：=]{0,60}+)(?:[:：]++|=)(.*)")
_CONTINUED = re.compile(r"[\s#-].*|")
_DEEPEST = 20


@dataclass(frozen=True)
class Header:
    fields: list[Field]
    # How many characters of the text it takes up.
    length: int


def header_of(text: str) -> Header:
    """What cannot be read as a header stays in the text, and still says who that is for."""
    found = _HEADER.match(text)
    if found and (fields := _fields(found[1])) is not None:
        return Header(fields, found.end())
    if found:
        return Header(_for_privacy(found[1]), 0)
    is_unclosed = re.match(rf"\s*+{_RULE}", text)
    return Header(_for_privacy(text.lstrip().partition("\n\n")[0]) if is_unclosed else [], 0)


def fields_above(lines: list[str]) -> list[Field]:
    """What the undated lines at the top of a file say of who all its entries are for."""
    written = "\n".join(lines)
    titles = [Field("title", line) for line in lines if line.strip() and not line.startswith(("- ", " "))]
    return [*_for_privacy(written), *titles, *(Field("", tag) for tag in tags_in(written))]


def lower_headers(text: str) -> Iterator[Field]:
    """The fields of each header that has a title or a date above it. They can hide, and never share."""
    for written in _LOWER_HEADER.findall(text):
        for each in _fields(written.rstrip()) or _for_privacy(written):
            if each.role != "audience" or audience_named(each.value) in (None, "secret"):
                yield each


def _for_privacy(written: str) -> list[Field]:
    listed = (each for each in _by_line(written.split("\n")) if each.role in PRIVACY_ROLES)
    return [*listed, *privacy_fields_in(written, is_header=True)]


def is_named_line(line: str) -> bool:
    return bool(_NAMED.fullmatch(line))


def _fields(written: str) -> list[Field] | None:
    """None for words between two rules."""
    lines = written.split("\n")
    try:
        if fields := list(_by_yaml(written)):
            # To YAML, "audience:secret" under another field is more of that field's value.
            named = {each.name.strip() for each in fields} | {name for each in fields for name in each.within}
            return fields + [each for each in _for_privacy(written) if each.name.strip() not in named]
    # The last two are from an escape that names no character.
    except (yaml.YAMLError, ValueError, OverflowError):
        pass
    if any(map(is_named_line, lines)) and all(is_named_line(it) or _CONTINUED.fullmatch(it) for it in lines):
        return list(_by_line(lines))
    return None


def _by_yaml(written: str) -> Iterator[Field]:
    """From the parser's events, which keep a name that is given twice, and never unfold an alias."""
    # For each list or mapping that is open: None for a list, "" while a name is awaited, or that name.
    names: list[str | None] = []
    for event in yaml.parse(written, yaml.BaseLoader):
        is_end = isinstance(event, yaml.CollectionEndEvent)
        if not (is_end or isinstance(event, yaml.NodeEvent)):
            continue
        if len(names) > _DEEPEST or not (names or isinstance(event, yaml.MappingStartEvent)):
            raise yaml.YAMLError
        if isinstance(event, yaml.CollectionStartEvent):
            names.append("" if isinstance(event, yaml.MappingStartEvent) else None)
            continue
        if is_end:
            names.pop()
        elif names[-1] == "":
            names[-1] = _value(event, written, "") or " "
            continue
        else:
            *within, name = [each for each in names if each] or [""]
            yield Field(name, _value(event, written, name), tuple(within))
        if names and names[-1]:
            names[-1] = ""


def _value(event: yaml.Event, written: str, name: str) -> str:
    if not isinstance(event, yaml.ScalarEvent):
        return f"*{getattr(event, 'anchor', '')}"
    value = without_lone_surrogates(event.value).strip()
    # To YAML the end of "Lunch: table #4 with Nora" is a comment, and "!secret" is a type.
    comment = re.compile(r"[ \t]*+#.*").match(written, event.end_mark.index) if event.end_mark else None
    if name and comment and (not value or role_of(name) in ("", "title", "text", "tags")):
        value += comment[0]
    return value.strip() or event.tag or ""


def _by_line(lines: list[str]) -> Iterator[Field]:
    name = ""
    for line in lines:
        if named := _NAMED.fullmatch(line):
            name, value = named[1].strip(" \t\"'"), named[2].strip()
        else:
            name = name if _CONTINUED.fullmatch(line) else ""
            value = "" if line.startswith("#") else line.strip().removeprefix("- ")
        is_list = value.startswith("[") and value.endswith("]")
        items = value.strip("[]").split(",") if is_list else [value]
        yield from (Field(name, item.strip(" \"'")) for item in items if item.strip(" -"))
