"""Moving, cancelling and snoozing a reminder. In doubt about which, it asks."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial

from daystone.language.due import days_ahead, describe, extent_of, name_time, new_time
from daystone.language.schedule import Schedule
from daystone.language.script import fold
from daystone.language.words import words_of
from daystone.memory.assistant.moving import move_to
from daystone.memory.assistant.reminders import SNOOZE, Reminder, later_by
from daystone.memory.matching import Sentence
from daystone.memory.question import Question
from daystone.skills.repertoire.reminders import is_to_come, rings_within, what_of
from daystone.skills.reply import Asking, Reply
from daystone.skills.request import Request

_JUST_TOLD = timedelta(hours=1)
_MOST_CHOICES = 4


def cancel(request: Request) -> Reply | None:
    return _with_one(request, request.written("which"), cancel_one)


def move(request: Request) -> Reply | None:
    """Where the reminder's name ends and the time begins is found by trying."""
    words, now = request.written("change", to_end=True), request.now
    for which, when in _cuts(words, request):
        if new_time(when, request.language, now, now + timedelta(days=1)):
            return _with_one(request, which, partial(_move, when=when))
    return _with_one(request, words, _ask_when) if _names_reminders(request) else None


def snooze(request: Request) -> Reply | None:
    now = request.now
    schedule = (
        new_time(request.written("until", to_end=True), request.language, now)
        if "until" in request.slots
        else None
    )
    if "until" in request.slots and schedule is None:
        return None
    until = schedule.after(now, request.box.clock.zone) if schedule else later_by(now, SNOOZE)
    ringing = _ringing(request)
    if not ringing or until is None:
        return (
            request.acknowledge("remind-past" if ringing else "nothing-to-snooze")
            if "plainly" in request.slots
            else None
        )
    return _snooze(request, ringing, until)


def cancel_one(request: Request, reminder: Reminder) -> Reply:
    reminders = request.diary.reminders
    reminders.cancel(reminder, request.now)
    line = request.line(
        "cancelled-repeating" if reminder.schedule.repeats else "cancelled", what=what_of(request, reminder)
    )
    return request.done([line], partial(reminders.bring_back, reminder, request.now), reminder=reminder)


def _snooze(request: Request, ringing: list[Reminder], until: datetime) -> Reply:
    undo = request.diary.reminders.undoing(ringing, request.now)
    for reminder in ringing:
        request.diary.reminders.snooze(reminder, until, request.now)
    what = request.language.listed([what_of(request, it) for it in ringing])
    line = request.line("snoozed", when=name_time(until, request.language, request.now), what=what)
    return request.done([line], undo, reminder=ringing[0])


def _move(request: Request, reminder: Reminder, when: str) -> Reply:
    """An hour alone moves one ring of a repeating one, and the others after a yes."""
    if until := _snooze_meant(request, reminder, when):
        return _snooze(request, [reminder], until)
    language, now = request.language, request.now
    wanted = move_to(reminder, when, language, now)
    if wanted.once is None or wanted.ring is None:
        if wanted.whole is None:
            return _ask_when(request, reminder, "remind-past")
        return _move_whole(request, reminder, wanted.whole)
    undo = request.diary.reminders.undoing([reminder], now)
    request.diary.reminders.move(reminder, wanted.once, now)
    ring = name_time(wanted.ring, language, now)
    lines = [request.line("moved-once", when=ring, what=what_of(request, reminder))]
    if wanted.whole is None:
        return request.done(lines, undo, reminder=reminder)
    asking = Asking(
        partial(_move_whole, reminder=reminder, schedule=wanted.whole),
        lambda later: later.done([later.line("stopped")], undo, reminder=reminder),
    )
    return request.done([*lines, request.line("move-every-ring")], undo, reminder=reminder, asking=asking)


def _move_whole(request: Request, reminder: Reminder, schedule: Schedule) -> Reply:
    if not is_to_come(request, schedule):
        return _ask_when(request, reminder, "remind-past")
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
    if not (reminder.schedule.repeats and is_for_one_ring and reminder in _ringing(request)):
        return None
    soon = new_time(when, language, now, now)
    until = soon.after(now, request.box.clock.zone) if soon and not soon.repeats else None
    following = reminder.schedule.after(now, request.box.clock.zone)
    if until is None or following is None:
        return until
    # On a later day that has a ring of its own, it is that ring which moves.
    return (
        until
        if until < following and (until.date() == now.date() or until.date() < following.date())
        else None
    )


def _ask_when(request: Request, reminder: Reminder, name: str = "remind-when") -> Reply:
    def hear(later: Request) -> Reply | None:
        is_time = new_time(later.said.text, later.language, later.now, reminder.due)
        return _move(later, reminder, later.said.text) if is_time else None

    return request.reply("command", [request.line(name)], asking=Asking(hears=hear))


def _with_one(request: Request, which: str, act: Callable[[Request, Reminder], Reply]) -> Reply | None:
    """Words that name no reminder are left to the diary, unless they say "reminder"."""
    found = _meant(request, which, request.diary.reminders.open(request.now))
    if len(found) == 1:
        return act(request, found[0])
    if not _names_reminders(request) and not (found and _terms(request, which)):
        return None
    if not found:
        return request.acknowledge("no-such-reminder")

    def hear(later: Request) -> Reply | None:
        names_one = _terms(later, later.said.text) or _day(later, later.said.text)
        chosen = _meant(later, later.said.text, found, every_word=True) if names_one else []
        return act(later, chosen[0]) if len(chosen) == 1 and _only_points_at(later, chosen[0]) else None

    choices = [
        request.line(
            "reminder-at",
            when=name_time(it.due or request.now, request.language, request.now),
            what=what_of(request, it),
        )
        for it in found[:_MOST_CHOICES]
    ]
    return request.reply("command", [*choices, request.line("which-reminder")], asking=Asking(hears=hear))


def _meant(request: Request, which: str, among: list[Reminder], every_word: bool = False) -> list[Reminder]:
    question = _terms(request, which)
    terms = [term for term in question.terms if term.required or every_word] if question else []
    if day := _day(request, which):
        among = [it for it in among if it in day]
    if terms:
        told = request.diary.reminders.told_since(request.now - _JUST_TOLD)
        held = {
            it.id: (it, sum(map(Sentence(it.in_full).has, terms))) for it in (*among, *([] if day else told))
        }
        most = max((count for _, count in held.values()), default=0)
        # Without the word "reminder", every word has to fit.
        enough = (len(terms) + 1) // 2 if _names_reminders(request) and not every_word else len(terms)
        return [it for it, count in held.values() if count == most >= enough]
    if day is not None:
        return day and among
    last = request.last_exchange()
    if that := request.that_reminder():
        return [that]
    return (
        (_ringing(request) or among)
        if _names_reminders(request)
        else _ringing(request) * bool(last and _told_in(last.reply))
    )


def _only_points_at(request: Request, reminder: Reminder) -> bool:
    """ "The dentist one" does. "The dentist was kind" is an entry."""
    assistant, own = request.language.assistant, {word.stem for word in words_of(fold(reminder.in_full))}
    words = words_of(assistant.reminder_padding.sub(" ", request.question.shape))
    return all(
        not word.is_stop or word.stem in own or assistant.pointing.fullmatch(word.text) for word in words
    )


def _told_in(reply: Reply) -> bool:
    lines = (*reply.lines.made, *(reply.asides.made if reply.asides else ()))
    return any(line.tells_reminder for line in lines)


def _ringing(request: Request) -> list[Reminder]:
    """Those that are due, or else those that were told last."""
    reminders = request.diary.reminders
    return reminders.due(request.now) or reminders.told_since(request.now - _JUST_TOLD)


def _terms(request: Request, which: str) -> Question | None:
    words = request.language.assistant.reminder_padding.sub(" ", fold(which))
    question = Question.parse(words, request.language, request.today)
    return question if question.terms else None


def _day(request: Request, which: str) -> list[Reminder] | None:
    named = days_ahead(fold(which), request.language, request.now.date())
    return [reminder for reminder, _ in rings_within(request, named[0])] if named else None


def _names_reminders(request: Request) -> bool:
    return bool(request.language.assistant.reminder_word.search(request.question.shape))


def _cuts(words: str, request: Request) -> Iterator[tuple[str, str]]:
    """The longest time first."""
    places = (
        [0, *(gap.end() for gap in re.finditer(" ", words))]
        if request.language.about.space
        else range(len(words))
    )
    return ((words[:at], words[at:]) for at in places)


ROUTES = {"move-reminder": move, "cancel-reminder": cancel, "snooze": snooze}
