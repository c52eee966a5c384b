"""A note for each day, as in Obsidian and Logseq: Markdown, Org or text, dated by its name or header."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

import yaml

from daystone.exchange.escaping import as_markdown
from daystone.exchange.file_dates import date_in_name, date_of_folder, year_in_name
from daystone.exchange.formats import headings
from daystone.exchange.formats.dated_lines import Look
from daystone.exchange.formats.outline import Outline, outline_of
from daystone.exchange.record import Found, Record, is_yes, ranked_role_of, record_of, tidy_tags
from daystone.exchange.source import File
from daystone.exchange.written_dates import WrittenDate, whole_date
from daystone.memory.entry import AUDIENCES, Entry

_HEADER = re.compile(r"\s*---[ \t]*\n(.{0,20000}?)\n---[ \t]*(?:\n|\Z)", re.S)
_HEADER_LINE = re.compile(r"[\s#-].*|[^:]+:.*|")
_LINE_END = re.compile("[\n\f\v\u2028\u2029]")
# Fewer dates than this are no sign of a diary, in a note that shows no other.
_MANY_DAYS = 3


def read(file: File, text: str, is_alone: bool) -> Iterator[Found]:
    """Yields nothing if the file has no date. One that holds many dated entries is read as such."""
    fields, body = _header(text)
    named, stated = date_in_name(file.name), whole_date(_words(fields.get("date")))
    when, title = _agreed(named[0] if named else None, stated), named[1] if named else ""
    lines = [""] * text.count("\n", 0, len(text) - len(body)) + _LINE_END.split(body)
    outline = outline_of(lines, year_in_name(file.name), file.suffix == ".org")
    if not outline.headings or (named and when is stated):
        is_diary = False
    elif when:
        is_diary = _has_days(lines, outline, _MANY_DAYS if named and not title else 2)
    else:
        is_diary = is_alone or len(outline.headings) >= _MANY_DAYS or _opens_with_date(lines, outline)
    if is_diary:
        yield from (_with_header(each, fields) for each in headings.read(file, lines, outline))
    elif when := when or date_of_folder(file.name):
        plain = headings.plain_of(file, body)
        first, _, rest = plain.text.partition("\n")
        if (opening := whole_date(first)) and not opening.clock and _share_a_day(opening, when):
            plain.text = rest.strip()
        title = _words(fields.get("title")) or (title if named else PurePosixPath(file.name).stem)
        for words in (_words(fields.get("text")), title):
            is_new = words.casefold() not in plain.text.casefold()
            if is_new and re.search(r"[^\W\d_]", words) and not whole_date(words):
                plain.text = f"{words}\n{plain.text}".strip()
        starred, mood = is_yes(_words(fields.get("starred"))), _words(fields.get("mood"))
        record = record_of(file.place, when, plain, text, starred=starred, mood=mood, ref=file.base_name)
        yield _with_header(record, fields)


def _has_days(lines: list[str], outline: Outline, fewest: int) -> bool:
    """Whether a note with a date of its own is still a diary of many days."""
    days = {each.when.written for each in outline.headings if each.line.look < Look.MENTIONED}
    return len(days) >= fewest and _opens_with_date(lines, outline)


def _opens_with_date(lines: list[str], outline: Outline) -> bool:
    """At once, or under a title."""
    first, above = outline.headings[0], headings.lines_above(lines, outline)
    if first.line.look == Look.ALONE or (first.line.look == Look.TITLED and not first.line.title):
        return above <= 2
    return not above and bool(first.when.readings)


def _with_header(record: Found, fields: dict[str, object]) -> Found:
    if not isinstance(record, Record):
        return record
    listed = fields.get("tags")
    tags = map(_words, listed) if isinstance(listed, list) else re.split(r"[,，]|\s(?=#)", _words(listed))
    details = {"audience": fields["audience"]} if fields.get("audience") in AUDIENCES else {}
    return replace(
        record, marks=replace(record.marks, tags=tidy_tags([*tags, *record.marks.tags])), details=details
    )


def _share_a_day(one: WrittenDate, other: WrittenDate) -> bool:
    return one.lacks_year or bool(set(one.readings.values()) & set(other.readings.values()))


def _agreed(named: WrittenDate | None, stated: WrittenDate | None) -> WrittenDate | None:
    """A note's header often says when the file was made, and its name which day it is about."""
    if named and stated and stated.clock and stated.readings and _share_a_day(stated, named):
        return stated
    return named or stated


def _header(text: str) -> tuple[dict[str, object], str]:
    if (found := _HEADER.match(text)) is None:
        return {}, text
    try:
        fields = yaml.load(found[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        if not all(map(_HEADER_LINE.fullmatch, found[1].split("\n"))):
            # Words between two rules.
            return {}, text
        fields = {
            name: value for name, _, value in (line.partition(": ") for line in found[1].split("\n")) if value
        }
    if not isinstance(fields, dict) or not fields:
        return {}, text
    roles = sorted(((ranked_role_of(name) or (name.lower(), 0), name) for name in fields), reverse=True)
    return {role: fields[name] for (role, _), name in roles}, text[found.end() :]


def _words(value: object) -> str:
    # To YAML, the link [[2024-03-05]] is a list in a list.
    for _ in range(2):
        value = value[0] if isinstance(value, list) and len(value) == 1 else value
    return value.strip() if isinstance(value, str) else ""


def note_of(entry: Entry, recording: str | None) -> bytes:
    marks = entry.marks
    fields = {
        "date": entry.moment.time.isoformat(timespec="seconds"),
        "tags": [re.sub(r"\s+", "-", tag) for tag in marks.tags],
        "starred": marks.starred,
        "mood": marks.mood or (marks.mood_score and f"{marks.mood_score}/10"),
        "audience": entry.audience != "owner" and entry.audience,
    }
    header = yaml.safe_dump(
        {name: value for name, value in fields.items() if value}, allow_unicode=True, sort_keys=False
    )
    embed = f"\n![[{recording}]]\n" if recording else ""
    return f"---\n{header}---\n{as_markdown(entry.text)}\n{embed}".encode()
