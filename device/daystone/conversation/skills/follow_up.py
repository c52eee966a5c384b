"""Carrying on from an answer: more of it, the next one, the day after, or the same again."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, groupby

from daystone.base.days import Days, When
from daystone.conversation.dialogue import Offering, Reply, Request
from daystone.conversation.lines import Lines
from daystone.conversation.skill import Kind, Skill
from daystone.conversation.telling.days import tell_days
from daystone.conversation.telling.onward import following, neighbour
from daystone.conversation.telling.quotes import dated, quoted
from daystone.diary.entry import Entry, Quote
from daystone.text.sentences import sentences
from daystone.when import calendar

_MORE_SECONDS = 60
_NEWEST_FIRST = ("last", "since-last", "newest", "outcome", "count")


def repeat(request: Request) -> Reply:
    earlier = next(
        (
            it.reply
            for it in request.history
            if it.skill.name not in ("repeat", "stop") and it.reply.intent != "nothing"
        ),
        None,
    )
    if earlier is None:
        return request.acknowledge("nothing-to-repeat")
    if not all(_is_unchanged(request, entry) for entry in earlier.sources):
        return request.acknowledge("has-changed")
    asides = earlier.state.asides.made if earlier.state.asides else []
    if (asked := earlier.awaits) and not all(_is_unchanged(request, entry) for entry in asked.about):
        asides, asked = [], None
    offer = [line for line in asides if isinstance(line, Offering) or line.tells_reminder]
    return replace(earlier, intent="command", lines=Lines(chain(earlier.lines, offer))).remembering(
        asking=asked
    )


def more(request: Request) -> Reply:
    """Read on through the entries, from where the last "more" stopped."""
    subject = request.subject()
    if subject is None or not subject.quotes:
        return request.acknowledge("nothing-to-follow")
    unread = list(_unread(request, subject))
    if not unread:
        return following(request) if subject.state.others else request.acknowledge("no-more")
    quotes, rest = _first_minute(unread)
    lines = []
    for index, quote in enumerate(quotes):
        is_new_day = not index or quote.entry.day != quotes[index - 1].entry.day
        lines += dated(request, quote) if is_new_day else [quoted(request, quote)]
    lines += [request.line("there-is-more")] if rest else []
    return request.answer(
        lines, quotes, told_days=subject.state.told_days, others=subject.state.others, unread=rest
    )


def adjacent_day(request: Request, step: int) -> Reply:
    subject = request.subject()
    told = subject and (
        subject.state.told_days or (subject.quotes and Days(*[subject.quotes[0].entry.day] * 2))
    )
    if not told:
        return request.acknowledge("nothing-to-follow")
    unit = request.question.without_time().unit or calendar.Unit.DAY
    days = calendar.period(unit, (told.last if step > 0 else told.first) + calendar.step(unit, step))
    if days.first > request.said.moment.time.date():
        return request.answer([request.line("not-yet")], days=days)
    return replace(tell_days(request, When(0, 0, days, "span")), days=days)


def preceding(request: Request) -> Reply:
    """After "when did I last", the time before that. Otherwise the entry before."""
    subject = request.subject()
    if (
        subject
        and subject.state.others is not None
        and subject.state.question
        and subject.state.question.kind in _NEWEST_FIRST
    ):
        return following(request)
    return neighbour(request, forwards=False)


def _unread(request: Request, subject: Reply) -> Iterator[Quote]:
    """Sentence by sentence. An entry that was told only in part is read from its start."""
    if subject.state.unread is not None:
        for entry, unread in groupby(subject.state.unread, lambda quote: quote.entry):
            if now := request.diary.entries.by_id(entry.id, request.scope):
                yield from unread if now.text == entry.text else _sentences_of(now)
        return
    entries = request.diary.entries
    if subject.state.told_days and len(subject.state.told_days) <= 7:
        told = entries.within(subject.state.told_days, request.scope)
    else:
        told = entries.by_seq([entry.seq for entry in subject.sources], request.scope)
    heard = {quote.text.strip() for quote in subject.quotes}
    for entry in told:
        if entry.text.strip() not in heard:
            yield from _sentences_of(entry)


def _first_minute(unread: list[Quote]) -> tuple[list[Quote], list[Quote]]:
    """The sentences to read now, joined up by entry, and those that are left."""
    quotes: list[Quote] = []
    seconds = 0.0
    for index, sentence in enumerate(unread):
        seconds += sentence.seconds
        if quotes and seconds > _MORE_SECONDS:
            return quotes, unread[index:]
        if quotes and quotes[-1].entry.seq == sentence.entry.seq:
            quotes[-1] = replace(quotes[-1], stop=sentence.stop)
        else:
            quotes.append(sentence)
    return quotes, []


def _sentences_of(entry: Entry) -> Iterator[Quote]:
    return (Quote(entry, *span) for span in sentences(entry.text))


def _is_unchanged(request: Request, entry: Entry) -> bool:
    now = request.diary.entries.by_id(entry.id, request.scope)
    return now is not None and now.text == entry.text


SKILLS = {
    Skill("repeat", Kind.CONTROL, for_guests=True, without_press=True, holds_reminders=True): repeat,
    Skill("more", Kind.CONTROL, for_guests=True, without_press=True): more,
    Skill("next", Kind.CONTROL, for_guests=True, without_press=True): following,
    Skill("previous", Kind.CONTROL, for_guests=True): preceding,
    Skill("day-after", Kind.CONTROL, for_guests=True): partial(adjacent_day, step=1),
    Skill("day-before", Kind.CONTROL, for_guests=True): partial(adjacent_day, step=-1),
}
