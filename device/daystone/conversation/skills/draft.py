"""Drafting a message to someone from good memories of them. Every memory in it is a dated quote."""

from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.skill import Kind, Skill
from daystone.conversation.telling.quotes import gist, quoted
from daystone.diary.entry import Quote
from daystone.insight.readings import mood_side
from daystone.insight.subjects import Subject
from daystone.search.matching import best_match
from daystone.search.question import Question
from daystone.text.folding import fold

_MEMORIES = 2


def draft(request: Request) -> Reply:
    """It draws on nothing low, shelved or secret, and it sends nothing."""
    diary, name, scope = request.diary, request.written("who"), request.scope.tactful()
    diary.insight.reader.hurry()
    person = diary.insight.subjects.person(name, scope)
    felt = (
        [it for it in diary.insight.readings.among(person.seqs, scope) if mood_side(it.mood) != "low"]
        if person
        else []
    )
    felt.sort(key=lambda it: (it.mood or 5, it.day), reverse=True)
    felt = [it for it in felt if mood_side(it.mood) == "glad"] or felt
    if not (person and felt):
        return request.answer_with("draft-nothing", name=name)
    quotes = sorted(
        (_about(request, person, it.seq) for it in felt[:_MEMORIES]), key=lambda quote: quote.order
    )
    occasions, words = request.language.assistant.occasions, fold(request.said.text)
    occasion = next((occasion for occasion, it in occasions.items() if it.search(words)), "any")
    lines = [request.line("draft"), request.line(f"draft-opening-{occasion}", name=person.name)]
    for lead, quote in zip(("draft-memory", "draft-another"), quotes, strict=False):
        lines += [request.line(lead, when=request.on_day(quote.entry.day)), quoted(request, quote)]
    return request.answer([*lines, request.line(f"draft-closing-{occasion}")], quotes)


def _about(request: Request, person: Subject, seq: int) -> Quote:
    """The part that names them."""
    [entry] = request.diary.entries.by_seq([seq], request.scope)
    named = request.diary.search.with_nicknames(
        Question(person.name, request.language, (), fold(person.name)), request.scope
    )
    match = best_match(entry, named.terms)
    return match.quote if match and not match.missing else gist(request, entry)


SKILLS = {Skill("draft", Kind.QUESTION): draft}
