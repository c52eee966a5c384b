"""Journey's export: a JSON file for each entry."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta, tzinfo
from functools import partial

from dateutil.parser import isoparse
from msgspec import Struct, field

from daystone.diary.imports.messages import BadRecord, Place
from daystone.exchange.import_files import ImportFile
from daystone.exchange.plain import from_html, from_markdown
from daystone.exchange.record import Found, Record, each_of, record_of, unknown_zones
from daystone.exchange.written_dates import moment_in, zone_named

DATE_FIELDS = {"date_journal", "dateOfJournal"}
# In milliseconds this is still February 1970.
_SECONDS_BELOW = 5_000_000_000

# Its five faces run from 0.25 to 1.75, and 0 is none.
_FACES = {0.25: 1, 0.75: 3, 1.0: 5, 1.25: 8, 1.75: 10}


class _Entry(Struct):
    date_journal: int | None = None
    date_of_journal: str = field(default="", name="dateOfJournal")
    timezone: str | None = None
    id: str | None = None
    type: str | None = None
    text: str | None = None
    tags: list[str] | None = None
    favourite: bool | None = None
    sentiment: float | None = None
    photos: list[object] | None = None
    attachments: list[object] | None = None


def read(file: ImportFile, entries: list[object], zone: tzinfo) -> Iterator[Found]:
    yield from unknown_zones(entries, "timezone", file.place)
    yield from each_of(entries, _Entry, file.place, partial(_record, local_zone=zone))


def _record(entry: _Entry, place: Place, local_zone: tzinfo) -> Found:
    if entry.date_journal is None:
        instant = isoparse(entry.date_of_journal)
    else:
        if 0 < entry.date_journal < _SECONDS_BELOW:
            return BadRecord(place, "seconds")
        instant = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=entry.date_journal)
    moment, original = moment_in(instant, zone_named(entry.timezone) or local_zone), entry.text or ""
    is_html = "html" in entry.type.lower() if entry.type else original.startswith("<p")
    plain = from_html(original) if is_html else from_markdown(original)
    plain.attachments += len(entry.photos or entry.attachments or ())
    starred = bool(entry.favourite)
    record = record_of(place, moment, plain, original, tags=entry.tags or (), starred=starred, ref=entry.id)
    if isinstance(record, Record) and entry.sentiment:
        face = min(_FACES, key=lambda each: abs(each - (entry.sentiment or 0)))
        return replace(record, marks=replace(record.marks, mood_score=_FACES[face]))
    return record
