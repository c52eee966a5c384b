"""Standing facts put into words."""

from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.lines import Line
from daystone.diary.facts.store import Fact
from daystone.search.matching import facts_answering
from daystone.text.language import language_of

MOST_TOLD = 3


def with_facts(request: Request, reply: Reply) -> Reply:
    """A fact that answers the question goes before any entry, unless that entry is the newer."""
    question = request.question
    is_timeless = question.when is None and question.kind in ("plain", "newest", "outcome", "explain")
    found = (
        facts_answering(request.diary.facts, question.terms)
        if is_timeless and request.scope.is_owners
        else []
    )
    if not found:
        return reply
    lines = [
        line
        for fact in found[:MOST_TOLD]
        for line in (request.line("fact-told", when=request.on_day(fact.day)), quoted_fact(request, fact))
    ]
    if reply.quotes and (reply.quotes[0].entry.day > found[0].day or question.kind == "explain"):
        return reply.followed_by(lines)
    others = [*reply.quotes, *(reply.state.others or ())] if reply.quotes else []
    lines += [request.line("others")] if others else []
    return request.answer(lines, others=others, fact=found[0])


def quoted_fact(request: Request, fact: Fact) -> Line:
    language = language_of(fact.text, request.language)
    text = " ".join(fact.text.split())
    text += language.about.full_stop if text[-1].isalnum() else ""
    return Line(request.language.say("quote", text=text), language.code)
