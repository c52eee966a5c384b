"""Reminders put into words."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time, timedelta
from functools import partial

from daystone.base.days import Days
from daystone.conversation.dialogue import Request
from daystone.conversation.lines import Line
from daystone.reminders.read_back import describe, name_time
from daystone.reminders.spoken_times import ReminderRequest
from daystone.reminders.store import Reminder

# One that is told later than this is said to have been missed.
_LATE = timedelta(minutes=15)
_MOST_TOLD = 8


def rings_within(request: Request, days: Days) -> list[tuple[Reminder, datetime]]:
    """Each reminder's first ring that is still to come in these days, the soonest first."""
    now, zone = request.now, request.session.clock.zone
    since = max(now, datetime.combine(days.first, time(), zone) - timedelta(seconds=1))
    rings = ((it, request.diary.reminders.ring_after(it, since)) for it in request.diary.reminders.open(now))
    return sorted(
        ((it, ring) for it, ring in rings if ring and ring.date() in days), key=lambda pair: pair[1]
    )


def coming_lines(request: Request, coming: list[tuple[Reminder, datetime]]) -> Iterator[Line]:
    for reminder, ring in coming[:_MOST_TOLD]:
        name = "reminder-repeating" if reminder.schedule.repeats else "reminder-at"
        yield reminder_line(request, name, reminder, ring)
    if coming[_MOST_TOLD:]:
        yield request.line("reminders-more", count=len(coming) - _MOST_TOLD)


def due_lines(request: Request) -> Iterator[Line]:
    """One counts as told only once it has been heard. Any more than a few wait for the next turn."""
    now, reminders = request.now, request.diary.reminders
    for reminder in reminders.due(now)[:_MOST_TOLD]:
        due = reminder.due or now
        name = "reminder-missed" if now - due > _LATE else "reminder-due"
        line = reminder_line(request, name, reminder, due)
        yield replace(line, once_heard=partial(reminders.mark_told, reminder, now), tells_reminder=True)


def reminder_line(request: Request, name: str, reminder: Reminder, ring: datetime | None = None) -> Line:
    when = ring and name_time(ring, request.language, request.now)
    return request.line(name, what=what_of(request, reminder), when=when)


def what_of(request: Request, reminder: Reminder) -> str:
    return request.language.say("quote", text=" ".join(reminder.in_full.split()).rstrip(".。"))


def proposal(request: Request, wanted: ReminderRequest, name: str = "plan-remind") -> str:
    language = request.language
    when = (
        describe(wanted.schedule, language, request.now)
        if wanted.schedule
        else language.say("plan-some-time")
    )
    return language.say(name, when=when, what=wanted.what)
