"""A note for each day, as in Obsidian and Logseq: Markdown, Org or text, dated by its name or header."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

import yaml

from daystone.diary.entry import Entry
from daystone.exchange.audiences import audience_of
from daystone.exchange.escaping import as_markdown
from daystone.exchange.fields import (
    Field,
    as_lines,
    has_letters,
    is_yes,
    ranked_role_of,
    says_deleted,
    unworded,
)
from daystone.exchange.file_dates import date_in_name, date_of_folder, year_in_name
from daystone.exchange.formats import headings
from daystone.exchange.formats.dated_lines import Look
from daystone.exchange.formats.header import Header, header_of, lower_headers
from daystone.exchange.formats.outline import Outline, outline_of
from daystone.exchange.import_files import ImportFile
from daystone.exchange.plain import Plain, from_markdown, from_text
from daystone.exchange.record import Deleted, Found, Record, left_out, record_of, tidy_tags, under
from daystone.exchange.written_dates import WrittenDate, whole_date

_LINE_END = re.compile("[\n\f\v\u2028\u2029]")
# Fewer dates than this are no sign of a diary, in a note that shows no other.
_MANY_DAYS = 3


def read(file: ImportFile, text: str, is_alone: bool) -> Iterator[Found]:
    """Yields nothing if the file has no date. One that holds many dated entries is read as such."""
    header = header_of(text)
    return under(header.fields, _read(file, text, header, is_alone))


def _read(file: ImportFile, text: str, header: Header, is_alone: bool) -> Iterator[Found]:
    fields = header.fields if header.length else []
    body, named = text[header.length :], date_in_name(file.name)
    stated = whole_date(_joined(_best(fields, "date")))
    when, title = _agreed(named[0] if named else None, stated), named[1] if named else ""
    lines = [""] * text.count("\n", 0, header.length) + _LINE_END.split(body)
    outline = outline_of(lines, year_in_name(file.name), file.suffix == ".org")
    if not outline.headings or (named and when is stated):
        is_diary = False
    elif when:
        is_diary = _has_days(lines, outline, _MANY_DAYS if named and not title else 2)
    else:
        is_diary = is_alone or len(outline.headings) >= _MANY_DAYS or _opens_with_date(lines, outline)
    if is_diary:
        yield from (_with_tags(each, fields) for each in headings.read(file, lines, outline))
        # They belong to no one day.
        others = [each for each in fields if each.role not in ("tags", "title")]
        unread = [each.name for each in others if as_lines([each])]
        yield from left_out(file.place, "fields", [*unread, *unworded(others)])
    elif says_deleted(fields):
        yield Deleted(file.place)
    elif when := when or date_of_folder(file.name):
        plain = headings.plain_of(file, body)
        first, _, rest = plain.text.partition("\n")
        if (opening := whole_date(first)) and not opening.clock and _share_a_day(opening, when):
            plain.text = rest.strip()
        _add_header(plain, fields, title if named else PurePosixPath(file.name).stem)
        starred, mood = is_yes(_joined(_best(fields, "starred"))), _joined(_best(fields, "mood"))
        record = record_of(file.place, when, plain, text, starred=starred, mood=mood, ref=file.base_name)
        yield from under([*lower_headers(body), Field("title", title)], [_with_tags(record, fields)])


def _add_header(plain: Plain, fields: list[Field], title_in_name: str) -> None:
    """A title and a summary go above the note's words, and the owner's other fields below."""
    title, summary = _best(fields, "title"), _best(fields, "text")
    for written in (_joined(summary), _joined(title) or title_in_name):
        words = from_text(written)
        plain.has_struck_words |= words.has_struck_words
        is_new = words.text.casefold() not in plain.text.casefold()
        if is_new and has_letters(words.text) and not whole_date(words.text):
            plain.text = f"{words.text}\n{plain.text}".strip()
    starred = [each for each in _best(fields, "starred") if is_yes(each.value)]
    used = {*title, *summary, *starred, *_best(fields, "mood"), *_tag_fields(fields)}
    others = [(each, from_text(each.value)) for each in fields if each not in used]
    plain.unworded += unworded(each for each, _ in others if each.role != "starred")
    plain.has_struck_words |= any(words.has_struck_words for _, words in others)
    if lines := as_lines(replace(each, value=words.text) for each, words in others):
        plain.text = "\n\n".join([plain.text, from_markdown("\n".join(lines)).text]).strip()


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


def _with_tags(record: Found, fields: list[Field]) -> Found:
    if not isinstance(record, Record):
        return record
    tags = (tag for each in _tag_fields(fields) for tag in re.split(r"[,，]|\s(?=#)", each.value))
    return replace(record, marks=replace(record.marks, tags=tidy_tags([*tags, *record.marks.tags])))


def _tag_fields(fields: list[Field]) -> list[Field]:
    return [each for each in fields if each.role == "tags" and not each.within]


def _share_a_day(one: WrittenDate, other: WrittenDate) -> bool:
    return one.lacks_year or bool(set(one.readings.values()) & set(other.readings.values()))


def _agreed(named: WrittenDate | None, stated: WrittenDate | None) -> WrittenDate | None:
    """A note's header often says when the file was made, and its name which day it is about."""
    if named and stated and stated.clock and stated.readings and _share_a_day(stated, named):
        return stated
    return named or stated


def _best(fields: list[Field], role: str) -> list[Field]:
    """Those with the most usual of the names that this role has in the header."""
    having = [each for each in fields if each.role == role and each.value and not each.within]
    name = min((each.name for each in having), key=lambda it: ranked_role_of(it) or (), default=None)
    return [each for each in having if each.name == name]


def _joined(fields: list[Field]) -> str:
    return ", ".join(dict.fromkeys(each.value for each in fields))


def note_of(entry: Entry, recording: str | None) -> bytes:
    marks = entry.marks
    fields = {
        "date": entry.moment.time.isoformat(timespec="seconds"),
        "tags": [re.sub(r"\s+", "-", tag) for tag in marks.tags],
        "starred": marks.starred,
        "mood": marks.mood or (marks.mood_score and f"{marks.mood_score}/10"),
        "audience": (entry.audience != "owner" or audience_of((), marks.tags)) and entry.audience,
    }
    given = {name: value for name, value in fields.items() if value}
    header = yaml.safe_dump(given, allow_unicode=True, sort_keys=False)
    embed = f"\n![[{recording}]]\n" if recording else ""
    return f"---\n{header}---\n{as_markdown(entry.text)}\n{embed}".encode()
