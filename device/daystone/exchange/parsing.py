"""Reading all of a source before anything is added: which format each file has, and what its dates mean."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date, tzinfo

import msgspec
from bs4 import BeautifulSoup, ParserRejectedMarkup

from daystone.base.moment import Moment
from daystone.diary.entries import LONGEST_ENTRY
from daystone.diary.entry import Utterance
from daystone.diary.imports.messages import (
    BadRecord,
    Caveat,
    Place,
    RefusedError,
    caveat_for_places,
    phrase_named,
)
from daystone.exchange.audiences import IN_DOUBT, Stated, audience_of
from daystone.exchange.fields import fields_of
from daystone.exchange.formats import (
    apple_journal,
    daily_files,
    day_one,
    facts,
    flomo,
    journey,
    jrnl,
    memos,
    native,
    table,
)
from daystone.exchange.import_files import MOST_TEXT, ImportFile, ImportFiles
from daystone.exchange.plain import with_safe_references
from daystone.exchange.record import TERMINAL_COLOURS, Deleted, Found, Record, decoded_json, left_out, under
from daystone.exchange.secret_marks import asks_to_be_secret
from daystone.exchange.written_dates import ORDERS, WrittenDate, common_orders
from daystone.text.language import Language, language_of

FORMATS = (
    "Daystone reads exports of Day One, jrnl, Journey, Daylio, Apple Journal and flomo; dated notes; "
    "text with date headings; CSV with a date and a text column; voice memos; and its own JSON Lines."
)
_NOTES = (".md", ".markdown", ".org")
_TABLES, _PAGES = (".csv", ".tsv"), (".html", ".htm")
_TEXT = (*_NOTES, *_TABLES, *_PAGES, *native.SUFFIXES, "", ".txt", ".text", ".journal", ".json")


@dataclass(frozen=True)
class Options:
    zone: tzinfo
    preferred: Language
    date_order: str | None = None
    encoding: str | None = None
    # Whether a memo with no date in it or in its name takes the file's.
    uses_file_dates: bool = False


@dataclass(frozen=True)
class Memo:
    file: ImportFile
    moment: Moment


@dataclass
class ParsedImport:
    # Each with its recording, if it has one.
    entries: list[tuple[Utterance, ImportFile | None]] = field(default_factory=list)
    memos: list[Memo] = field(default_factory=list)
    formats: Counter[str] = field(default_factory=Counter)
    bad: list[BadRecord] = field(default_factory=list)
    caveats: list[Caveat] = field(default_factory=list)
    # The ids of the entries whose audience the source gives, and the places where it was not understood.
    with_audience: set[str] = field(default_factory=set)
    unclear_audiences: list[Place | str] = field(default_factory=list)
    # Dated, but with nothing in them.
    blank: int = 0
    deleted: list[Place | str] = field(default_factory=list)
    attachments: int = 0

    @property
    def secrets(self) -> int:
        return sum(said.audience == "secret" for said, _ in self.entries)

    def days(self) -> list[date]:
        """One for each entry and memo."""
        return [said.day for said, _ in self.entries] + [memo.moment.time.date() for memo in self.memos]


def read(
    source: ImportFiles, options: Options, progress: Callable[[int], object] = lambda _: None
) -> ParsedImport:
    """`progress` is told of each file."""
    reading, records, unread = ParsedImport(), [], []
    sounds = [file for file in source.files if file.suffix in memos.SUFFIXES]
    texts = [file for file in source.files if file.suffix in _TEXT or (source.is_single and not sounds)]
    if sum(file.size for file in texts) > MOST_TEXT:
        raise RefusedError(None, "too-much-text", megabytes=MOST_TEXT // 10**6)
    for file in texts:
        name, found = _read_file(file, source, options)
        records += [each for each in found if isinstance(each, Record)]
        reading.deleted += [each.place for each in found if isinstance(each, Deleted)]
        reading.bad += [each for each in found if isinstance(each, BadRecord)]
        reading.caveats += [each for each in found if isinstance(each, Caveat)]
        reading.formats.update([name] if found else [])
        unread += [] if found else [file.place]
        progress(1)
    used = {record.recording.name for record in records if record.recording}
    # Beside written entries, sounds are their attachments.
    spoken = [] if records or reading.deleted else list(_memos(sounds, options, reading))
    loose = len(source.files) - len(texts) - (len(used) if records else len(sounds))
    reading.attachments = max(loose, sum(record.attachments for record in records))
    _settle([*records, *spoken], options, reading)
    if not source.is_single:
        reading.caveats += caveat_for_places("unknown-files", unread)
    if records and len(sounds) > len(used):
        reading.caveats.append(Caveat(None, "sounds-beside-text"))
    return reading


def _read_file(file: ImportFile, source: ImportFiles, options: Options) -> tuple[str, list[Found]]:
    try:
        text = TERMINAL_COLOURS.sub("", file.text(options.encoding))
    except RefusedError as error:
        if source.is_single:
            raise
        return "", [error.message] if file.suffix else []
    if file.modified is None and not file.size:
        return "", []
    try:
        name, found = _recognised(file, text, source, options.zone)
        return name, list(found)
    except msgspec.DecodeError as error:
        at = re.search(r"byte (\d+)", str(error))
        line = (text.encode()[: int(at[1])] if at else text.rstrip().encode()).count(b"\n") + 1
        return "JSON", [BadRecord(file.line(line), "damaged-json")]
    except (RecursionError, ParserRejectedMarkup):
        return "", [BadRecord(file.place, "damaged-markup")]


def _recognised(
    file: ImportFile, text: str, source: ImportFiles, zone: tzinfo
) -> tuple[str, Iterable[Found]]:
    opening = text.lstrip()[:100].lower()
    if facts.recognises(text):
        return "", [Caveat(file.place, "facts")]
    if file.suffix not in _NOTES:
        if native.recognises(file, text):
            return "Daystone", native.read(file, text, source, zone)
        if re.match(r'(\[\s*)?\{\s*"', opening) or (file.suffix == ".json" and opening):
            name, found = _json(file, data := decoded_json(text), zone)
            return name, under(fields_of(data), found)
        if file.suffix in _PAGES or opening.startswith(("<!doctype html", "<html")):
            return _html(file, text)
        if layout := table.layout_of(text, is_table=file.suffix in _TABLES):
            return "Daylio" if layout.is_daylio else "CSV", table.read(file, text, layout)
        if day_one.recognises_text(text):
            return "Day One", day_one.read_text(file, text)
        if jrnl.recognises_text(file, text):
            return "jrnl", jrnl.read_text(file, text)
    return "dated text", daily_files.read(file, text, source.is_single)


def _json(file: ImportFile, data: object, zone: tzinfo) -> tuple[str, Iterable[Found]]:
    entries = data.get("entries", [data]) if isinstance(data, dict) else data
    entries = entries if isinstance(entries, list) else []
    fields = {name for entry in entries if isinstance(entry, dict) for name in entry}
    if "creationDate" in fields:
        return "Day One", day_one.read_json(file, entries, zone)
    if fields & journey.DATE_FIELDS:
        return "Journey", journey.read(file, entries, zone)
    if "date" in fields and "body" in fields:
        return "jrnl", jrnl.read_json(file, entries)
    return "", ()


def _html(file: ImportFile, text: str) -> tuple[str, Iterable[Found]]:
    with warnings.catch_warnings(action="ignore"):
        # The parser would search to the end of the page from each tag that is never closed.
        page = BeautifulSoup(re.sub(r"<(?![^<>]*+>|!--)", "&lt;", with_safe_references(text)), "html.parser")
    if flomo.recognises(page):
        return "flomo", flomo.read(file, page)
    return "Apple Journal", apple_journal.read(file, page) if apple_journal.recognises(page) else ()


def _memos(sounds: list[ImportFile], options: Options, reading: ParsedImport) -> Iterator[Record]:
    for file in sounds:
        try:
            when = memos.stated_time(file, options.zone)
        except RefusedError as error:
            reading.bad.append(error.message)
            continue
        if when := when or (memos.file_time(file, options.zone) if options.uses_file_dates else None):
            reading.formats["voice memos"] += 1
            yield Record(file.place, when, "", recording=file)
        else:
            reading.bad.append(BadRecord(file.place, "undated-memo", {"advice": phrase_named("memo-advice")}))


def _settle(records: list[Record], options: Options, reading: ParsedImport) -> None:
    written = (record.when for record in records if isinstance(record.when, WrittenDate))
    orders = {options.date_order} if options.date_order else common_orders(written)
    blank, kept = [], []
    for record in records:
        if isinstance(moment := _moment(record, orders, options.zone), BadRecord):
            reading.bad.append(moment)
        elif record.recording and not (record.text or record.details):
            reading.memos.append(Memo(record.recording, moment))
        elif len(text := record.text or _stand_in(record, options.preferred)) > LONGEST_ENTRY:
            reading.bad.append(BadRecord(record.place, "too-long", {"characters": LONGEST_ENTRY}))
        elif text:
            fields = {"language": language_of(text, options.preferred).code, **record.details}
            said = Utterance(text, moment=moment, ref=record.ref, imported=True, marks=record.marks, **fields)
            kept.append((record, said))
        else:
            blank.append(record.place)
    for (record, said), stated in zip(kept, _audiences(kept), strict=True):
        if stated:
            said = replace(said, audience=stated.audience)
            reading.with_audience.add(said.id)
            reading.unclear_audiences += [] if stated.is_understood else [record.place]
        reading.entries.append((said, record.recording))
    # In the order in which they happened, since some programs export the newest first.
    reading.entries.sort(key=lambda entry: entry[0].moment.instant)
    reading.blank = len(blank)
    reading.caveats[:0] = [
        *caveat_for_places("unclear-audience", reading.unclear_audiences),
        *caveat_for_places("struck", [record.place for record, _ in kept if record.has_struck_words]),
    ]
    reading.caveats += left_out(None, "headers", (name for each in records for name in each.unworded_fields))
    reading.caveats += [*caveat_for_places("blank", blank), *caveat_for_places("deleted", reading.deleted)]


def _audiences(entries: list[tuple[Record, Utterance]]) -> list[Stated | None]:
    """A folder may hold an entry twice, from before and after it was made secret. Then both are."""
    stated = [_audience(record) for record, _ in entries]
    # An export's entries are told apart by their ids.
    keys = [record.details.get("id") or (said.moment.local_minute, said.text) for record, said in entries]
    keyed = list(zip(keys, stated, strict=True))
    secrets = {key: each for key, each in keyed if each and each.audience == "secret"}
    return [each if each and each.audience == "secret" else secrets.get(key, each) for key, each in keyed]


def _audience(record: Record) -> Stated | None:
    stated = audience_of(record.privacy, record.marks.tags)
    # Daystone's own export knows, whatever the words say.
    if (stated and stated.audience == "secret") or "id" in record.details:
        return stated
    return IN_DOUBT if asks_to_be_secret(record.text, record.marks.original or "") else stated


def _moment(record: Record, orders: set[str], zone: tzinfo) -> Moment | BadRecord:
    if isinstance(when := record.when, Moment):
        return when
    if len(days := when.days(orders)) > 1:
        readings = [
            phrase_named("date-reading", day=day, order=order, meaning=phrase_named(f"order-{order}"))
            for order in ORDERS
            if order in orders and (day := when.readings.get(order))
        ]
        advice = phrase_named("date-advice")
        raise RefusedError(
            record.place, "ambiguous-date", written=when.written, readings=readings, advice=advice
        )
    if days:
        return when.moment(days.pop(), zone)
    fault = "no-year" if when.lacks_year else "other-order" if when.readings else "no-such-date"
    return BadRecord(record.place, fault, {"written": when.written})


def _stand_in(record: Record, preferred: Language) -> str:
    """For an entry without words: what it does have."""
    marks = record.marks
    mood = marks.mood or (marks.mood_score and f"{marks.mood_score}/10")
    struck = marks.original if record.has_struck_words else ""
    labels = language_of(f"{marks.mood or ''} {' '.join(marks.tags)} {struck}", preferred).exchange.labels
    parts = [labels["mood"].format(mood=mood) if mood else "", ", ".join(marks.tags)]
    otherwise = labels["struck"] if struck else labels["attachment"] if record.attachments else ""
    return "\n".join(filter(None, parts)) or otherwise
