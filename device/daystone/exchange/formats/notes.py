"""A note for each day, as in Obsidian and Logseq: Markdown, Org or text, dated by its name or header."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

import yaml

from daystone.exchange.escaping import as_markdown
from daystone.exchange.file_dates import date_in_name
from daystone.exchange.formats import headings
from daystone.exchange.record import Found, Record, is_yes, record_of, role_of
from daystone.exchange.source import File
from daystone.exchange.written_dates import WrittenDate, whole_date
from daystone.memory.entry import AUDIENCES, Entry

_HEADER = re.compile(r"\s*---[ \t]*\n(.{0,20000}?)\n---[ \t]*(?:\n|\Z)", re.S)


def read(file: File, text: str) -> Iterator[Found]:
    """Yields nothing if the file has no date. One that holds many dated entries is read as such."""
    fields, body = _header(text)
    named, stated = date_in_name(file.name), whole_date(_words(fields.get("date")))
    when, title = _agreed(named[0] if named else None, stated), named[1] if named else ""
    if when is None or (title and not stated):
        lines = text.split("\n")
        found, passed_over = headings.headings_in(lines)
        if len({each.when.written for each in found}) > (1 if when else 0):
            yield from headings.read(file, lines, found, passed_over)
            return
    if when is None:
        return
    plain = headings.plain_of(file, body)
    first, _, rest = plain.text.partition("\n")
    if (opening := whole_date(first)) and not opening.clock:
        plain.text = rest.strip()
    title = _words(fields.get("title")) or (title if named else PurePosixPath(file.name).stem)
    if (
        re.search(r"[^\W\d_]", title)
        and not whole_date(title)
        and title.casefold() not in plain.text.casefold()
    ):
        plain.text = f"{title}\n{plain.text}".strip()
    tags = fields.get("tags")
    record = record_of(
        file.place,
        when,
        plain,
        text,
        tags=map(_words, tags) if isinstance(tags, list) else re.split(r"[,，]|\s(?=#)", _words(tags)),
        starred=is_yes(_words(fields.get("starred"))),
        mood=_words(fields.get("mood")),
        ref=file.base_name,
    )
    if isinstance(record, Record) and fields.get("audience") in AUDIENCES:
        record = replace(record, details={"audience": fields["audience"]})
    yield record


def _agreed(named: WrittenDate | None, stated: WrittenDate | None) -> WrittenDate | None:
    """A note's header often says when the file was made, and its name which day it is about."""
    if named and stated and stated.clock and set(stated.readings.values()) & set(named.readings.values()):
        return stated
    return named or stated


def _header(text: str) -> tuple[dict[str, object], str]:
    if (found := _HEADER.match(text)) is None:
        return {}, text
    try:
        fields = yaml.load(found[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        fields = {
            name: value for name, _, value in (line.partition(": ") for line in found[1].split("\n")) if value
        }
    if not isinstance(fields, dict) or not fields:
        return {}, text
    roles = sorted(((role_of(name) or (name.lower(), 0), name) for name in fields), reverse=True)
    return {role: fields[name] for (role, _), name in roles}, text[found.end() :]


def _words(value: object) -> str:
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
