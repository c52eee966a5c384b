"""The lines of a typed diary that hold a date, and how much each looks like the head of an entry."""

import re
from dataclasses import dataclass
from enum import IntEnum

from daystone.exchange.fields import role_of
from daystone.exchange.written_dates import WRITTEN_YEAR, WrittenDate, date_at_start, phrase, whole_date
from daystone.text.sentences import seconds_to_say

_OPENING = re.compile(
    r"[\s\u200b]*+(?:(?P<marked>#{1,6} *+|\*{2,6} )|(?P<listed>[-*+•] (?![-*])|\[\[))?"
    r"[-=*_ \u2500-\u27bf\ufe0f\U0001f300-\U0001faff]*+(?:\[\[|[\[【(（<「])?"
)
_CLOSING = re.compile(r"(?:\]\]|[\]】)）>」])?[*_]*+[\s:：,，.。|、·–—=-]*+")
_LEAD = re.compile(r"[,，:：\s–—-]+")
_SENTENCE_END = re.compile(r"[.。!！?？…,，;；]$|[。，]")
_TWO_NUMBERS = re.compile(r"(\d\d?)[./-](\d\d?)(?![\w%]| [a-z]|[.,/:-]\d)")
_LONGEST_TITLE_SECONDS, _LONGEST_LEAD, _LONGEST_LED_LINE = 3, 24, 70


class Look(IntEnum):
    """From the surest heading to the least sure."""

    ALONE = 0
    TITLED = 1
    RUNS_ON = 2
    # The subject of a sentence, an item of a list, or the end of a phrase.
    MENTIONED = 3


@dataclass(frozen=True, slots=True)
class DatedLine:
    number: int
    # From the date on.
    words: str
    # What the line says besides.
    title: str
    look: Look
    follows_gap: bool
    # None for a short form, "6th" or "3.6", which means nothing without the heading before it.
    when: WrittenDate | None


def dated_line(lines: list[str], number: int, is_org: bool) -> DatedLine | None:
    line, follows_gap = lines[number], number == 0 or not re.search(r"\w", lines[number - 1])
    opening = _OPENING.match(line)
    assert opening
    is_marked = bool(opening["marked"] or (is_org and line.startswith("*")))
    words, lead = line[opening.end() :], ""
    if not (dated := date_at_start(words)) and (led := _after_lead(words)):
        lead, words = led
        dated = date_at_start(words)
    if dated:
        when, rest = dated
    elif short := short_form(words):
        when, rest = None, words[short.end() :]
    else:
        return None
    if lead and role_of(lead) == "date":
        lead, look = "", Look.TITLED
    elif is_marked or (when and when.clock and not when.lacks_year and not lead and not opening["listed"]):
        look = Look.ALONE
    elif lead or opening["listed"] or phrase("continues").match(rest):
        look = Look.MENTIONED
    else:
        look = Look.RUNS_ON if not _is_title(rest) else Look.TITLED if _title(rest) else Look.ALONE
    return DatedLine(number, words, f"{lead} {_title(rest)}".strip(), look, follows_gap, when)


def short_form(words: str) -> re.Match[str] | None:
    """A day alone is its one group; a day and a month, in either order, are two."""
    return _TWO_NUMBERS.match(words) or phrase("day-alone").match(words)


def is_mistyped_date(line: str) -> bool:
    """Such as "6 Marhc 2024"."""
    return len(line) < _LONGEST_LEAD and len(re.findall(r"\d+", line)) > 1 and bool(WRITTEN_YEAR.search(line))


def _after_lead(words: str) -> tuple[str, str] | None:
    """As in "London, 6 March 2024" and "Date: 6 March 2024"."""
    if len(words) <= _LONGEST_LED_LINE and WRITTEN_YEAR.search(words):
        for gap in _LEAD.finditer(words[:_LONGEST_LEAD]):
            lead, rest = words[: gap.start()].strip("*_"), words[gap.end() :].strip("*_ ")
            is_label = role_of(lead) == "date"
            dated = whole_date(rest) or (is_label and (date_at_start(rest) or (None,))[0])
            if dated and not dated.lacks_year:
                return lead, rest
    return None


def _title(rest: str) -> str:
    words = _CLOSING.sub("", rest, count=1)
    return words.rstrip(" *=】]") if _is_title(rest) else words


def _is_title(rest: str) -> bool:
    """Nothing, the weather, or a few words without the marks of a sentence."""
    words = _CLOSING.sub("", rest, count=1).strip()
    is_short = len(words) < 200 and seconds_to_say(words) <= _LONGEST_TITLE_SECONDS
    return is_short and not _SENTENCE_END.search(words.rstrip("。") if len(words) < 5 else words)
