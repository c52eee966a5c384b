"""Storing and forgetting standing facts, in a way that can be undone."""

from functools import partial

from daystone.conversation.dialogue import Asking, Reply, Request
from daystone.conversation.telling.facts import quoted_fact
from daystone.diary.facts.store import Fact


def store_fact(request: Request, text: str, instead_of: Fact | None = None) -> Reply:
    facts = request.diary.facts
    fact, replaced = facts.add(text, request.language, request.today, instead_of)
    lines = [request.line("fact-kept"), quoted_fact(request, fact)]
    lines += [request.line("fact-replaces"), quoted_fact(request, replaced[0])] if replaced else []

    def undo() -> None:
        for old in replaced[:1]:
            facts.bring_back(old)
        for old in replaced[1:]:
            facts.stand_beside(old)
        facts.forget(fact, request.said.moment)

    rival = None if replaced else next(iter(facts.rivals(fact)), None)
    if rival is None:
        return request.done(lines, undo, fact=fact)
    lines += [request.line("fact-also"), quoted_fact(request, rival), request.line("fact-replace")]
    return request.done(lines, undo, fact=fact, asking=Asking(partial(_replace, old=rival, new=fact)))


def _replace(request: Request, old: Fact, new: Fact) -> Reply:
    facts = request.diary.facts
    facts.replace([old], new)
    lines = [request.line("fact-forgotten"), quoted_fact(request, old)]
    return request.done(lines, partial(facts.stand_beside, old), fact=new)


def forget_these(request: Request, found: list[Fact]) -> Reply:
    facts = request.diary.facts
    for fact in found:
        facts.forget(fact, request.said.moment)

    def undo() -> None:
        for fact in found:
            facts.stand_beside(fact)

    return request.done(
        [request.line("fact-forgotten"), *(quoted_fact(request, fact) for fact in found)], undo, fact=found[0]
    )
