"""Setting and cancelling a reminder, in a way that can be undone."""

from functools import partial

from daystone.conversation.dialogue import Asking, Reply, Request
from daystone.conversation.telling.reminders import reminder_line, what_of
from daystone.diary.entry import Quote
from daystone.reminders.read_back import describe
from daystone.reminders.spoken_times import ReminderRequest, new_time
from daystone.reminders.store import Reminder
from daystone.when.future.schedule import Schedule


def set_or_ask(request: Request, wanted: ReminderRequest, about: Quote | None = None) -> Reply:
    """It is saved at once, and then read back."""
    if wanted.schedule is None or not is_to_come(request, wanted.schedule):
        when = "remind-when-of" if wanted.what else "remind-when"
        line = request.line("remind-past" if wanted.is_past or wanted.schedule else when, what=wanted.what)
        return request.respond([line], asking=Asking(hears=partial(_hear_time, wanted=wanted, about=about)))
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


def is_to_come(request: Request, schedule: Schedule) -> bool:
    return schedule.after(request.now, request.session.clock.zone) is not None


def _hear_time(request: Request, wanted: ReminderRequest, about: Quote | None) -> Reply | None:
    schedule = new_time(request.said.text, request.language, request.now)
    return set_or_ask(request, ReminderRequest(wanted.what, schedule), about) if schedule else None


def cancel_one(request: Request, reminder: Reminder) -> Reply:
    reminders = request.diary.reminders
    reminders.cancel(reminder, request.now)
    line = reminder_line(
        request, "cancelled-repeating" if reminder.schedule.repeats else "cancelled", reminder
    )
    return request.done([line], partial(reminders.bring_back, reminder, request.now), reminder=reminder)
