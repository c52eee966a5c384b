"""Asking whether the owner would like to hear something, and telling it if they would."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from daystone.conversation.dialogue import Asking, Reply, Request
from daystone.conversation.lines import Line, Lines
from daystone.conversation.skills.recap import recap_of
from daystone.conversation.telling.days import tell_entries
from daystone.conversation.telling.quotes import each_dated, gist
from daystone.conversation.telling.surveys import tell_pattern
from daystone.diary.entry import Entry
from daystone.insight.readings import mood_side
from daystone.resurfacing.occasions import Offer
from daystone.when import calendar


def offer(request: Request, reply: Reply, otherwise: Callable[[Request], Line | None]) -> Line | None:
    """The one question that may follow a reply. A worry goes first, and then `otherwise`."""
    diary, now, entry = request.diary, request.said.moment, reply.saved
    reading = diary.insight.reader.glance(entry) if entry else None
    found = diary.resurfacing.offers.for_worry(entry, reading, now) if entry and reading else None
    if found is None and (line := otherwise(request)):
        return line
    found = found or diary.resurfacing.offers.waiting(now)
    # Someone who has just told of a bad day is not asked about anything else.
    is_low = reading is not None and mood_side(reading.mood) == "low"
    if found is None or (is_low and found.kind not in ("worry", "comfort")):
        return None
    # Words that were heard in haste, and not read yet, may be grave too.
    diary.insight.reader.hurry(calendar.one_day(request.today))
    if diary.resurfacing.offers.is_hushed(request.today):
        return None
    mark_asked = partial(diary.resurfacing.offers.mark_asked, found, request.today)
    if set(found.entries) & set(reply.sources):
        mark_asked()
        return None
    asking = Asking(partial(_tell, found=found), about=found.entries)
    return request.offer(f"offer-{found.kind}", asking, mark_asked, hint=_hint(request, found))


def _hint(request: Request, found: Offer) -> str:
    if not found.entries:
        return ""
    language, hint = request.language, request.diary.resurfacing.hints.of(found.entries[0], request.today)
    values = {
        "when": request.on_day(hint.entry.day).rstrip(","),
        "mood": hint.mood and language.say(f"feeling-{hint.mood}"),
        "title": hint.title,
        "keywords": language.listed(hint.keywords),
    }
    name = "-".join(["hint", *(part for part in ("mood", "title", "keywords") if values[part])])
    return language.say(name, **values)


def _tell(request: Request, found: Offer) -> Reply:
    if found.kind == "week":
        return recap_of(request, calendar.period(calendar.Unit.WEEK, date.fromisoformat(found.subject)))
    if found.kind == "pattern":
        patterns = request.diary.insight.patterns.find(request.today, request.scope)
        pattern = next((it for it in patterns if it.digest == found.subject), None)
        return tell_pattern(request, pattern) if pattern else request.acknowledge("no-more")
    entries = request.as_they_are(found.entries)
    return _tell_memories(request, entries, found) if entries else request.acknowledge("no-more")


def _tell_memories(request: Request, entries: list[Entry], found: Offer) -> Reply:
    if len(entries) > 1:
        quotes = [gist(request, entry) for entry in entries]
        return request.answer(each_dated(request, quotes), quotes)
    quotes, lines = tell_entries(request, entries)
    closing = [request.line("how-to-revive")] if found.kind == "fading" else []
    reply = request.answer((), quotes)
    return replace(reply, lines=Lines(line for part in (lines, closing) for line in part))
