"""Standing facts: remembering, telling and forgetting them."""

from functools import partial

from daystone.conversation.actions.facts import forget_these, store_fact
from daystone.conversation.dialogue import Asking, Reply, Request
from daystone.conversation.referents import that_fact
from daystone.conversation.skill import Kind, Skill
from daystone.conversation.telling.facts import MOST_TOLD, quoted_fact
from daystone.diary.facts.store import Fact
from daystone.search.matching import facts_answering

_MOST_LISTED = 12


def remember(request: Request) -> Reply:
    return store_fact(request, request.written("fact", to_end=True))


def change(request: Request) -> Reply | None:
    """ "Change my locker code to 4821", when one fact is about that."""
    found = _about(request, request.written("about"))
    text = request.language.say(
        "fact-is", about=request.written("about"), value=request.written("value", to_end=True)
    )
    return store_fact(request, text, found[0]) if len(found) == 1 else None


def forget(request: Request) -> Reply | None:
    found = _about(request, request.written("about")) if "about" in request.slots else _just_told(request)
    if not found:
        return request.acknowledge("no-such-fact") if "plainly" in request.slots else None
    if found[1:]:
        lines = [
            request.line("facts-several"),
            *(quoted_fact(request, it) for it in found[:MOST_TOLD]),
            request.line("facts-forget-all"),
        ]
        return request.respond(lines, asking=Asking(partial(forget_these, found=found[:MOST_TOLD])))
    return forget_these(request, found)


def list_all(request: Request) -> Reply:
    facts = request.diary.facts.current()
    if not facts:
        return request.answer_with("facts-none")
    lines = [request.line("facts-all"), *(quoted_fact(request, fact) for fact in facts[:_MOST_LISTED])]
    lines += [request.line("facts-more", count=len(facts) - _MOST_LISTED)] if facts[_MOST_LISTED:] else []
    return request.answer(lines, fact=facts[0] if len(facts) == 1 else None)


def _about(request: Request, words: str) -> list[Fact]:
    return facts_answering(request.diary.facts, request.parse(words).without_time().terms)


def _just_told(request: Request) -> list[Fact]:
    fact = that_fact(request)
    return [fact] if fact else []


SKILLS = {
    Skill("remember", Kind.COMMAND, unattended=True): remember,
    Skill("change-fact", Kind.GUESS, rank=42, unattended=True): change,
    Skill("forget-fact", Kind.COMMAND, unattended=True): forget,
    Skill("facts", Kind.QUESTION, is_unmistakable=True): list_all,
}
