"""What Daystone adds to a reply of its own accord. Each is worked out only once the reply has been said."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.lines import Line, Lines
from daystone.conversation.offers import offer
from daystone.conversation.skill import QUESTION
from daystone.conversation.skills import afterthought, backup, brief
from daystone.conversation.telling.quotes import dated
from daystone.conversation.telling.reminders import due_lines
from daystone.insight.noticing.self_harm import speaks_of_self_harm

_MOST_SOURCES, _MOST_AFTERTHOUGHTS = 3, 2


def with_asides(request: Request, reply: Reply, unprompted: bool) -> Reply:
    if speaks_of_self_harm(request.said.text):
        return reply
    due = iter(()) if request.skill.holds_reminders or unprompted else due_lines(request)
    if reply.intent == "nothing" and not request.said.text and (first := next(due, None)):
        # A press with no words is how the owner answers a chime.
        return replace(reply, lines=Lines(chain([first], due)))
    if reply.state.asking:
        # A question has to come last.
        return replace(reply, lines=Lines(chain(due, reply.lines)))
    asides = Lines(_after(request, reply, due, unprompted))
    return reply.followed_by(asides).remembering(asides=asides)


def _after(request: Request, reply: Reply, due: Iterator[Line], unprompted: bool) -> Iterator[Line]:
    is_follow_up = request.skill.is_control
    if (
        reply.intent == "question"
        and (is_follow_up or request.skill.name == QUESTION)
        and len(reply.sources) <= _MOST_SOURCES
    ):
        yield from _afterthoughts(request, reply)
    yield from (reminded := list(due))
    if reply.intent in ("command", "nothing"):
        return
    yield from backup.reminder(request)
    is_secret = reply.saved and reply.saved.audience == "secret"
    if not (unprompted or is_follow_up or reminded or is_secret or request.cancelled()):
        # An offer is recorded before it is made, and is no reason to fail an answer.
        with request.diary.if_there_is_room():
            yield from filter(None, [offer(request, reply, brief.offer)])


def _afterthoughts(request: Request, reply: Reply) -> Iterator[Line]:
    for source in reply.sources:
        added = [
            it for it in request.diary.afterthoughts.on(source, request.scope) if it not in reply.sources
        ]
        for entry in added[-_MOST_AFTERTHOUGHTS:]:
            yield from dated(request, afterthought.thought_in(entry), "you-added")
