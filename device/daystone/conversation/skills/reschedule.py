"""Moving, cancelling and snoozing a reminder, or only those of its rings that are named."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial

from daystone.conversation.actions.reminders import cancel_one, is_to_come
from daystone.conversation.actions.which_reminder import (
    holds_the_days,
    names_reminders,
    ringing_now,
    with_one,
)
from daystone.conversation.dialogue import Asking, Reply, Request
from daystone.conversation.lines import Line
from daystone.conversation.skill import Kind, Skill
from daystone.conversation.telling.reminders import reminder_line, what_of
from daystone.reminders.in_text import names_a_reminder
from daystone.reminders.moving import (
    MOST_RINGS,
    ending_before,
    move_onwards,
    move_rings,
    move_to,
    nearest_to,
    rings_in,
    whole_day_of,
)
from daystone.reminders.named_rings import NamedRings
from daystone.reminders.read_back import describe, name_time
from daystone.reminders.spoken_times import extent_of, new_time
from daystone.reminders.store import SNOOZE, Reminder, later_by
from daystone.text.folding import fold
from daystone.text.language import language_of
from daystone.when.future.schedule import Schedule
from daystone.when.future.schedule_moves import without_rings


def cancel(request: Request) -> Reply | None:
    which = (
        f"{request.written('day')} {request.written('which')}"
        if "day" in request.slots
        else request.written("which")
    )
    just_one = bool(request.language.assistant.rings["one"].search(fold(request.said.text)))
    return with_one(request, which, partial(_cancel, just_one=just_one))


def move(request: Request) -> Reply | None:
    """Where the reminder's name ends and the time begins is found by trying."""
    words, now, language = request.written("change", to_end=True), request.now, request.language
    for which, when in _cuts(words, request):
        if new_time(when, language, now, now + timedelta(days=1)):
            old = language.assistant.rings["from_to"].search(when.lower())
            if old and new_time(when[old.end() :], language, now, now + timedelta(days=1)):
                which, when = which + old[1], when[old.end() :]
            return with_one(request, which, partial(_move_named, when=when))
    return with_one(request, words, _ask_when) if names_reminders(request) else None


def snooze(request: Request) -> Reply | None:
    now = request.now
    schedule = (
        new_time(request.written("until", to_end=True), request.language, now)
        if "until" in request.slots
        else None
    )
    if "until" in request.slots and schedule is None:
        return None
    until = schedule.after(now, request.session.clock.zone) if schedule else later_by(now, SNOOZE)
    ringing = ringing_now(request)
    if not ringing or until is None:
        return (
            request.acknowledge("remind-past" if ringing else "nothing-to-snooze")
            if "plainly" in request.slots
            else None
        )
    return _snooze(request, ringing, until)


def _cancel(request: Request, reminder: Reminder, named: NamedRings, just_one: bool) -> Reply:
    now, rings = request.now, _rings_named(request, reminder, named)
    if not reminder.schedule.repeats:
        return cancel_one(request, reminder)
    if rings is None:
        if just_one and reminder.due:
            return _skip(request, reminder, [reminder.due])
        # "The evening one" may be only one of its rings each day.
        is_part = named.hour and len(rings_in(reminder, [whole_day_of(reminder, now)], now, 1)) > 1
        return _ask_all(request, reminder) if is_part else cancel_one(request, reminder)
    if not rings:
        return _no_ring(request, reminder)
    if named.is_repeat:
        return (
            cancel_one(request, reminder)
            if _is_weekly(request, reminder, rings[0])
            else _ask_all(request, reminder)
        )
    if named.runs_on and rings[0] == reminder.due:
        return cancel_one(request, reminder)
    if named.runs_on and (ended := ending_before(reminder, rings[0], now)):
        return _skip(request, reminder, rings, ended)
    if named.runs_on or len(rings) > MOST_RINGS:
        return _ask_all(request, reminder)
    may_mean_all = named.may_be_name and not just_one and _is_weekly(request, reminder, rings[0])
    return _skip(request, reminder, rings, may_mean_all=may_mean_all)


def _skip(
    request: Request,
    reminder: Reminder,
    rings: list[datetime],
    ended: Schedule | None = None,
    may_mean_all: bool = False,
) -> Reply:
    reminders, now, zone = request.diary.reminders, request.now, request.session.clock.zone
    schedule = ended or without_rings(reminder.as_it_stands(now), rings, zone)
    undo = reminders.undoing([reminder], now)
    reminders.move(reminder, schedule, now, stays_due=reminder.due not in rings)
    name = "skipped-onwards" if ended else "skipped-several" if rings[1:] else "skipped"
    what = what_of(request, reminder)
    lines = [request.line(name, what=what, count=len(rings), when=name_time(rings[0], request.language, now))]
    if following := schedule.after(now, zone):
        lines.append(request.line("next-ring", when=name_time(following, request.language, now)))
    if not (may_mean_all and following):
        return request.done(lines, undo, reminder=reminder)
    asking = Asking(
        partial(cancel_one, reminder=reminder),
        lambda later: later.done([later.line("stopped")], undo, reminder=reminder),
    )
    return request.done(
        [*lines, request.line("cancel-every-ring", what=what)], undo, reminder=reminder, asking=asking
    )


def _ask_all(request: Request, reminder: Reminder) -> Reply:
    question = reminder_line(request, "cancel-every-ring", reminder)
    return request.respond([question], asking=Asking(partial(cancel_one, reminder=reminder)))


def _no_ring(request: Request, reminder: Reminder) -> Reply:
    return request.respond([reminder_line(request, "no-ring-then", reminder)])


def _rings_named(request: Request, reminder: Reminder, named: NamedRings) -> list[datetime] | None:
    """None if the words name no day of a repeating one."""
    if not (named.days and reminder.schedule.repeats):
        return None
    rings = rings_in(reminder, named.days.values(), request.now, 0 if named.runs_on else MOST_RINGS)
    if not rings and holds_the_days(reminder, named):
        return None
    if not named.hour or len(rings) > MOST_RINGS:
        return rings
    return nearest_to(named.hour, rings)


def _is_weekly(request: Request, reminder: Reminder, ring: datetime) -> bool:
    """Or rarer: it has no other ring within the week."""
    following = reminder.schedule.after(ring, request.session.clock.zone)
    return following is None or (following.date() - ring.date()).days >= 7


def _snooze(request: Request, ringing: list[Reminder], until: datetime) -> Reply:
    undo = request.diary.reminders.undoing(ringing, request.now)
    for reminder in ringing:
        request.diary.reminders.snooze(reminder, until, request.now)
    what = request.language.listed([what_of(request, it) for it in ringing])
    line = request.line("snoozed", when=name_time(until, request.language, request.now), what=what)
    return request.done([line], undo, reminder=ringing[0])


def _move_named(request: Request, reminder: Reminder, named: NamedRings, when: str) -> Reply:
    language, now = language_of(when, request.language), request.now
    rings, extent = _rings_named(request, reminder, named), extent_of(when, language)
    if rings is None or extent == "repeat":
        return _move(request, reminder, when)
    if not rings:
        is_today = all(now.date() in days for days in named.days.values())
        until = _snooze_meant(request, reminder, when) if is_today else None
        return _snooze(request, [reminder], until) if until else _no_ring(request, reminder)
    if rings[0] == reminder.due and (named.is_repeat or rings[0] <= now):
        return _move(request, reminder, when)
    is_for_good = extent == "every ring" or (named.runs_on and extent == "either")
    if is_for_good and (whole := move_onwards(reminder, rings[0], when, language, now)):
        return _move_whole(request, reminder, whole)
    schedule, moves = move_rings(reminder, rings, when, language, now)
    if not moves:
        return _ask_when(request, reminder, named, "remind-past")
    undo = request.diary.reminders.undoing([reminder], now)
    request.diary.reminders.move(reminder, schedule, now, stays_due=reminder.due not in moves)
    lines = [
        request.line(
            "moved-several" if len(moves) > 1 else "moved-once",
            count=len(moves),
            when=name_time(min(moves.values()), request.language, now),
            what=what_of(request, reminder),
        )
    ]
    may_mean_all = extent == "either" and named.may_be_name and _is_weekly(request, reminder, rings[0])
    whole = move_onwards(reminder, rings[0], when, language, now) if may_mean_all else None
    return _moved(request, reminder, lines, undo, whole)


def _move(request: Request, reminder: Reminder, when: str) -> Reply:
    """An hour alone moves one ring of a repeating one, and the others after a yes."""
    if until := _snooze_meant(request, reminder, when):
        return _snooze(request, [reminder], until)
    language, now = request.language, request.now
    wanted = move_to(reminder, when, language_of(when, language), now)
    if wanted.once is None or wanted.ring is None:
        if wanted.whole is None:
            return _ask_when(request, reminder, name="remind-past")
        return _move_whole(request, reminder, wanted.whole)
    undo = request.diary.reminders.undoing([reminder], now)
    request.diary.reminders.move(reminder, wanted.once, now)
    lines = [reminder_line(request, "moved-once", reminder, wanted.ring)]
    return _moved(request, reminder, lines, undo, wanted.whole)


def _moved(
    request: Request, reminder: Reminder, lines: list[Line], undo: Callable[[], None], whole: Schedule | None
) -> Reply:
    """It offers the `whole` schedule at the new hour, if the words may have meant that."""
    if whole is None:
        return request.done(lines, undo, reminder=reminder)
    asking = Asking(
        partial(_move_whole, reminder=reminder, schedule=whole),
        lambda later: later.done([later.line("stopped")], undo, reminder=reminder),
    )
    return request.done([*lines, request.line("move-every-ring")], undo, reminder=reminder, asking=asking)


def _move_whole(request: Request, reminder: Reminder, schedule: Schedule) -> Reply:
    if not is_to_come(request, schedule):
        return _ask_when(request, reminder, name="remind-past")
    undo = request.diary.reminders.undoing([reminder], request.now)
    request.diary.reminders.move(reminder, schedule, request.now)
    when = describe(schedule, request.language, request.now)
    return request.done(
        [request.line("moved", when=when, what=what_of(request, reminder))], undo, reminder=reminder
    )


def _snooze_meant(request: Request, reminder: Reminder, when: str) -> datetime | None:
    """Of a repeating one that has only just rung, "nine" means tonight."""
    now, language = request.now, request.language
    is_for_one_ring = extent_of(when, language) in ("ring", "either")
    if not (reminder.schedule.repeats and is_for_one_ring and reminder in ringing_now(request)):
        return None
    soon = new_time(when, language, now, now)
    until = soon.after(now, request.session.clock.zone) if soon and not soon.repeats else None
    following = reminder.schedule.after(now, request.session.clock.zone)
    if until is None or following is None:
        return until
    # On a later day that has a ring of its own, it is that ring which moves.
    return (
        until
        if until < following and (until.date() == now.date() or until.date() < following.date())
        else None
    )


def _ask_when(
    request: Request, reminder: Reminder, named: NamedRings | None = None, name: str = "remind-when"
) -> Reply:
    def hear(later: Request) -> Reply | None:
        when = later.said.text
        if not new_time(when, later.language, later.now, reminder.due):
            return None
        return _move_named(later, reminder, named, when) if named else _move(later, reminder, when)

    return request.respond([request.line(name)], asking=Asking(hears=hear))


def _cuts(words: str, request: Request) -> Iterator[tuple[str, str]]:
    """The longest time first."""
    places = (
        [0, *(gap.end() for gap in re.finditer(" ", words))]
        if request.language.about.space
        else range(len(words))
    )
    return ((words[:at], words[at:]) for at in places)


SKILLS = {
    Skill("move-reminder", Kind.GUESS, rank=41, sure_if=names_a_reminder, unattended=True): move,
    Skill("cancel-reminder", Kind.GUESS, rank=41, sure_if=names_a_reminder, unattended=True): cancel,
    Skill("snooze", Kind.GUESS, rank=1, holds_reminders=True): snooze,
}
