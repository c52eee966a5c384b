"""Which reminder some words point at. In doubt, it asks."""

from collections.abc import Callable
from datetime import timedelta

from daystone.conversation.dialogue import Asking, Reply, Request
from daystone.conversation.referents import that_reminder
from daystone.conversation.telling.reminders import reminder_line
from daystone.reminders.moving import distance_from, rings_in, whole_day_of
from daystone.reminders.named_rings import NamedRings
from daystone.reminders.store import Reminder
from daystone.search.matching import Sentence
from daystone.search.terms import Term
from daystone.text.folding import fold
from daystone.text.words import words_of

_JUST_TOLD = timedelta(hours=1)
_MOST_CHOICES = 4
_PART_OF_DAY = timedelta(hours=4)

Act = Callable[[Request, Reminder, NamedRings], Reply]


def with_one(request: Request, which: str, act: Act) -> Reply | None:
    """Words that name no reminder are left to the diary, unless they say "reminder"."""
    named = _named(request, which)
    found = _meant(request, named, request.diary.reminders.open(request.now))
    if len(found) == 1:
        if _fits(request, named, found[0]):
            return act(request, found[0], named)
        question = reminder_line(request, "that-reminder", found[0])
        asking = Asking(lambda later: as_it_is(later, found[0], lambda it: act(later, it, named)))
        return request.respond([question], asking=asking)
    if not names_reminders(request) and not (found and _terms(request, named)):
        return None
    if not found:
        return request.acknowledge("no-such-reminder")

    def hear(later: Request) -> Reply | None:
        answer = _named(later, later.said.text)
        chosen = (
            _meant(later, answer, found, every_word=True)
            if _terms(later, answer) or answer.days or answer.hour
            else []
        )
        if len(chosen) == 1 and _only_points_at(later, chosen[0]):
            return as_it_is(later, chosen[0], lambda it: act(later, it, named))
        return None

    choices = [
        reminder_line(request, "reminder-at", it, it.due or request.now) for it in found[:_MOST_CHOICES]
    ]
    return request.respond([*choices, request.line("which-reminder")], asking=Asking(hears=hear))


def as_it_is(request: Request, reminder: Reminder, act: Callable[[Reminder], Reply]) -> Reply:
    """It may have rung, or been changed on the page, while a question about it waited."""
    current = request.diary.reminders.by_id(reminder.id, request.now)
    return act(current) if current else request.acknowledge("no-such-reminder")


def holds_the_days(reminder: Reminder, named: NamedRings) -> bool:
    """In its own words, as "buy Christmas presents" does."""
    return bool(named.days) and all(phrase in fold(reminder.in_full) for phrase in named.days)


def names_reminders(request: Request) -> bool:
    return bool(request.language.assistant.reminder_word.search(request.question.shape))


def _meant(
    request: Request, named: NamedRings, among: list[Reminder], every_word: bool = False
) -> list[Reminder]:
    terms = [term for term in _terms(request, named) if term.required or every_word]
    on_days = [it for it in among if _has_the_days(request, named, it)] if named.days else []
    if terms:
        told = request.diary.reminders.told_since(request.now - _JUST_TOLD)
        held = {it.id: (it, sum(map(Sentence(it.in_full).has, terms))) for it in (*among, *told)}
        most = max((count for _, count in held.values()), default=0)
        # Without the word "reminder", every word has to fit.
        enough = (len(terms) + 1) // 2 if names_reminders(request) and not every_word else len(terms)
        best = [it for it, count in held.values() if count == most >= enough]
        return _at_the_hour(request, named, [it for it in best if it in on_days] or best)
    that = that_reminder(request)
    if named.days:
        return (
            [that]
            if that and that in on_days and not (every_word or named.hour)
            else _at_the_hour(request, named, on_days)
        )
    if named.hour and (every_word or names_reminders(request)):
        return _at_the_hour(request, named, among)
    if that:
        return [that]
    if names_reminders(request):
        return ringing_now(request) or among
    last = request.last_turn()
    return ringing_now(request) if last and _told_in(last.reply) else []


def _fits(request: Request, named: NamedRings, reminder: Reminder) -> bool:
    """Whether it has all that the words name. Of a repeating one, a day names a ring and not the reminder."""
    has = Sentence(reminder.in_full).has
    has_words = all(has(term) for term in _terms(request, named) if term.required)
    has_days = not named.days or reminder.schedule.repeats or _has_the_days(request, named, reminder)
    return has_words and (reminder.due is None or (has_days and not _off_the_hour(request, named, reminder)))


def _at_the_hour(request: Request, named: NamedRings, among: list[Reminder]) -> list[Reminder]:
    holding = [it for it in among if named.hour in fold(it.in_full)]
    return holding or [it for it in among if not _off_the_hour(request, named, it)] or among


def _off_the_hour(request: Request, named: NamedRings, reminder: Reminder) -> bool:
    if named.hour in fold(reminder.in_full):
        return False
    now = request.now
    rings = rings_in(reminder, [*named.days.values(), whole_day_of(reminder, now)], now, most=24)
    slack = timedelta() if request.language.assistant.rings["clock"].search(named.hour) else _PART_OF_DAY
    return all(distance_from(named.hour, ring) > slack for ring in rings)


def _has_the_days(request: Request, named: NamedRings, reminder: Reminder) -> bool:
    return holds_the_days(reminder, named) or bool(
        rings_in(reminder, named.days.values(), request.now, most=0)
    )


def _only_points_at(request: Request, reminder: Reminder) -> bool:
    """ "The dentist one" does. "The dentist was kind" is an entry."""
    assistant, own = request.language.assistant, {word.stem for word in words_of(fold(reminder.in_full))}
    words = words_of(assistant.reminder_padding.sub(" ", request.question.shape))
    return all(
        not word.is_stop or word.stem in own or assistant.pointing.fullmatch(word.text) for word in words
    )


def _told_in(reply: Reply) -> bool:
    lines = (*reply.lines.made, *(reply.state.asides.made if reply.state.asides else ()))
    return any(line.tells_reminder for line in lines)


def ringing_now(request: Request) -> list[Reminder]:
    """Those that are due, or else those that were told last."""
    reminders = request.diary.reminders
    return reminders.due(request.now) or reminders.told_since(request.now - _JUST_TOLD)


def _named(request: Request, which: str) -> NamedRings:
    return NamedRings.of(which, request.language, request.now.date())


def _terms(request: Request, named: NamedRings) -> list[Term]:
    words = request.language.assistant.reminder_padding.sub(" ", named.topic)
    return request.parse(words).terms
