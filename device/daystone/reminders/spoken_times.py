"""Spoken requests for reminders, and their times. docs/reference/time-phrases.md has the conventions."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import Literal, TypeAlias

from daystone.base.days import Days
from daystone.reminders.locale_files import ReminderWords, due_module, reminder_words
from daystone.reminders.request_parts import RequestParts, requests
from daystone.text.folding import fold
from daystone.text.language import Language
from daystone.when.future.due_time import EVENING, MORNING, NIGHT, NOON, ClockTime, DueTime
from daystone.when.future.once import HourHint, moved, rings_once
from daystone.when.future.repeats import repeating
from daystone.when.future.schedule import Schedule

_HINTS = {
    "morning": HourHint(MORNING, range(4, 12)),
    "noon": HourHint(NOON, range(11, 15)),
    "evening": HourHint(EVENING, range(16, 22)),
    "night": HourHint(NIGHT, range(19, 25)),
}
_LONGEST_ANSWER = 200

# A new repeat, a new time for one ring, a new hour for every ring, or an hour that may be either.
Extent: TypeAlias = Literal["repeat", "ring", "every ring", "either"]


@dataclass(frozen=True)
class ReminderRequest:
    # In the owner's own spelling, without the request and the time. It may be empty.
    what: str
    # None when no time was said, or an impossible one.
    schedule: Schedule | None
    # The time that was said has gone. The schedule still holds it.
    is_past: bool = False


def requested_reminder(text: str, language: Language, now: datetime) -> ReminderRequest | None:
    """None unless the text asks for a reminder to be set."""
    words, lowered = reminder_words(language), text.lower()
    if not any(cue in lowered for cue in words.cues):
        return None
    for request in requests(text, language, now):
        schedule = _scheduled(request.said, now, _hint(request, words))
        is_past = bool(schedule and not schedule.after(now, now.tzinfo or UTC))
        if not request.needs_time or (schedule and not is_past):
            return ReminderRequest(request.what, schedule, is_past)
    return None


def new_time(text: str, language: Language, now: datetime, old: datetime | None = None) -> Schedule | None:
    """The time that is the whole of a text: an answer to "when?", or where to move `old`.

    It may have gone.
    """
    said = _answer(text, language, is_move=old is not None)
    if said is None:
        return None
    old = old and old.astimezone(now.tzinfo)
    if said.shift and not (said.days or said.has_hour or said.repeats):
        return _shifted(said, now, old and max(old, now, key=datetime.timestamp))
    if old and said.repeats and not said.has_hour:
        said = replace(said, same_hour=True)
    return _scheduled(said, now, None, old and old.replace(tzinfo=None))


def extent_of(text: str, language: Language) -> Extent:
    """How much of a repeating reminder a new time is about."""
    said, words, folded = _answer(text, language, is_move=True), reminder_words(language), fold(text)
    if said and said.repeats:
        return "repeat"
    if said is None or not _is_hour_alone(said) or words.just_once.search(folded):
        return "ring"
    return "every ring" if words.for_good.search(folded) else "either"


def days_ahead(folded: str, language: Language, today: date) -> tuple[Days, tuple[int, int]] | None:
    """The first day or period that a text names, looking forward, and where it is in the text."""
    return due_module(language).search().days(folded, today)


def _answer(text: str, language: Language, is_move: bool) -> DueTime | None:
    if len(text) > _LONGEST_ANSWER:
        return None
    words, folded = reminder_words(language), fold(text)
    bare = words.just_once.sub("", words.for_good.sub("", folded)) if is_move else folded
    said = due_module(language).search().answer(words.around_answer.sub("", bare.strip()))
    if said is None or said.repeats:
        return said
    # "Tuesday from now on" does not say how often.
    is_open = is_move and words.for_good.search(folded) and not _is_hour_alone(said)
    return None if said.is_limited or is_open else said


def _is_hour_alone(said: DueTime) -> bool:
    return bool(said.clocks or said.day_parts) and not (said.days or said.delay or said.shift)


def _hint(request: RequestParts, words: ReminderWords) -> HourHint | None:
    what = fold(request.what)
    if hint := next((_HINTS[name] for name, pattern in words.hints.items() if pattern.search(what)), None):
        return hint
    if request.kind not in ("wake", "alarm"):
        return None
    return _HINTS["morning"]._replace(needs_day=request.kind == "alarm")


def _scheduled(
    said: DueTime, now: datetime, hint: HourHint | None, old: datetime | None = None
) -> Schedule | None:
    wall = now.replace(tzinfo=None)
    if said.same_hour and not said.has_hour:
        said = replace(said, clocks=(ClockTime((old or wall).hour, (old or wall).minute, True),))
    try:
        if said.repeats:
            return repeating(said, wall, hint)
        if said.delay:
            instant = now.astimezone(UTC) + said.delay
            return Schedule.once(instant + said.shift if said.shift else instant)
        rings = moved(said, wall, old) if old else rings_once(said, wall, hint)
        rings = [ring for ring in rings if ring > wall] or rings[:1]
        schedule = Schedule(rings[0], added=tuple(rings[1:])) if rings else None
        return schedule if schedule and schedule.first(now.tzinfo or UTC) else None
    except (ValueError, OverflowError):
        return None


def _shifted(said: DueTime, now: datetime, old: datetime | None) -> Schedule | None:
    """Days keep the time on the clock, and hours are hours whatever the clocks do."""
    shift, base = said.shift, old or now
    try:
        if shift is None or (old is None and base + shift < base):
            return None
        if shift.hours or shift.minutes or shift.seconds:
            return Schedule.once(base.astimezone(UTC) + shift)
        return Schedule(base.replace(tzinfo=None, microsecond=0) + shift)
    except (ValueError, OverflowError):
        return None
