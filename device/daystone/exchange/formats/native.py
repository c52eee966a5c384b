"""Daystone's own format: JSON Lines with `text` and `time`, and whatever else an entry has."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, tzinfo
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from daystone.errors import BadInputError
from daystone.exchange.record import Bad, Found, Record
from daystone.exchange.source import File, Source
from daystone.language import languages
from daystone.memory.entries import check_text
from daystone.memory.entry import Entry, History, Marks, Origin
from daystone.moment import Moment

_SHAPE = '{"text": "...", "time": "2026-03-01T21:30"}'
_UNKNOWN_RECOGNISER = "imported"


class _Line(Struct, omit_defaults=True):
    time: str
    text: str
    # The owner's own name for it, which is kept as `ref`.
    id: str | int | None = None
    audience: Literal["secret", "owner", "family", "friends", "public"] = "owner"
    tags: tuple[str, ...] = ()
    starred: bool = False
    mood: str | Annotated[int, Meta(ge=1, le=10)] | None = None
    mood_score: Annotated[int, Meta(ge=1, le=10)] | None = None
    original: str | None = None
    # From here on, what only an export has.
    entry: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")] | None = None
    day: date | None = None
    zone: str | None = None
    clock_trusted: bool = True
    boot: str | None = None
    uptime: float | None = None
    language: str | None = None
    origin: Origin = "imported"
    uncorrected: str | None = None
    recording: str | None = None
    heard_by: str | None = None
    settled: bool = True


def recognises(file: File, text: str) -> bool:
    if file.suffix in (".jsonl", ".ndjson"):
        return True
    try:
        return bool(msgspec.json.decode(text.lstrip().partition("\n")[0], type=_Line))
    except (msgspec.DecodeError, RecursionError):
        return False


def read(file: File, text: str, source: Source, zone: tzinfo) -> Iterator[Found]:
    for number, written in enumerate(text.split("\n"), start=1):
        place = f"{file.place}, line {number}"
        try:
            if written.strip():
                line = msgspec.json.decode(written.strip(), type=_Line)
                yield _record(
                    line, place, source.beside(file, line.recording) if line.recording else None, zone
                )
        except (msgspec.DecodeError, RecursionError, BadInputError) as error:
            yield Bad(place, f"{str(error).rstrip('.')}. Each line must be like {_SHAPE}")


def _record(line: _Line, place: str, recording: File | None, zone: tzinfo) -> Record:
    check_text(line.text)
    moment = Moment.parse(line.time, zone)
    moment = Moment(moment.time, line.zone or moment.zone, line.clock_trusted, line.boot, line.uptime)
    if line.day and abs(line.day - moment.time.date()).days > 1:
        raise BadInputError("Its `day` does not fit its `time`.")
    details: dict[str, object] = {"audience": line.audience}
    details |= {"id": line.entry} if line.entry else {}
    details |= {"language": line.language} if line.language in languages() else {}
    details["history"] = History(line.day or moment.time.date(), line.origin, line.uncorrected)
    if recording:
        details |= {"heard_by": line.heard_by or _UNKNOWN_RECOGNISER, "settled": line.settled}
    marks = Marks(line.tags, line.starred, None, line.mood_score, line.original)
    marks = (
        replace(marks, mood_score=line.mood) if isinstance(line.mood, int) else replace(marks, mood=line.mood)
    )
    ref, is_missing = None if line.id is None else str(line.id), bool(line.recording and not recording)
    return Record(place, moment, line.text, marks, ref, is_missing, details, recording)


def line_of(entry: Entry, history: History, is_settled: bool, recording: str | None) -> bytes:
    moment, marks = entry.moment, entry.marks
    line = _Line(
        time=moment.time.isoformat(),
        text=entry.text,
        id=entry.ref,
        audience=entry.audience,  # type: ignore[arg-type]
        tags=marks.tags,
        starred=marks.starred,
        mood=marks.mood,
        mood_score=marks.mood_score,
        original=marks.original,
        entry=entry.id,
        day=entry.day,
        zone=moment.zone,
        clock_trusted=moment.clock_trusted,
        boot=moment.boot,
        uptime=moment.uptime,
        language=entry.language,
        origin=history.origin,
        uncorrected=history.uncorrected,
        recording=recording,
        heard_by=entry.heard_by,
        settled=is_settled,
    )
    encoded = msgspec.json.encode(line)
    # Some readers take these for line ends.
    for character in "\x85\u2028\u2029":
        encoded = encoded.replace(character.encode(), b"\\u%04x" % ord(character))
    return encoded + b"\n"
