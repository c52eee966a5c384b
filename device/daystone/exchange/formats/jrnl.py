"""jrnl's journal files, and the JSON that it exports. Its times are local. It reads only the former."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

import msgspec
from msgspec import Struct

from daystone.diary.entry import Entry
from daystone.diary.imports.messages import Place
from daystone.exchange.audiences import tags_with_secrecy
from daystone.exchange.file_dates import date_in_name
from daystone.exchange.formats.header import fields_above
from daystone.exchange.import_files import ImportFile
from daystone.exchange.plain import Plain, from_text
from daystone.exchange.record import Found, each_of, record_of, undated_opening, under
from daystone.exchange.written_dates import WrittenDate, whole_date

_OPENING = re.compile(r"\[([^\[\]]{6,60})\](?:\s|$)(.*)")
_TAG = re.compile(r"(?<!\S)[@#]([-+*#/\w]+)")
_SENTENCE_END = re.compile(r"""[.!?…]['’"”]?[\])]*\s+|[！．？。]""")
_WORD_JOINER = "\u2060"


class _Entry(Struct):
    date: str
    time: str | None = None
    title: str | None = None
    body: str | None = None
    tags: list[str] | None = None
    starred: bool | None = None


def read_json(file: ImportFile, entries: list[object]) -> Iterator[Found]:
    return each_of(entries, _Entry, file.place, _record)


def _record(entry: _Entry, place: Place) -> Found:
    text = "\n".join(filter(None, ((part or "").strip() for part in (entry.title, entry.body))))
    when, tags = f"{entry.date} {entry.time or ''}", entry.tags or _TAG.findall(text)
    return record_of(place, when, _spoken(text), text, tags=tags, starred=bool(entry.starred))


def _spoken(text: str) -> Plain:
    """Without a last line of tags, such as an export adds."""
    words, _, last = text.rpartition("\n")
    return from_text(words.rstrip() if words and not _TAG.sub("", last).strip() else text)


def recognises_text(file: ImportFile, text: str) -> bool:
    lines = [line for line in text[:2000].split("\n") if line.strip()]
    first, openings = lines[0] if lines else "-", map(_opening, lines[:3])
    if date_in_name(file.name) and not _opening(first):
        # A day's note that quotes a chat.
        return False
    return any(opening and opening[0].clock for opening in openings) and not first[0].isdigit()


def read_text(file: ImportFile, text: str) -> Iterator[Found]:
    lines = text.split("\n")
    openings = {number: opening for number, line in enumerate(lines) if (opening := _opening(line))}
    above = lines[: min(openings)]
    if any(map(str.strip, above)):
        yield undated_opening(file.place, len(above))
    yield from under(fields_above(above), _entries(file, lines, openings))


def _entries(
    file: ImportFile, lines: list[str], openings: dict[int, tuple[WrittenDate, str]]
) -> Iterator[Found]:
    for start, stop in pairwise([*openings, len(lines)]):
        when, title = openings[start]
        starred = title.rstrip().endswith("*")
        title = title.rstrip(" *") if starred else title.rstrip().removesuffix(_WORD_JOINER)
        body = (re.sub(r"^ (?=\[)", "", line.rstrip()) for line in lines[start + 1 : stop])
        words = "\n".join([title, *body]).strip()
        tags = _TAG.findall(words)
        yield record_of(file.line(start + 1), when, _spoken(words), words, tags=tags, starred=starred)


def _opening(line: str) -> tuple[WrittenDate, str] | None:
    if (found := _OPENING.match(line)) is None:
        return None
    # jrnl takes a month without a day for its first.
    written = whole_date(re.sub(r"^(\d{4}-\d\d)(?= \d\d:)", r"\1-01", found[1]))
    if written is None and re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d.{0,6}", found[1]):
        # It is meant as an opening, and is reported as one that cannot be read.
        written = WrittenDate(found[1], {})
    return (written, found[2]) if written and not written.lacks_year else None


def write_text(entries: Iterable[Entry]) -> Iterator[bytes]:
    for entry in entries:
        title, *body = _with_tags(entry).split("\n")
        # A star at the end of the first line, or a bracket at the start of another, would mean more to jrnl.
        title += _WORD_JOINER * title.rstrip().endswith("*") + " *" * entry.marks.starred
        body = [re.sub(r"^\[", " [", line) for line in body]
        yield "\n".join([f"[{entry.moment.time:%Y-%m-%d %H:%M}] {title}", *body, "\n"]).encode()


def write_json(entries: Iterable[Entry]) -> Iterator[bytes]:
    counts: Counter[str] = Counter()
    yield b'{"entries": ['
    for number, entry in enumerate(entries):
        text = _with_tags(entry)
        cut = re.search("\n", text) or _SENTENCE_END.search(text)
        title, body = (text[: cut.end()], text[cut.end() :]) if cut else (text, "")
        tags = sorted({found[0].lower() for found in _TAG.finditer(text)})
        counts.update(tags)
        day, time = f"{entry.moment.time:%Y-%m-%d %H:%M}".split()
        written = _Entry(day, time, title.strip(), body.strip(), tags, entry.marks.starred)
        yield (b",\n" if number else b"\n") + msgspec.json.encode(written)
    yield b'\n], "tags": ' + msgspec.json.encode(counts) + b"}\n"


def _with_tags(entry: Entry) -> str:
    """jrnl's tags are words in the text."""
    text = "\n".join(entry.text.strip().splitlines())
    written = {tag.lower() for tag in _TAG.findall(text)}
    tags = (re.sub(r"[^-+#/\w]+", "-", tag) for tag in tags_with_secrecy(entry))
    return f"{text}\n{' '.join(f'@{tag}' for tag in tags if tag.lower() not in written)}".strip()
