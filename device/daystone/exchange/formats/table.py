"""CSV with a date and a text in each row, as from a spreadsheet. Daylio's export is one."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from daystone.diary.imports.messages import BadRecord, Caveat, Place
from daystone.exchange.fields import (
    PRIVACY_ROLES,
    Field,
    as_lines,
    is_yes,
    ranked_role_of,
    role_of,
    says_deleted,
)
from daystone.exchange.formats.header import fields_above
from daystone.exchange.import_files import LARGEST_TEXT_FILE, ImportFile
from daystone.exchange.plain import from_html, from_text
from daystone.exchange.record import Deleted, Found, left_out, record_of, under
from daystone.exchange.written_dates import date_at_start, whole_date

_DELIMITERS = ",;\t|"
_READ = ("date", "time", "year", "month", "title", "text", "tags", "mood", "starred", "ref", "redundant")
_FLAGS = (*PRIVACY_ROLES, "deleted")
_ROWS_SEARCHED, _CHARACTERS_SEARCHED = 50, 200_000


@dataclass
class Columns:
    delimiter: str
    # The lines above the first record.
    skipped: int
    width: int
    columns: dict[str, int]
    # The names of the other columns, by place. They are read only for who an entry is for.
    unread: dict[int, str] = field(default_factory=dict)
    is_daylio: bool = False
    # No column had a known name, so a first row with a bad date looks like a header.
    is_guessed: bool = False

    @property
    def ends_with_text(self) -> bool:
        return self.columns["text"] == self.width - 1

    def cell(self, row: list[str], role: str) -> str:
        column = self.columns.get(role, len(row))
        return row[column].strip() if column < len(row) else ""


def layout_of(text: str, is_table: bool) -> Columns | None:
    """Unless the file `is_table` by its name, it may be a typed diary with a line such as "date, notes"."""
    for delimiter, line, row, later in _candidate_rows(text):
        roles = sorted((role, place) for place, name in enumerate(row) if (role := ranked_role_of(name)))
        columns = {role: place for (role, _), place in reversed(roles) if role in _READ}
        if "date" not in columns and "time" in columns:
            columns["date"] = columns.pop("time")
        if "date" in columns and len(columns) > 1 and (columns.keys() & {"text", "title", "mood"}):
            first = next((cells for cells in later if any(cells)), [])
            above = text[:_CHARACTERS_SEARCHED].split("\n", line)[: line - 1]
            if not is_table and (any(map(whole_date, above)) or not any(map(whole_date, first))):
                return None
            return _with_header(Columns(delimiter, line, len(row), columns), row, later)
    return _layout_by_content(text) if is_table else None


def _layout_by_content(text: str) -> Columns | None:
    """For columns with other names, or none: the first date, and the longest text."""
    for delimiter in _DELIMITERS:
        rows = _first_rows(text, delimiter)
        for index, (_, row) in enumerate(rows):
            if len(row) > 1 and (dates := [place for place, cell in enumerate(row) if whole_date(cell)]):
                later = [cells for _, cells in rows[index:]]
                above = [cells for _, cells in rows[:index] if sum(map(bool, cells)) > max(dates[0], 1)]
                # Commas typed in the text make some rows wider.
                width = max(dates[0] + 1, min(len(cells) for cells in [row, *later] if len(cells) > 1))
                header = above[-1] if above else [f"column {place + 1}" for place in range(width)]
                times = [at for at, it in enumerate(row) if ":" in it and whole_date(f"2000-01-01 {it}")]
                columns = {"date": dates[0]} | ({"time": times[0]} if times else {})
                skipped = rows[index - 1][0] if index else 0
                layout = Columns(delimiter, skipped, len(header), columns, is_guessed=True)
                return _with_header(layout, header, later)
    return None


def read(file: ImportFile, text: str, layout: Columns) -> Iterator[Found]:
    lines = islice(io.StringIO(text), max(layout.skipped - 1, 0))
    above = [line.strip(f'{layout.delimiter}"\n') for line in lines]
    return under(fields_above(above), _records(file, text, layout))


def _records(file: ImportFile, text: str, layout: Columns) -> Iterator[Found]:
    used: set[int] = set()
    if layout.is_guessed and layout.skipped:
        yield Caveat(file.place, "taken-for-header", {"line": str(layout.skipped + 1)})
    for line, row in _rows(text, layout):
        place = file.line(line)
        if row is None:
            yield BadRecord(place, "open-quote")
        elif any(row[layout.width :]) and not layout.ends_with_text:
            yield BadRecord(place, "extra-cells")
        elif any(map(str.strip, row)) and role_of(layout.cell(row, "date")) != "date":
            others = {at: Field(name, row[at].strip()) for at, name in layout.unread.items() if at < len(row)}
            if says_deleted(others.values()):
                yield Deleted(place)
                continue
            used |= {at for at, each in others.items() if _is_lost(each)}
            yield from under(others.values(), [_record(row, layout, place)])
    yield from left_out(file.place, "columns", (layout.unread[column] for column in sorted(used)))


def _is_lost(cell: Field) -> bool:
    return bool(as_lines([cell]) if cell.role in _FLAGS else cell.value)


def _record(row: list[str], layout: Columns, place: Place) -> Found:
    cell = partial(layout.cell, row)
    # Text in the last column is often typed without quotes, and its commas then make more cells.
    rest = row[layout.width - 1 :] if layout.ends_with_text else [cell("text")]
    while rest and not rest[-1]:
        rest.pop()
    # The reader took away the space after each comma.
    rest[1:] = [f" {it}" if re.match("[A-Za-z]", it) and not layout.is_daylio else it for it in rest[1:]]
    body = ("\n" if layout.is_daylio else layout.delimiter).join(rest).strip()
    original = "\n".join(filter(None, [cell("title"), body]))
    written_tags = re.split(r"\|" if layout.is_daylio else "[,;|，；、]", cell("tags"))
    tags = list(filter(None, map(str.strip, written_tags)))
    plain = from_html(original, keeps_lines=True) if layout.is_daylio else from_text(original)
    if layout.is_daylio and plain.text:
        # For most of its users the activities are the diary, so they are searched and read out with the note.
        plain.text = "\n".join(filter(None, [plain.text, ", ".join(tags)]))
    when = _when(cell("date"), cell("time"), cell("month"), cell("year"))
    starred, ref = is_yes(cell("starred")), cell("ref") or None
    return record_of(place, when, plain, original, tags=tags, starred=starred, mood=cell("mood"), ref=ref)


def _when(date: str, time: str, month: str, year: str) -> str:
    if year and month and date.isdecimal():
        date = f"{year}-{month}-{date}"
    elif (found := whole_date(time)) and found.clock and not found.lacks_year:
        return time
    elif re.fullmatch(r"\d{4}", year) and (dated := date_at_start(date, int(year))) and dated[0].lacks_year:
        date = f"{dated[0].readings.get('', date)}"
    if time and (found := whole_date(date)) and found.clock:
        date = re.split(r"[ T](?=[0-9]{1,2}:)", date)[0]
    return f"{date} {time}"


def _with_header(layout: Columns, header: list[str], rows: list[list[str]]) -> Columns:
    # A spreadsheet saves columns that were once used, with nothing in them.
    if "text" in layout.columns and not "".join(header[layout.columns["text"] + 1 :]).strip():
        layout.width = layout.columns["text"] + 1
        header = header[: layout.width]
    others = [place for place in range(len(header)) if place not in layout.columns.values()]
    if "text" not in layout.columns:
        longest = max(
            (place for place in others if role_of(header[place]) not in _FLAGS),
            key=lambda at: sum(len("".join(row[at : at + 1])) for row in rows),
            default=None,
        )
        layout.columns["text"] = layout.width + 1 if longest is None else longest
    layout.is_daylio = {"mood", "activities", "weekday"} <= {name.strip().lower() for name in header}
    repeats_date = ("date", "redundant") if layout.is_daylio else ("redundant",)
    layout.unread = {
        place: header[place]
        for place in others
        if place != layout.columns["text"] and role_of(header[place]) not in repeats_date
    }
    return layout


def _candidate_rows(text: str) -> Iterator[tuple[str, int, list[str], list[list[str]]]]:
    for delimiter in _DELIMITERS:
        rows = _first_rows(text, delimiter)
        for index, (line, row) in enumerate(rows):
            # A Markdown table in a note is no spreadsheet.
            if len(row) > 1 and not (delimiter == "|" and not row[0].strip()):
                yield delimiter, line, row, [cells for _, cells in rows[index + 1 :]]


def _first_rows(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    """Each with the line on which it ends."""
    csv.field_size_limit(LARGEST_TEXT_FILE)
    reader = csv.reader(io.StringIO(text[:_CHARACTERS_SEARCHED]), delimiter=delimiter, skipinitialspace=True)
    return [(reader.line_num, row) for row in islice(reader, _ROWS_SEARCHED)]


def _rows(text: str, layout: Columns) -> Iterator[tuple[int, list[str] | None]]:
    """Each with the line on which it begins. None for one that is malformed."""
    lines = islice(io.StringIO(text), layout.skipped, None)
    reader = csv.reader(lines, delimiter=layout.delimiter, skipinitialspace=True, strict=True)
    while True:
        line = layout.skipped + reader.line_num + 1
        try:
            yield line, next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield line, None
