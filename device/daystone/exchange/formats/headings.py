"""One text file with a date at the head of each entry, as people type them."""

import re
from collections.abc import Iterable, Iterator

from daystone.diary.imports.messages import Caveat
from daystone.exchange.fields import Field
from daystone.exchange.formats.header import fields_above, is_named_line, lower_headers
from daystone.exchange.formats.outline import Heading, Outline
from daystone.exchange.import_files import ImportFile
from daystone.exchange.plain import Plain, from_markdown, from_org, from_text, tags_in
from daystone.exchange.record import Found, record_of, undated_opening, under
from daystone.exchange.secret_marks import is_secret_heading

_MARKDOWN_HEADING = re.compile("(#{1,6}) ")
_RULE = re.compile(r"[-=*_~—\s]*")


def read(file: ImportFile, lines: list[str], outline: Outline) -> Iterator[Found]:
    start = outline.headings[0].line.number
    if lines_above(lines, outline):
        yield undated_opening(file.place, start)
    if within := _named(line for line in outline.passed_over if line > start):
        yield Caveat(file.place, "dates-within", {"lines": within})
    if guessed := _named(outline.guessed):
        yield Caveat(file.place, "year-guessed", {"lines": guessed})
    yield from under(fields_above(lines[:start]), _entries(file, lines, outline))


def _entries(file: ImportFile, lines: list[str], outline: Outline) -> Iterator[Found]:
    starts = [heading.line.number for heading in outline.headings]
    neighbours = zip([-1, *starts], starts, [*starts[1:], len(lines)], strict=False)
    headers = [_header_around(lines, *each) for each in neighbours]
    stops = [*(header.start for header in headers[1:]), len(lines)]
    sections = _secret_sections(lines)
    for heading, header, stop in zip(outline.headings, headers, stops, strict=True):
        start, is_last = heading.line.number, stop == len(lines)
        while stop > start + 1 and (
            _RULE.fullmatch(lines[stop - 1]) or (stop - 1 in outline.periods and not is_last)
        ):
            stop -= 1
        first = next((at for at in range(start + 1, stop) if not _RULE.fullmatch(lines[at])), stop)
        record = _record(file, heading, lines[start], [*lines[header.start : start], *lines[first:stop]])
        below = [*lower_headers("\n".join(lines[start:stop])), *sections.get(start, ())]
        yield from under([*fields_above(lines[header.start : header.stop]), *below], [record])


def _secret_sections(lines: list[str]) -> dict[int, list[Field]]:
    """For each heading that lies under one such as "# Private", that title."""
    found, level, title = {}, 0, ""
    for number, line in enumerate(lines):
        if marks := _MARKDOWN_HEADING.match(line):
            if 0 < level < len(marks[1]):
                found[number] = [Field("title", title)]
            else:
                level, title = len(marks[1]) if is_secret_heading(line) else 0, line
    return found


def _header_around(lines: list[str], previous: int, start: int, following: int) -> range:
    """Notes that were joined into one file each keep a header, with the date somewhere within it."""
    if is_named_line(lines[start]):
        top = next((at for at in range(start - 1, previous, -1) if not _is_in_header(lines[at])), None)
        end = next((at for at in range(start + 1, following) if not _is_in_header(lines[at])), None)
        if top is not None and end and lines[top].strip() == "---" and lines[end].strip() in ("---", "..."):
            return range(top + 1, end)
    return range(start, start)


def _is_in_header(line: str) -> bool:
    return is_named_line(line) or line.startswith((" ", "- "))


def _record(file: ImportFile, heading: Heading, dated_line: str, lines: list[str]) -> Found:
    # As jrnl wrote before it put its dates in brackets.
    starred = bool(heading.when.clock) and dated_line.rstrip().endswith(" *")
    title = heading.line.title.rstrip(" *") if starred else heading.line.title
    original, place = "\n".join([title, *lines]).strip(), file.line(heading.line.number + 1)
    return record_of(place, heading.when, plain_of(file, original), original, starred=starred)


def lines_above(lines: list[str], outline: Outline) -> int:
    """How many have words before the first heading."""
    above = range(outline.headings[0].line.number)
    return sum(at not in outline.periods and not _RULE.fullmatch(lines[at]) for at in above)


def plain_of(file: ImportFile, text: str) -> Plain:
    if file.suffix in (".md", ".markdown"):
        return from_markdown(text)
    if file.suffix == ".org":
        return from_org(text)
    plain = from_text("\n".join(line.rstrip() for line in text.strip().split("\n")))
    plain.tags = tags_in(plain.text)
    return plain


def _named(numbers: Iterable[int]) -> list[str]:
    return [str(number + 1) for number in sorted(numbers)]
