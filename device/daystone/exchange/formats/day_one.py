"""Day One's JSON, which its zips hold, and its plain text."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, tzinfo
from functools import partial
from itertools import pairwise
from zoneinfo import ZoneInfo

import msgspec
from dateutil.parser import isoparse
from msgspec import Struct

from daystone.diary.entry import Entry
from daystone.diary.imports.messages import Place
from daystone.exchange.audiences import tags_with_secrecy
from daystone.exchange.escaping import as_markdown
from daystone.exchange.fields import Field, as_lines, is_yes, role_of
from daystone.exchange.formats.header import fields_above
from daystone.exchange.import_files import ImportFile
from daystone.exchange.plain import from_markdown
from daystone.exchange.record import (
    Found,
    decoded_json,
    each_of,
    record_of,
    undated_opening,
    under,
    unknown_zones,
)
from daystone.exchange.written_dates import WrittenDate, date_at_start, moment_in, zone_named

_FIELD = re.compile(r"[ \t]*([^\W\d][\w ]{0,20})[:：][ \t]*(.*)")


class _Location(Struct, rename="camel"):
    time_zone_name: str | None = None


class _Entry(Struct, rename="camel"):
    creation_date: str
    text: str | None = None
    rich_text: str | None = None
    time_zone: str | None = None
    location: _Location | None = None
    uuid: str | None = None
    tags: list[str] | None = None
    starred: bool | None = None
    photos: list[object] | None = None
    videos: list[object] | None = None
    audios: list[object] | None = None
    pdf_attachments: list[object] | None = None


class _Style(Struct):
    strikethrough: bool = False


class _Run(Struct):
    text: str = ""
    attributes: _Style | None = None

    @property
    def is_struck(self) -> bool:
        return bool(self.attributes and self.attributes.strikethrough)


class _RichText(Struct):
    contents: list[_Run]


def read_json(file: ImportFile, entries: list[object], zone: tzinfo) -> Iterator[Found]:
    yield from unknown_zones(entries, "timeZone", file.place)
    yield from each_of(entries, _Entry, file.place, partial(_record, local_zone=zone))


def _record(entry: _Entry, place: Place, local_zone: tzinfo) -> Found:
    instant = isoparse(entry.creation_date.strip())
    zone = zone_named(entry.time_zone or (entry.location and entry.location.time_zone_name) or None)
    if zone is None and instant.utcoffset():
        zone = zone_named(instant.strftime("%z"))
    runs = _runs(entry.rich_text) if entry.rich_text else []
    if any(run.is_struck for run in runs):
        original = entry.text or "".join(f"~~{run.text}~~" if run.is_struck else run.text for run in runs)
        plain = from_markdown(as_markdown("".join(run.text for run in runs if not run.is_struck)))
        plain.has_struck_words = True
    else:
        original = entry.text or as_markdown("".join(run.text for run in runs))
        plain = from_markdown(original)
    media = (entry.photos, entry.videos, entry.audios, entry.pdf_attachments)
    plain.attachments = max(plain.attachments, sum(len(each or ()) for each in media))
    moment, starred = moment_in(instant, zone or local_zone), bool(entry.starred)
    return record_of(place, moment, plain, original, tags=entry.tags or (), starred=starred, ref=entry.uuid)


def _runs(rich_text: str) -> list[_Run]:
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.convert(decoded_json(rich_text), _RichText, strict=False).contents
    return []


def recognises_text(text: str) -> bool:
    lines = [line for line in text[:2000].split("\n")[:-1] if line.strip()]
    return any(_date_field(line) for at, line in enumerate(lines) if at == 0 or line.count("\t") == 2)


def read_text(file: ImportFile, text: str) -> Iterator[Found]:
    """Each entry opens with a line such as "Date: 1 January 2019 at 09:00", and perhaps more fields."""
    lines = text.split("\n")
    starts = [number for number, line in enumerate(lines) if _date_field(line)]
    if any(map(str.strip, lines[: starts[0]])):
        yield undated_opening(file.place, starts[0])
    entries = (_text_entry(file, lines, start, stop) for start, stop in pairwise([*starts, len(lines)]))
    yield from under(fields_above(lines[: starts[0]]), (found for each in entries for found in each))


def _text_entry(file: ImportFile, lines: list[str], start: int, stop: int) -> Iterator[Found]:
    fields, body = [], start + 1
    while body < stop and (found := _FIELD.fullmatch(lines[body])):
        if not (_is_set_off(lines[body]) or role_of(found[1]) in ("tags", "starred")):
            break
        fields.append(Field(found[1], found[2].strip()))
        body += 1
    words = as_lines(each for each in fields if each.role not in ("tags", "starred", "surroundings"))
    plain = from_markdown("\n".join([*words, *lines[body:stop]]))
    tags = [tag for each in fields if each.role == "tags" for tag in re.split("[,，]", each.value)]
    starred = any(each.role == "starred" and is_yes(each.value) for each in fields)
    when, original = _when(_date_field(lines[start]) or ""), "\n".join(lines[start + 1 : stop])
    return under(fields, [record_of(file.line(start + 1), when, plain, original, tags=tags, starred=starred)])


def _is_set_off(line: str) -> bool:
    """By Day One's tabs, or the spaces that an editor made of them. An entry's own "Date:" is not."""
    return line.startswith(("\t", "  ")) or ":\t" in line


def _date_field(line: str) -> str | None:
    """Between tabs, it counts even if the date is bad."""
    found = _FIELD.fullmatch(line[:200]) if _is_set_off(line) else None
    if found is None or role_of(found[1]) != "date" or not re.search(r"\d", found[2]):
        return None
    written = date_at_start(found[2])
    return found[2] if (written and not written[0].lacks_year) or line.count("\t") == 2 else None


def _when(written: str) -> WrittenDate | str:
    """A zone's name, in any language, may stand before or after the time."""
    if (found := date_at_start(written)) is None:
        return written
    if not found[0].clock and len(words := found[1].split(maxsplit=1)) == 2:
        found = date_at_start(f"{found[0].written} {words[1]}") or found
    return found[0]


def write_json(entries: Iterable[Entry]) -> Iterator[bytes]:
    yield b'{"metadata": {"version": "1.0"}, "entries": ['
    for number, entry in enumerate(entries):
        created = entry.moment.time.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        written = {
            "uuid": entry.id.upper(),
            "creationDate": created,
            "modifiedDate": created,
            "timeZone": _zone_name(entry),
            "starred": entry.marks.starred,
            "tags": tags_with_secrecy(entry),
            "text": as_markdown(entry.text),
        }
        yield (b",\n" if number else b"\n") + msgspec.json.encode(written)
    yield b"\n]}\n"


def _zone_name(entry: Entry) -> str:
    time, zone = entry.moment.time, zone_named(entry.moment.zone)
    is_named = isinstance(zone, ZoneInfo) and time.astimezone(zone).utcoffset() == time.utcoffset()
    return entry.moment.zone if is_named else "GMT" + time.strftime("%z")[:5]
