"""Takes a request for a reminder apart: the asking, the time and the thing."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from daystone.reminders.locale_files import ReminderWords, due_module, reminder_words
from daystone.text.folding import fold
from daystone.text.language import Language
from daystone.when.calendar import Unit
from daystone.when.future.due_time import DueTime, Repeat, merged
from daystone.when.future.search import DuePhrase

# Stands for each character of a time in the patterns of when/reminders.toml.
_TIME = "§"
_ASKING = "¶"
_PAUSE = re.compile(r"[,.。!?;:—]")
# Before the request. More than this is an entry that happens to hold one.
_LONGEST_STATEMENT = 120
_LONGEST_TEXT = 1000
# How far from its usual hour a part of the day reaches.
_HOURS_AROUND = 4


class RequestParts(NamedTuple):
    kind: str
    what: str
    said: DueTime
    # The words are a request only if they turn out to name a time to come.
    needs_time: bool


def requests(text: str, language: Language, now: datetime) -> Iterator[RequestParts]:
    """Each way to read the text as a request, the earliest first."""
    if len(text) > _LONGEST_TEXT:
        return
    words = reminder_words(language)
    folded, origins = _folded(text)
    mentions = list(due_module(language).search().mentions(folded))
    masked = folded.replace(_TIME, "¤")
    for start, end, _ in mentions:
        masked = masked[:start] + _TIME * (end - start) + masked[end:]
    # The mask may hide a refusal: 周一不用 is also how a repeat leaves a day out.
    if words.never.search(masked) or words.never.search(folded):
        return
    utterance = _Utterance(text, folded, masked, origins, mentions, words, now)
    found = [(match, kind) for kind, pattern in words.requests.items() if (match := pattern.search(masked))]
    for match, kind in sorted(found, key=lambda pair: (pair[0].start(), -pair[0].end())):
        if request := utterance.read(kind, *match.span()):
            yield request


def _folded(text: str) -> tuple[str, list[int]]:
    """The folded text, and where each of its characters came from."""
    pieces = [unicodedata.normalize("NFKC", character).lower() for character in text]
    # Script is converted by whole words where that keeps the places.
    if len(folded := fold("".join(pieces))) != sum(map(len, pieces)):
        pieces = [fold(character) for character in text]
        folded = "".join(pieces)
    return folded, [index for index, piece in enumerate(pieces) for _ in piece]


@dataclass
class _Utterance:
    text: str
    folded: str
    masked: str
    origins: list[int]
    mentions: list[DuePhrase]
    words: ReminderWords
    now: datetime

    def read(self, kind: str, start: int, end: int) -> RequestParts | None:
        """The request's own words are at [start:end]."""
        words, size = self.words, len(self.masked)
        lead = self._statement_end(start, end)
        used, said = self._beside(lead, start, end)
        rest = max([end, *(mention.end for mention in used)])
        if not self._is_about_the_future(used, said, start, rest):
            return None
        is_firm = bool(used)
        said = self._completed(said, used, rest, size, kind)
        what = self._thing(end, size, used)
        has_thing = bool(what)
        if lead:
            said = self._with_statement(said, used, lead, start, has_thing)
            what = what or self._thing(0, lead, used)
        if yearly := self._anniversary(kind, said, what, end):
            said, what = yearly, self._thing(end, size, used) or self._thing(0, lead, used)
        elif kind == "remember" or not self._is_meant(kind, said, is_firm, end, rest):
            return None
        is_addressed = not lead or bool(words.addressing.search(self.masked, lead, end))
        if lead and not self._may_follow(said, lead, start, is_addressed, has_thing):
            return None
        if unread := self._unread(used, start, end):
            said = DueTime()
            what = self._thing(end, size, used + unread) or self._thing(0, lead, used + unread)
        return RequestParts(kind, what, said, needs_time=kind == "call" or not is_addressed)

    def _unread(self, used: list[DuePhrase], start: int, end: int) -> list[DuePhrase]:
        """Words that were meant as the time, and without which it would be wrong."""
        marked = self.folded[:start] + _ASKING * (end - start) + self.folded[end:]
        for first, stop, _ in used:
            marked = marked[:first] + _TIME * (stop - first) + marked[stop:]
        return [DuePhrase(*found.span(), DueTime()) for found in self.words.unread.finditer(marked)]

    def _statement_end(self, start: int, end: int) -> int:
        """Zero when only openers and times come before the request."""
        lead = next(at for at in range(start + 1) if self.words.lead_in.fullmatch(self.masked, at, start))
        if not lead:
            return 0
        # A time that closes the statement is the statement's, if a pause or the request's own time follows.
        if pause := _PAUSE.search(self.masked, lead, start):
            return pause.start()
        gap = self.words.gap.match(self.masked, end)
        is_timed = self.masked.startswith(_TIME, gap.end() if gap else end)
        return max(lead, self.masked.rfind(_TIME, 0, start) + 1) if is_timed else lead

    def _beside(self, lead: int, start: int, end: int) -> tuple[list[DuePhrase], DueTime]:
        """The times that stand right before, inside and right after the request."""
        used: list[DuePhrase] = []
        said, reached = DueTime(), end
        for mention in self.mentions:
            if mention.start >= end:
                if not self.words.gap.fullmatch(self.masked, reached, mention.start):
                    break
                if used and self.words.owned_after.match(self.folded, mention.end) and not said.shift:
                    break
                joined = self._joined(said, mention, may_add_day=False) if used else mention.said
            elif mention.start >= lead:
                joined = merged(said, mention.said) if used else mention.said
                # Of "the meeting is at three, at two remind me", the nearer is meant.
                used, joined = (used, joined) if joined else ([], mention.said)
            else:
                continue
            if joined is None:
                break
            said, reached = joined, max(reached, mention.end)
            used.append(mention)
        return used, said

    def _joined(self, said: DueTime, later: DuePhrase, may_add_day: bool) -> DueTime | None:
        """With a time from further on, unless that one is the thing's own."""
        more = later.said
        if said.shift and (said.has_hour or said.repeat):
            more = replace(more, clocks=(), day_parts=()) if said.has_hour else more
        elif said.has_hour and more.days and not (may_add_day or said.repeats):
            return None
        if (more.is_limited and not (said.repeats or more.repeats)) or self._is_gone(more):
            return None
        if not said.shift and self.words.deadline.fullmatch(self.folded, later.start, later.end):
            return None
        for part, clock in zip(said.day_parts, more.clocks, strict=False):
            if part.usual and abs(clock.during(part).hour - part.usual) > _HOURS_AROUND:
                return None
        return merged(said, more)

    def _free(self, start: int, end: int) -> list[DuePhrase]:
        """The times in a stretch that may say when, unlike that of "Friday's table"."""
        return [
            mention
            for mention in self.mentions
            if start <= mention.start < end
            and not mention.said.doubtful
            and (
                self.words.announced.match(self.folded, mention.start)
                or not self.words.owned_before.search(self.folded, 0, mention.start)
            )
            and not self.words.owned_after.match(self.folded, mention.end)
        ]

    def _completed(self, said: DueTime, used: list[DuePhrase], start: int, end: int, kind: str) -> DueTime:
        """With the times among the words of the thing, which join `used`."""
        words = self.words
        free = self._free(start, end)
        opening = words.opening.match(self.masked[start:end])
        aside = words.subordinate.search(self.masked, start if used or not opening else start + opening.end())
        main = [mention for mention in free if said.shift or not aside or mention.start < aside.start()]
        if not used:
            times = [
                mention
                for mention in main or free
                if mention.said.is_time and not (self._is_gone(mention.said) and not self._is_birthday(start))
            ]
            if kind in ("reminder", "alarm", "timer") and not times:
                last = self.mentions[-1:]
                times = [m for m in last if m.start >= start and not self._thing(m.end, end, [])]
            # A warning belongs to the request, and the time that it counts from to the thing.
            times.sort(key=lambda mention: bool(mention.said.shift))
            only = times[0].said if len(times) == 1 else DueTime()
            if not times or (only.shift and only == DueTime(shift=only.shift)):
                return said
            used.append(times[-1])
            said, may_add_day = times[-1].said, True
        else:
            may_add_day = bool(words.binding.match(self.masked, start))
        for mention in main:
            if mention not in used and (joined := self._joined(said, mention, may_add_day)):
                said = joined
                used.append(mention)
        return said

    def _with_statement(
        self, said: DueTime, used: list[DuePhrase], lead: int, start: int, has_thing: bool
    ) -> DueTime:
        """ "The dentist is tomorrow at three; remind me at two" takes its day from the statement."""
        stated = [m for m in self.mentions if m.start < start and m not in used and m.said.is_time]
        free = [m for m in self._free(0, start) if m in stated]
        for mention in reversed(free or [m for m in stated if not m.said.doubtful]):
            theirs = mention.said
            if self._is_gone(theirs) and not self._is_birthday(0):
                continue
            if said.has_hour and not said.delay:
                keeps_part = not said.day_parts and not said.shift and not any(c.settled for c in said.clocks)
                theirs = replace(theirs, clocks=(), day_parts=theirs.day_parts if keeps_part else ())
            if not theirs.is_time or (said.days and not said.shift):
                continue
            if joined := merged(said, theirs):
                said = joined
                used += [mention] if theirs == mention.said else []
        return said

    def _thing(self, start: int, end: int, used: list[DuePhrase]) -> str:
        """A stretch of the original, without the times that were used and the words that lead in and out."""
        left = [at for at in range(start, end) if not any(m.start <= at < m.end for m in used)]
        for pattern, is_opening in ((self.words.opening, True), (self.words.closing, False)):
            if found := pattern.search("".join(self.folded[at] for at in left)):
                left = left[found.end() :] if is_opening else left[: found.start()]
        thing = "".join(self.text[at] for at in dict.fromkeys(self.origins[at] for at in left))
        return re.sub(r" (?=[,.;])|[,，](?= ?[,，])", "", " ".join(thing.split()))

    def _is_birthday(self, start: int) -> bool:
        end = next((mention.start for mention in self.mentions if mention.start >= start), start)
        return bool(self.words.anniversary.fullmatch(fold(self._thing(start, end, []))))

    def _anniversary(self, kind: str, said: DueTime, what: str, end: int) -> DueTime | None:
        """The time as a yearly one, if the thing is a birthday and the time its date."""
        if len(said.days) != 1 or not self.words.anniversary.fullmatch(fold(what)):
            return None
        day = said.days[0]
        is_date = day.cycle is Unit.YEAR or kind == "remember" or self._is_gone(said, days=300)
        if day.size is not Unit.DAY or not is_date or self.words.binding.search(self.masked, end):
            return None
        return replace(said, repeat=said.repeat or Repeat(Unit.YEAR))

    def _is_gone(self, said: DueTime, days: int = 0) -> bool:
        return any(distance < -days for distance in self._days_off(said))

    def _is_surely_ahead(self, said: DueTime) -> bool:
        return bool(said.delay or said.repeats or any(distance > 0 for distance in self._days_off(said)))

    def _days_off(self, said: DueTime) -> list[int]:
        """How far off each day is that does not come round again."""
        today = self.now.date()
        try:
            return [(day.locate(today, today).last - today).days for day in said.days if not day.cycle]
        except (ValueError, OverflowError):
            return []

    def _is_about_the_future(self, used: list[DuePhrase], said: DueTime, start: int, rest: int) -> bool:
        """Not "remind me what I did on Friday", unless a time is given for the reminding itself."""
        words, after = self.words, self.masked[rest:]
        if self._is_gone(said):
            return bool(words.binding.match(after))
        if not used:
            return not (words.recalling.match(after) or words.asking.match(after))
        return self._is_surely_ahead(said) or used[0].start < start or not words.asking.match(after)

    def _is_meant(self, kind: str, said: DueTime, is_firm: bool, end: int, rest: int) -> bool:
        if kind == "call":
            return is_firm and said.has_hour
        if is_firm or self._is_surely_ahead(said):
            return True
        if self.words.musing.match(self.masked, end):
            return bool(said.clocks)
        looks_back = any(self._is_gone(m.said) for m in self.mentions if m.start >= rest)
        return not (looks_back and not said.is_time and self.words.topic.match(self.masked, end))

    def _may_follow(self, said: DueTime, lead: int, start: int, is_addressed: bool, has_thing: bool) -> bool:
        """Whether the words before leave it a request to the diary, and no story of someone's reminding."""
        words, statement = self.words, self.masked[:lead]
        has_pause = bool(_PAUSE.search(self.masked, lead, start))
        if lead > _LONGEST_STATEMENT or words.reported.search(statement):
            return False
        if not has_pause and words.subject.search(statement):
            return False
        if is_addressed:
            return True
        if not has_thing:
            return has_pause or bool(words.plan.match(statement))
        timed = [m.said for m in self.mentions if m.start < start]
        is_timed = any(self._is_surely_ahead(one) or one.clocks for one in timed)
        is_own = has_pause or bool(words.plan.match(statement) and _TIME in self.masked[lead - 1 : start])
        return is_own and is_timed and not said.repeats and not words.narrative.search(statement)
