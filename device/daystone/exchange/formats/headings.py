"""One text file with a date at the head of each entry, as people type them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date

from daystone.exchange.plain import Plain, from_markdown, from_org, tags_in
from daystone.exchange.record import Found, Note, record_of
from daystone.exchange.source import File
from daystone.exchange.written_dates import WrittenDate, date_at_start, year_of_heading
from daystone.language.sentences import seconds_to_say

_OPENING = re.compile(r"\s*+(?P<marked>#{1,6} *+|\*+ (?!\*))?[-=*_ ]*+(?:\[\[|[\[【(（<「])?")
_CLOSING = re.compile(r"(?:\]\]|[\]】)）>」])?[*_]*+[\s:：,，.。|、–—=-]*+")
_SENTENCE_END = re.compile(r"[.。!！?？…,，;；]$|[。，]")
_RULE = re.compile(r"[-=*_~—\s]*")
_CONTINUES = re.compile(
    r" +(?:was|is|will|had|has|marks|marked|being|to|and|of|would|came)\b|['’]s|[的是那]|[a-z]"
)
_ORNAMENTS = " \t*_=-#[]【】"
# From late in one year to early in the next, or back.
_NEW_YEAR_DAYS = 270
_LONGEST_TITLE_SECONDS = 3
_MOST_LINES_NAMED = 5


@dataclass(frozen=True)
class Heading:
    line: int
    when: WrittenDate
    rest: str
    # The entry's own words follow on the same line, so it may also be a sentence that begins with a date.
    runs_on: bool


def headings_in(lines: list[str]) -> tuple[list[Heading], list[int]]:
    """And the lines that begin with a date but are none: where most dates stand alone, only those count."""
    candidates = list(_candidates(lines, lambda _: True))
    alone = sum(not each.runs_on for each in candidates)
    most_stand_alone = alone >= len(candidates) - alone

    def is_heading(each: Heading) -> bool:
        is_first = each.line == candidates[0].line and not _continues(each.rest) and not each.when.lacks_year
        return is_first or not each.runs_on or (not most_stand_alone and not _is_sentence(each, candidates))

    headings = [each for each in _candidates(lines, is_heading) if is_heading(each)]
    return headings, [each.line for each in candidates if not is_heading(each)]


def read(file: File, lines: list[str], headings: list[Heading], passed_over: list[int]) -> Iterator[Found]:
    if any(not _RULE.fullmatch(line) and not _is_year(line) for line in lines[: headings[0].line]):
        yield Note(
            f"{file.place}: what stands before line {headings[0].line + 1} has no date, and was left out."
        )
    if within := [str(line + 1) for line in passed_over if line > headings[0].line]:
        named = ", ".join(within[:_MOST_LINES_NAMED]) + ", …" * (len(within) > _MOST_LINES_NAMED)
        yield Note(f"{file.place}: these lines begin with a date, but were kept in the entry above: {named}.")
    for heading, stop in zip(headings, [*(each.line for each in headings[1:]), len(lines)], strict=True):
        body = lines[heading.line + 1 : stop]
        while body and (_RULE.fullmatch(body[-1]) or (stop < len(lines) and _is_year(body[-1]))):
            body.pop()
        first = next((at for at, line in enumerate(body) if not _RULE.fullmatch(line)), 0)
        original = "\n".join([_title(heading.rest), *body[first:]]).strip()
        yield record_of(
            f"{file.place}, line {heading.line + 1}", heading.when, plain_of(file, original), original
        )


def plain_of(file: File, text: str) -> Plain:
    if file.suffix in (".md", ".markdown"):
        return from_markdown(text)
    if file.suffix == ".org":
        return from_org(text)
    return Plain("\n".join(line.rstrip() for line in text.strip().split("\n")), tags_in(text))


def _candidates(lines: list[str], sets_year: Callable[[Heading], bool]) -> Iterator[Heading]:
    """A date without a year takes that of the heading before it."""
    year: int | None = None
    last: date | None = None
    for number, line in enumerate(lines):
        opening = _OPENING.match(line)
        assert opening
        words = line[opening.end() :]
        if _is_year(line):
            year, last = year_of_heading(words.strip(_ORNAMENTS)), None
        elif dated := date_at_start(words, year):
            day = dated[0].readings.get("")
            if dated[0].lacks_year and day and last and abs((day - last).days) > _NEW_YEAR_DAYS:
                dated = date_at_start(words, last.year + (1 if day < last else -1)) or dated
            when, rest = dated
            stands_alone = opening["marked"] or (when.clock and not when.lacks_year) or _is_title(rest)
            heading = Heading(number, when, rest, not stands_alone)
            if when.readings and sets_year(heading):
                last = min(when.readings.values())
                year = last.year
            yield heading


def _is_year(line: str) -> bool:
    return len(line) < 40 and year_of_heading(line.strip(_ORNAMENTS)) is not None


def _title(rest: str) -> str:
    closing = _CLOSING.match(rest)
    assert closing
    return rest[closing.end() :].rstrip(" *=】]") if _is_title(rest) else rest[closing.end() :]


def _is_title(rest: str) -> bool:
    """Nothing, the weather, or a few words without the marks of a sentence."""
    closing = _CLOSING.match(rest)
    assert closing
    words = rest[closing.end() :].strip()
    is_short = len(words) < 200 and seconds_to_say(words) <= _LONGEST_TITLE_SECONDS
    return (
        is_short
        and not _continues(rest)
        and not _SENTENCE_END.search(words.rstrip("。") if len(words) < 5 else words)
    )


def _continues(rest: str) -> bool:
    return bool(_CONTINUES.match(rest))


def _is_sentence(heading: Heading, candidates: list[Heading]) -> bool:
    """ "5 March was…", unless the first entry is written like that too."""
    return _continues(heading.rest) and not _continues(candidates[0].rest)
