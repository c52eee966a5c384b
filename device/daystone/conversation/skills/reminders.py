"""Setting reminders, listing them, and telling those that are due."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, time, timedelta
from functools import partial
from itertools import chain

from daystone.base.days import Days
from daystone.conversation.reply import Asking, Line, Lines, Reply
from daystone.conversation.request import Request
from daystone.conversation.routing import wish_within
from daystone.diary.entry import Entry, Quote
from daystone.reminders.spoken_times import ReminderRequest, days_ahead, describe, name_time, new_time, wish
from daystone.reminders.store import Reminder
from daystone.when.future.schedule import Schedule

# One that is told later than this is said to have been missed.
_LATE = timedelta(minutes=15)
MOST_TOLD, _LONGEST_WISH = 8, 600


def create(request: Request) -> Reply | None:
    wanted = wish(request.said.text, request.language, request.now)
    return set_or_ask(request, wanted) if wanted else None


def set_or_ask(request: Request, wanted: ReminderRequest, about: Quote | None = None) -> Reply:
    """It is saved at once, and then read back."""
    if wanted.schedule is None or not is_to_come(request, wanted.schedule):
        name = (
            "remind-past" if wanted.is_past or wanted.schedule else "remind-when" + "-of" * bool(wanted.what)
        )
        asking = Asking(hears=partial(_hear_time, wanted=wanted, about=about))
        return request.reply(
            "command",
            [request.line(name, what=wanted.what)],
            asking=asking,
        )
    reminders = request.diary.reminders
    made = reminders.add(
        wanted.what or request.language.say("remind-untitled"), wanted.schedule, request.now, about
    )
    lines = [
        request.line(
            "remind-set",
            when=describe(made.schedule, request.language, request.now),
            what=what_of(request, made),
        )
    ]
    lines += [] if request.said.moment.clock_trusted else [request.line("remind-clock")]
    return request.done(lines, partial(reminders.cancel, made, request.now), reminder=made)


def with_wish(request: Request, saved: Reply, entry: Entry) -> Reply:
    """An entry may only be quoting someone, so a reminder in it is asked about first."""
    if (wanted := wish_in(request, entry.text)) is None:
        return saved
    if entry.audience == "secret":
        return replace(saved, lines=Lines(chain(saved.lines, [request.line("reminder-not-set")])))
    question = request.line("plan-confirm", steps=proposal(request, wanted))
    return replace(
        saved, lines=Lines(chain(saved.lines, [question])), asking=Asking(partial(set_or_ask, wanted=wanted))
    )


def wish_in(request: Request, text: str) -> ReminderRequest | None:
    within = wish_within(text, request.language, request.now)
    return within[1] if within else wish(text[:_LONGEST_WISH], request.language, request.now)


def proposal(request: Request, wanted: ReminderRequest, name: str = "plan-remind") -> str:
    language = request.language
    when = (
        describe(wanted.schedule, language, request.now)
        if wanted.schedule
        else language.say("plan-some-time")
    )
    return language.say(name, when=when, what=wanted.what)


def is_to_come(request: Request, schedule: Schedule) -> bool:
    return schedule.after(request.now, request.box.clock.zone) is not None


def list_open(request: Request) -> Reply:
    now, reminders = request.now, request.diary.reminders
    named = days_ahead(request.question.without_time().shape, request.language, now.date())
    due = list(due_lines(request))
    coming = (
        rings_within(request, named[0])
        if named
        else [(it, it.due) for it in reminders.open(now) if it.due and it.due > now]
    )
    if not coming:
        return request.reply(
            "question", due or [request.line("reminders-none-then" if named else "reminders-none")]
        )
    lines = [
        request.line("reminders-open", reminders=request.amount(len(coming), "reminder")),
        *coming_lines(request, coming),
    ]
    return request.reply("question", [*due, *lines], reminder=coming[0][0] if len(coming) == 1 else None)


def rings_within(request: Request, days: Days) -> list[tuple[Reminder, datetime]]:
    """Each reminder's first ring that is still to come in these days, the soonest first."""
    now, zone = request.now, request.box.clock.zone
    since = max(now, datetime.combine(days.first, time(), zone) - timedelta(seconds=1))
    rings = ((it, request.diary.reminders.ring_after(it, since)) for it in request.diary.reminders.open(now))
    return sorted(
        ((it, ring) for it, ring in rings if ring and ring.date() in days), key=lambda pair: pair[1]
    )


def coming_lines(request: Request, coming: list[tuple[Reminder, datetime]]) -> Iterator[Line]:
    for reminder, ring in coming[:MOST_TOLD]:
        name = "reminder-repeating" if reminder.schedule.repeats else "reminder-at"
        yield request.line(
            name, when=name_time(ring, request.language, request.now), what=what_of(request, reminder)
        )
    if coming[MOST_TOLD:]:
        yield request.line("reminders-more", count=len(coming) - MOST_TOLD)


def due_lines(request: Request) -> Iterator[Line]:
    """One counts as told only once it has been heard. Any more than a few wait for the next turn."""
    now, reminders = request.now, request.diary.reminders
    for reminder in reminders.due(now)[:MOST_TOLD]:
        due = reminder.due or now
        name = "reminder-missed" if now - due > _LATE else "reminder-due"
        line = request.line(name, when=name_time(due, request.language, now), what=what_of(request, reminder))
        yield replace(line, once_heard=partial(reminders.mark_told, reminder, now), tells_reminder=True)


def what_of(request: Request, reminder: Reminder) -> str:
    return request.language.say("quote", text=" ".join(reminder.in_full.split()).rstrip(".。"))


def _hear_time(request: Request, wanted: ReminderRequest, about: Quote | None) -> Reply | None:
    schedule = new_time(request.said.text, request.language, request.now)
    return set_or_ask(request, ReminderRequest(wanted.what, schedule), about) if schedule else None


ROUTES = {"remind": create, "reminders": list_open}
