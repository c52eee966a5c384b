"""The short interview that the stand-in's profile is made from."""

from dataclasses import replace
from functools import partial

from daystone.conversation.actions.saving import saved
from daystone.conversation.dialogue import Asking, Reply, Request
from daystone.conversation.lines import Line
from daystone.conversation.skill import Kind, Skill
from daystone.conversation.telling.quotes import quoted
from daystone.conversation.wordings import unpunctuated
from daystone.diary.entry import Quote
from daystone.diary.sharing.profile import TOPICS
from daystone.insight.noticing.self_harm import speaks_of_self_harm
from daystone.text.normalising import normalised


def begin(request: Request) -> Reply:
    """It goes on from where it was left. When all is answered it starts again."""
    answered = request.diary.profile.answers(request.scope)
    topics = [topic for topic in TOPICS if topic not in answered] or list(TOPICS)
    return _ask(request, topics, [request.line("interview", count=len(topics))])


def read_out(request: Request) -> Reply:
    answers = request.diary.profile.answers(request.scope)
    quotes = {topic: Quote.whole(entry) for topic, entry in answers.items()}
    lines = [
        line
        for topic, it in quotes.items()
        for line in (request.line(f"profile-{topic}"), quoted(request, it))
    ]
    return request.answer(lines or [request.line("profile-none")], list(quotes.values()))


def _ask(request: Request, topics: list[str], opening: list[Line]) -> Reply:
    if not topics:
        return request.respond([*opening, request.line("interview-over")])
    asking = Asking(hears=partial(_hear, topics=topics), needs_press=True, outlasts_commands=True)
    return request.respond([*opening, request.line(f"interview-{topics[0]}")], asking=asking)


def _hear(request: Request, topics: list[str]) -> Reply | None:
    language = request.language
    if language.assistant.skipping.fullmatch(unpunctuated(normalised(request.said.text, language), language)):
        return _ask(request, topics[1:], [])
    asked_for = next(it.skill for it in request.routes if not (it.skill.is_guess or it.pieces))
    if asked_for.is_control or asked_for.interrupts:
        return None
    entry = request.diary.scribe.add_to_profile(topics[0], request.said)
    reply = saved(request, entry, "saved-answer")
    if speaks_of_self_harm(entry.text):
        return reply
    return replace(_ask(request, topics[1:], list(reply.lines)), intent="entry", saved=entry)


SKILLS = {Skill("interview", Kind.COMMAND, interrupts=True): begin, Skill("profile", Kind.QUESTION): read_out}
