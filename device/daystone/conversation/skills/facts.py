"""Standing facts: remembering, telling and forgetting them."""

from dataclasses import replace
from functools import partial
from itertools import chain

from daystone.conversation.reply import Asking, Line, Lines, Reply
from daystone.conversation.request import Request
from daystone.diary.facts.store import Fact
from daystone.search.question import Question
from daystone.text.language import language_of

_MOST_TOLD, _MOST_LISTED = 3, 12


def remember(request: Request) -> Reply:
    return keep_fact(request, request.written("fact", to_end=True))


def keep_fact(request: Request, text: str, instead_of: Fact | None = None) -> Reply:
    facts = request.diary.facts
    fact, replaced = facts.add(text, request.language, request.today, instead_of)
    lines = [request.line("fact-kept"), _quoted(request, fact)]
    lines += [request.line("fact-replaces"), _quoted(request, replaced[0])] if replaced else []

    def undo() -> None:
        for old in replaced[:1]:
            facts.bring_back(old)
        for old in replaced[1:]:
            facts.stand_beside(old)
        facts.forget(fact, request.said.moment)

    rival = None if replaced else next(iter(facts.rivals(fact)), None)
    if rival is None:
        return request.done(lines, undo, fact=fact)
    lines += [request.line("fact-also"), _quoted(request, rival), request.line("fact-replace")]
    return request.done(lines, undo, fact=fact, asking=Asking(partial(_replace, old=rival, new=fact)))


def _replace(request: Request, old: Fact, new: Fact) -> Reply:
    facts = request.diary.facts
    facts.replace([old], new)
    lines = [request.line("fact-forgotten"), _quoted(request, old)]
    return request.done(lines, partial(facts.stand_beside, old), fact=new)


def change(request: Request) -> Reply | None:
    """ "Change my locker code to 4821", when one fact is about that."""
    found = _about(request, request.written("about"))
    text = request.language.say(
        "fact-is", about=request.written("about"), value=request.written("value", to_end=True)
    )
    return keep_fact(request, text, found[0]) if len(found) == 1 else None


def forget(request: Request) -> Reply | None:
    found = _about(request, request.written("about")) if "about" in request.slots else _just_told(request)
    if not found:
        return request.acknowledge("no-such-fact") if "plainly" in request.slots else None
    if found[1:]:
        lines = [
            request.line("facts-several"),
            *(_quoted(request, it) for it in found[:_MOST_TOLD]),
            request.line("facts-forget-all"),
        ]
        return request.reply("command", lines, asking=Asking(partial(forget_these, found=found[:_MOST_TOLD])))
    return forget_these(request, found)


def list_all(request: Request) -> Reply:
    facts = request.diary.facts.standing()
    if not facts:
        return request.reply("question", [request.line("facts-none")])
    lines = [request.line("facts-all"), *(_quoted(request, fact) for fact in facts[:_MOST_LISTED])]
    lines += [request.line("facts-more", count=len(facts) - _MOST_LISTED)] if facts[_MOST_LISTED:] else []
    return request.reply("question", lines, fact=facts[0] if len(facts) == 1 else None)


def with_facts(request: Request, reply: Reply) -> Reply:
    """A fact that answers the question goes before any entry, unless that entry is the newer."""
    question = request.question
    is_timeless = question.when is None and question.kind in ("plain", "newest", "outcome", "explain")
    found = request.diary.facts.answering(question.terms) if is_timeless and request.scope.is_owners else []
    if not found:
        return reply
    lines = [
        line
        for fact in found[:_MOST_TOLD]
        for line in (request.line("fact-told", when=request.on_day(fact.day)), _quoted(request, fact))
    ]
    if reply.quotes and (reply.quotes[0].entry.day > found[0].day or question.kind == "explain"):
        return replace(reply, lines=Lines(chain(reply.lines, lines)))
    others = [*reply.quotes, *(reply.others or ())] if reply.quotes else []
    lines += [request.line("others")] if others else []
    return request.reply("question", lines, others=others, fact=found[0])


def forget_these(request: Request, found: list[Fact]) -> Reply:
    facts = request.diary.facts
    for fact in found:
        facts.forget(fact, request.said.moment)

    def undo() -> None:
        for fact in found:
            facts.stand_beside(fact)

    return request.done(
        [request.line("fact-forgotten"), *(_quoted(request, fact) for fact in found)], undo, fact=found[0]
    )


def _about(request: Request, words: str) -> list[Fact]:
    return request.diary.facts.answering(
        Question.parse(words, request.language, request.today).without_time().terms
    )


def _just_told(request: Request) -> list[Fact]:
    fact = request.that_fact()
    return [fact] if fact else []


def _quoted(request: Request, fact: Fact) -> Line:
    language = language_of(fact.text, request.language)
    text = " ".join(fact.text.split())
    text += language.about.full_stop if text[-1].isalnum() else ""
    return Line(request.language.say("quote", text=text), language.code)


ROUTES = {"remember": remember, "change-fact": change, "forget-fact": forget, "facts": list_all}
