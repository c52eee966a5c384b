"""What a reader makes of a file."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import msgspec

from daystone.base.moment import Moment
from daystone.diary.entry import Marks
from daystone.diary.imports.messages import BadRecord, Caveat, Place, phrase_named
from daystone.exchange.audiences import bearing_on_privacy, privacy_fields_in
from daystone.exchange.fields import Field, fields_of, says_deleted
from daystone.exchange.import_files import ImportFile
from daystone.exchange.plain import Plain
from daystone.exchange.written_dates import WrittenDate, whole_date, zone_named
from daystone.text.folding import fold
from daystone.text.language import languages

Shape = TypeVar("Shape")

_LONGEST_SHOWN = 40
TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*+m")
# With the padding of fixed-width exports.
_CONTROLS = re.compile(rf"{TERMINAL_COLOURS.pattern}|[\0\x1b]")
# JSON's escapes: a backslash, a whole pair of surrogates, and half of one.
_ESCAPE = re.compile(r"\\(?:\\|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(u[dD][89a-fA-F][0-9a-fA-F]{2}))")


@dataclass(frozen=True, slots=True)
class Record:
    place: Place | str
    when: WrittenDate | Moment
    # Empty when no words were written.
    text: str
    marks: Marks = field(default_factory=Marks)
    ref: str | None = None
    attachments: int = 0
    # Further fields of its utterance, which only Daystone's own exports have.
    details: dict[str, Any] = field(default_factory=dict)
    recording: ImportFile | None = None
    # What its audience is decided by, with its tags.
    privacy: tuple[Field, ...] = ()
    has_struck_words: bool = False
    unworded_fields: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Deleted:
    """A record that its source marks so."""

    place: Place | str


Found = Record | Deleted | BadRecord | Caveat


def record_of(
    place: Place | str,
    when: WrittenDate | Moment | str,
    plain: Plain,
    original: str = "",
    *,
    tags: Iterable[str] = (),
    starred: bool = False,
    mood: str = "",
    ref: str | None = None,
) -> Record | BadRecord:
    if isinstance(when, str):
        if (written := whole_date(when)) is None:
            # A longer one may be the diary's own words, in the wrong column.
            if len(when) <= _LONGEST_SHOWN and re.search(r"\d", when):
                return BadRecord(place, "not-a-date", {"written": when.strip()})
            return BadRecord(place, "no-date")
        when = written
    text = _CONTROLS.sub("", plain.text).strip()
    original = original.strip() or plain.text
    markup, mood = None if original in ("", text) else original, mood.strip()
    marks = Marks(tidy_tags([*tags, *plain.tags]), starred, mood or None, _mood_score(mood), markup)
    privacy = tuple(dict.fromkeys([*privacy_fields_in(original), *privacy_fields_in(text)]))
    return Record(
        place,
        when,
        text,
        marks,
        ref,
        plain.attachments,
        privacy=privacy,
        has_struck_words=plain.has_struck_words,
        unworded_fields=tuple(plain.unworded),
    )


def under(fields: Iterable[Field], found: Iterable[Found]) -> Iterator[Found]:
    """Those of the fields that say who an entry is for hold for each of these records."""
    privacy = bearing_on_privacy(fields)
    for each in found:
        yield (
            replace(each, privacy=(*privacy, *each.privacy)) if privacy and isinstance(each, Record) else each
        )


def decoded_json(text: str) -> object:
    """Half of an emoji would make the decoder refuse all of it."""
    return msgspec.json.decode(_ESCAPE.sub(lambda found: "\ufffd" if found[1] else found[0], text))


def misshapen(place: Place, error: msgspec.ValidationError) -> BadRecord:
    if named := re.search(r"at `\$\.(\w+)|required field `(\w+)", str(error)):
        return BadRecord(place, "wrong-field", {"field": named[1] or named[2]})
    return BadRecord(place, "not-an-entry")


def left_out(place: str | None, kind: str, names: Iterable[str]) -> list[Caveat]:
    """A caveat for the columns or fields that were not read, if there are any."""
    quoted = tuple(phrase_named("quoted", words=name[:_LONGEST_SHOWN]) for name in dict.fromkeys(names))
    return [Caveat(place, f"unread-{kind}", {"names": quoted})] if quoted else []


def undated_opening(place: str, lines: int) -> Caveat:
    return Caveat(place, "undated-opening", {"line": str(lines + 1)})


def tidy_tags(tags: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (" ".join(tag.split()).lstrip("#@") for tag in tags))))


def each_of(
    items: Iterable[object], shape: type[Shape], place: str, read: Callable[[Shape, Place], Found]
) -> Iterator[Found]:
    """The records of a JSON list. One that is bad does not hide the others."""
    for number, item in enumerate(items, start=1):
        at = Place(place, entry=number)
        if says_deleted(fields_of(item)):
            yield Deleted(at)
            continue
        try:
            yield from under(fields_of(item), [read(msgspec.convert(item, shape, strict=False), at)])
        except msgspec.ValidationError as error:
            yield misshapen(at, error)
        except (ValueError, OverflowError, OSError):
            yield BadRecord(at, "unreadable-date")


def unknown_zones(entries: list[object], field_name: str, place: str) -> Iterator[Caveat]:
    named = {str(entry.get(field_name) or "") for entry in entries if isinstance(entry, dict)}
    if unknown := sorted(name for name in named if name and zone_named(name) is None):
        yield Caveat(place, "unknown-zone", {"zone": unknown[0][:_LONGEST_SHOWN]})


def _mood_score(mood: str) -> int | None:
    """A bare number has no known scale, and an owner's own word for a mood no known place on one."""
    if found := re.fullmatch(r"(\d\d?) ?/ ?(5|10)", mood):
        return min(max(int(found[1]) * 10 // int(found[2]), 1), 10)
    scores = (language.exchange.moods.get(fold(mood)) for language in languages().values())
    return next(filter(None, scores), None)
