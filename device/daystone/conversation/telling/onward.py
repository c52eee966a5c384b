"""The match or the entry that comes after the one just told."""

from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.telling.days import read_out
from daystone.conversation.telling.quotes import dated, gist
from daystone.diary.entry import Quote


def following(request: Request) -> Reply:
    """The next match of a topic, and otherwise the next entry in time."""
    subject = request.subject()
    if subject is None or subject.state.others is None:
        return neighbour(request, forwards=True)
    others = list(filter(None, (_as_it_is_now(request, quote) for quote in subject.state.others)))
    if not others:
        return request.acknowledge("no-more")
    return request.answer(
        dated(request, others[0]), others[:1], others=others[1:], question=subject.state.question
    )


def neighbour(request: Request, forwards: bool) -> Reply:
    subject, entries = request.subject(), request.diary.entries
    if subject is None or not subject.quotes:
        return request.acknowledge("nothing-to-follow")
    inside = [
        quote
        for quote in subject.quotes
        if subject.state.told_days is None or quote.entry.day in subject.state.told_days
    ]
    told = sorted(inside or subject.quotes, key=lambda quote: quote.order)
    entry = (
        entries.after(told[-1].entry, request.scope)
        if forwards
        else entries.before(told[0].entry, request.scope)
    )
    if entry is None:
        return request.acknowledge("no-more")
    return read_out(request, [entry])


def _as_it_is_now(request: Request, quote: Quote) -> Quote | None:
    now = request.diary.entries.by_id(quote.entry.id, request.scope)
    if now is None:
        return None
    return quote if now.text == quote.entry.text else gist(request, now)
