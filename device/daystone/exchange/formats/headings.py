"""One text file with a date at the head of each entry, as people type them."""

import re
from collections.abc import Iterable, Iterator

from daystone.exchange.formats.outline import Outline
from daystone.exchange.plain import Plain, from_markdown, from_org, tags_in
from daystone.exchange.record import Found, Note, record_of, undated_opening
from daystone.exchange.source import File

_RULE = re.compile(r"[-=*_~—\s]*")
_MOST_LINES_NAMED = 5


def read(file: File, lines: list[str], outline: Outline) -> Iterator[Found]:
    starts = [heading.line.number for heading in outline.headings]
    if lines_above(lines, outline):
        yield undated_opening(file.place, starts[0])
    if within := _named(line for line in outline.passed_over if line > starts[0]):
        yield Note(f"{file.place}: these lines look like dates, but were kept in the entry above: {within}.")
    if guessed := _named(outline.guessed):
        yield Note(
            f"{file.place}: another year was taken to begin at these lines, which name none: {guessed}."
        )
    for heading, start, stop in zip(outline.headings, starts, [*starts[1:], len(lines)], strict=True):
        is_last = stop == len(lines)
        while stop > start + 1 and (
            _RULE.fullmatch(lines[stop - 1]) or (stop - 1 in outline.periods and not is_last)
        ):
            stop -= 1
        first = next((at for at in range(start + 1, stop) if not _RULE.fullmatch(lines[at])), stop)
        # As jrnl wrote before it put its dates in brackets.
        starred = bool(heading.when.clock) and lines[start].rstrip().endswith(" *")
        title = heading.line.title.rstrip(" *") if starred else heading.line.title
        original = "\n".join([title, *lines[first:stop]]).strip()
        place = f"{file.place}, line {start + 1}"
        yield record_of(place, heading.when, plain_of(file, original), original, starred=starred)


def lines_above(lines: list[str], outline: Outline) -> int:
    """How many have words before the first heading."""
    above = range(outline.headings[0].line.number)
    return sum(at not in outline.periods and not _RULE.fullmatch(lines[at]) for at in above)


def plain_of(file: File, text: str) -> Plain:
    if file.suffix in (".md", ".markdown"):
        return from_markdown(text)
    if file.suffix == ".org":
        return from_org(text)
    return Plain("\n".join(line.rstrip() for line in text.strip().split("\n")), tags_in(text))


def _named(numbers: Iterable[int]) -> str:
    named = [str(number + 1) for number in sorted(numbers)]
    return ", ".join(named[:_MOST_LINES_NAMED]) + ", …" * (len(named) > _MOST_LINES_NAMED)
