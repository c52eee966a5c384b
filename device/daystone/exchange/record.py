"""What a reader makes of a file."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec

from daystone.errors import BadInputError
from daystone.exchange.plain import Plain
from daystone.exchange.source import File
from daystone.exchange.written_dates import WrittenDate, phrase, whole_date, zone_named
from daystone.language import languages
from daystone.language.script import fold
from daystone.memory.entry import Marks
from daystone.moment import Moment

Shape = TypeVar("Shape")

_YES = ("1", "x", "*", "★", "⭐")
_LONGEST_DATE_SHOWN = 40
# A terminal's colours, and the padding of fixed-width exports.
_CONTROLS = re.compile(r"\x1b\[[\d;]*+m|[\0\x1b]")


@dataclass(frozen=True, slots=True)
class Record:
    place: str
    when: WrittenDate | Moment
    # Empty when no words were written.
    text: str
    marks: Marks = field(default_factory=Marks)
    ref: str | None = None
    attachments: int = 0
    # Further fields of its utterance, which only Daystone's own exports have.
    details: dict[str, Any] = field(default_factory=dict)
    recording: File | None = None


@dataclass(frozen=True)
class Bad:
    """A record that cannot be read."""

    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause.rstrip('.')}."


@dataclass(frozen=True)
class Note:
    """Something that was passed over, and is no fault."""

    text: str


Found = Record | Bad | Note


def record_of(
    place: str,
    when: WrittenDate | Moment | str,
    plain: Plain,
    original: str = "",
    *,
    tags: Iterable[str] = (),
    starred: bool = False,
    mood: str = "",
    ref: str | None = None,
) -> Record | Bad:
    if isinstance(when, str):
        if (written := whole_date(when)) is None:
            # A longer one may be the diary's own words, in the wrong column.
            is_shown = len(when) <= _LONGEST_DATE_SHOWN and re.search(r"\d", when)
            return Bad(place, f"“{when.strip()}” is not a date" if is_shown else "it has no date")
        when = written
    text = _CONTROLS.sub("", plain.text).strip()
    original = original.strip() or plain.text
    marks = Marks(
        tidy_tags([*tags, *plain.tags]),
        starred,
        mood.strip() or None,
        _mood_score(mood.strip()),
        original if original not in ("", text) else None,
    )
    return Record(place, when, text, marks, ref, plain.attachments)


def undated_opening(place: str, lines: int) -> Note:
    return Note(f"{place}: what stands before line {lines + 1} has no date, and was left out.")


def tidy_tags(tags: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (" ".join(tag.split()).lstrip("#@") for tag in tags))))


def each_of(
    items: Iterable[object], shape: type[Shape], place: str, read: Callable[[Shape, str], Found]
) -> Iterator[Found]:
    """The records of a JSON list. One that is bad does not hide the others."""
    for number, item in enumerate(items, start=1):
        try:
            yield read(msgspec.convert(item, shape, strict=False), f"{place}, entry {number}")
        except (msgspec.ValidationError, BadInputError) as error:
            yield Bad(f"{place}, entry {number}", str(error))
        except (ValueError, OverflowError, OSError):
            yield Bad(f"{place}, entry {number}", "its date cannot be read")


def unknown_zones(entries: list[object], field_name: str, place: str) -> Iterator[Note]:
    named = {str(entry.get(field_name) or "") for entry in entries if isinstance(entry, dict)}
    if unknown := sorted(name for name in named if name and zone_named(name) is None):
        yield Note(f"{place}: a time zone such as “{unknown[0][:40]}” is unknown, so the device's was used.")


def is_yes(written: str) -> bool:
    return written.strip().lower() in _YES or bool(phrase("yes").fullmatch(written.strip()))


def role_of(name: str) -> str:
    """What a column or a field of this name holds, or empty."""
    return found[0] if (found := ranked_role_of(name)) else ""


def ranked_role_of(name: str) -> tuple[str, int] | None:
    """With how far down the list of such names it is."""
    folded = " ".join(re.findall(r"[^\W_]+", fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", name[:40]))))
    for language in languages().values():
        for role, names in language.exchange.columns.items():
            if folded in names:
                return role, names.index(folded)
    return None


def _mood_score(mood: str) -> int | None:
    """A bare number has no known scale, and an owner's own word for a mood no known place on one."""
    if found := re.fullmatch(r"(\d\d?) ?/ ?(5|10)", mood):
        return min(max(int(found[1]) * 10 // int(found[2]), 1), 10)
    scores = (language.exchange.moods.get(fold(mood)) for language in languages().values())
    return next(filter(None, scores), None)
