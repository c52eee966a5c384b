"""Daystone's own format: JSON Lines with `text` and `time`, and whatever else an entry has."""

import re
from collections.abc import Iterator
from datetime import date, tzinfo
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from daystone.base.errors import BadInputError
from daystone.base.moment import Moment
from daystone.diary.entry import Entry, History, Marks, Origin
from daystone.diary.imports.messages import BadRecord, Place
from daystone.exchange.audiences import privacy_fields_in
from daystone.exchange.fields import (
    PRIVACY_ROLES,
    Field,
    as_lines,
    fields_of,
    ranked_role_of,
    says_deleted,
    unworded,
)
from daystone.exchange.import_files import ImportFile, ImportFiles
from daystone.exchange.plain import Plain, from_text
from daystone.exchange.record import Deleted, Found, Record, decoded_json, left_out, misshapen, under
from daystone.exchange.written_dates import whole_date
from daystone.text.language import languages

SUFFIXES = (".jsonl", ".ndjson")
_SHAPE = '{"text": "...", "time": "2026-03-01T21:30"}'
_AT_MOST_A_CLOCK = re.compile(r"|\D{0,3}\d\d?[:点].{0,14}")
_UNKNOWN_RECOGNISER = "imported"


class _Line(Struct, omit_defaults=True):
    time: str
    text: str
    # The owner's own name for it, which is kept as `ref`.
    id: str | int | None = None
    # Never written: it opens the text.
    title: str | int | float | None = None
    # Only written from here. It is read as any format's is.
    audience: object = "owner"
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
    corrected: bool = False
    # Never written: it holds what the owner took out. Earlier releases wrote it.
    uncorrected: str | None = None
    recording: str | None = None
    heard_by: str | None = None
    settled: bool = True


_OWN_FIELDS = frozenset(_Line.__struct_fields__)


def recognises(file: ImportFile, text: str) -> bool:
    if file.suffix in SUFFIXES:
        return True
    try:
        return bool(msgspec.convert(decoded_json(text.lstrip().partition("\n")[0]), _Line))
    except (msgspec.DecodeError, RecursionError):
        return False


def read(file: ImportFile, text: str, source: ImportFiles, zone: tzinfo) -> Iterator[Found]:
    unread: dict[str, None] = {}
    for number, written in enumerate(map(str.strip, text.split("\n")), start=1):
        if not written:
            continue
        try:
            if says_deleted(fields_of(members := decoded_json(written))):
                yield Deleted(file.line(number))
                continue
            line = msgspec.convert(members := _under_own_names(members, zone), _Line, strict=False)
        except msgspec.ValidationError as error:
            yield misshapen(file.line(number), error)
        except (msgspec.DecodeError, RecursionError):
            yield BadRecord(file.line(number), "not-a-line", {"example": _SHAPE})
        else:
            fields = [it for it in fields_of(members) if it.name not in _OWN_FIELDS or it.name == "audience"]
            fields = [it for it in fields if it.role != "deleted" or as_lines([it])]
            unread |= {each.name: None for each in fields if as_lines([each]) or unworded([each])}
            fields.append(Field("title", str(line.title or "")))
            # An export names the audience of all but the owner's own entries.
            if line.entry and not any(each.role in PRIVACY_ROLES for each in fields):
                fields.append(Field("audience", "owner"))
            recording = source.beside(file, line.recording) if line.recording else None
            yield from under(fields, [_record(line, file.line(number), recording, zone)])
    yield from left_out(file.place, "fields", unread)


def _under_own_names(members: object, zone: tzinfo) -> object:
    """Another program may say `date` for `time`, give the two apart, or say `content` for `text`."""
    if not isinstance(members, dict) or ("entry" in members and "time" in members):
        return members
    members = dict(members)
    for role in ("text", "title", "time"):
        if members.get(role) is None and (name := _name_for(role, members)):
            members[role] = members.pop(name)
    clock = members.get("time") or ""
    if isinstance(clock, str) and _AT_MOST_A_CLOCK.fullmatch(clock) and (name := _name_for("date", members)):
        members["time"] = _as_iso(f"{members.pop(name)} {clock}".strip(), zone)
    return members


def _name_for(role: str, members: dict[str, object]) -> str | None:
    ranked = ((ranked_role_of(name), name) for name, value in members.items() if isinstance(value, str))
    return min(((rank[1], name) for rank, name in ranked if rank and rank[0] == role), default=(0, None))[1]


def _as_iso(written: str, zone: tzinfo) -> str:
    """As it is, if it is not one day beyond doubt."""
    when = None if re.match(r"\d{4}-\d\d-\d\dT", written) else whole_date(written)
    days = set(when.readings.values()) if when else set()
    return when.moment(days.pop(), zone).time.isoformat() if when and len(days) == 1 else written


def _record(line: _Line, place: Place, recording: ImportFile | None, zone: tzinfo) -> Record | BadRecord:
    title = str(line.title or "").strip()
    if not (line.text.strip() or title):
        return BadRecord(place, "empty")
    try:
        moment = Moment.parse(line.time, zone)
    except BadInputError:
        return BadRecord(place, "not-iso")
    moment = Moment(moment.time, line.zone or moment.zone, line.clock_trusted, line.boot, line.uptime)
    if line.day and abs(line.day - moment.time.date()).days > 1:
        return BadRecord(place, "wrong-day")
    # Having a first text, even an empty one, is what keeps a recogniser from writing over the owner's.
    uncorrected = (line.uncorrected or "") if line.corrected else line.uncorrected
    history = History(line.day or moment.time.date(), line.origin, uncorrected)
    details: dict[str, object] = {"history": history}
    details |= {"id": line.entry} if line.entry else {}
    details |= {"language": line.language} if line.language in languages() else {}
    if recording:
        details["heard_by"] = line.heard_by or _UNKNOWN_RECOGNISER
        details["settled"] = line.settled or uncorrected is not None
    # An export's text is an entry's own, to the letter.
    titled = line.text if line.text.lstrip().startswith(title) else f"{title}\n{line.text}".strip()
    plain = Plain(titled) if line.entry else from_text(titled)
    is_changed = plain.has_struck_words or titled != line.text
    original = (line.original or line.text or titled) if is_changed else line.original
    mood, score = (None, line.mood) if isinstance(line.mood, int) else (line.mood, line.mood_score)
    marks = Marks(line.tags, line.starred, mood, score, original)
    ref, is_missing = None if line.id is None else str(line.id), bool(line.recording and not recording)
    privacy = () if line.entry else tuple(privacy_fields_in(line.text))
    return Record(
        place, moment, plain.text, marks, ref, is_missing, details, recording, privacy, plain.has_struck_words
    )


def line_of(entry: Entry, history: History, is_settled: bool, recording: str | None) -> bytes:
    moment, marks = entry.moment, entry.marks
    line = _Line(
        time=moment.time.isoformat(),
        text=entry.text,
        id=entry.ref,
        audience=entry.audience,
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
        corrected=history.uncorrected is not None,
        recording=recording,
        heard_by=entry.heard_by,
        settled=is_settled,
    )
    encoded = msgspec.json.encode(line)
    # Some readers take these for line ends.
    for character in "\x85\u2028\u2029":
        encoded = encoded.replace(character.encode(), b"\\u%04x" % ord(character))
    return encoded + b"\n"
