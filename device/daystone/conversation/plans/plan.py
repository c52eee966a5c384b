"""A request in several steps. What only reads is done at once, and what changes anything is asked first."""

from dataclasses import replace
from functools import partial
from typing import TypeAlias

from daystone.conversation.actions.facts import store_fact
from daystone.conversation.actions.reminders import set_or_ask
from daystone.conversation.dialogue import Asking, Reply, Request
from daystone.conversation.lines import Line
from daystone.conversation.plans.steps import MOST_STEPS, Step, steps_for
from daystone.conversation.skill import ENTRY, QUESTION, Kind, Route, Skill
from daystone.conversation.skills import responders, skills
from daystone.conversation.telling.quotes import dated
from daystone.conversation.telling.reminders import proposal
from daystone.diary.entry import Quote, new_id
from daystone.reminders.spoken_times import ReminderRequest, requested_reminder

PLAN = Skill("plan", Kind.COMMAND, unattended=True)
# Each with the quote that it is about, if any.
Changes: TypeAlias = list[tuple[Step, Quote | None]]


def plan(request: Request) -> Reply:
    steps = steps_for(request)
    if len(steps) > MOST_STEPS:
        return request.acknowledge("plan-too-long", most=MOST_STEPS)
    lines: list[Line] = []
    quotes: list[Quote] = []
    changes: Changes = []
    for step in steps:
        if step.changes:
            changes.append((step, quotes[-1] if step.refers_back and quotes else None))
        elif step.is_for_next:
            found = _look_up(request, step.words)
            lines += dated(request, found) if found else [request.line("plan-found-nothing")]
            quotes += filter(None, [found])
        else:
            reply = _run(request, step)
            lines += (line for line in reply.lines if line.text != request.line("offer-closest").text)
            quotes += reply.quotes[:1]
    if not changes:
        return request.answer(lines, quotes)
    proposed = request.language.listed([_proposed(request, step, about) for step, about in changes])
    asking = Asking(
        partial(_carry_out, changes=changes, asked=request), lambda later: later.acknowledge("plan-dropped")
    )
    return request.respond([*lines, request.line("plan-confirm", steps=proposed)], quotes, asking=asking)


def _carry_out(request: Request, changes: Changes, asked: Request, done: tuple[Reply, ...] = ()) -> Reply:
    """Times are counted from when they were said. A step that has to ask holds up those after it."""
    replies, rest = list(done), list(changes)
    while rest and not (replies and replies[-1].state.asking):
        replies.append(_change(asked, *rest.pop(0)))
        asked.link_source(replies[-1])
    last = replies[-1]

    def undo() -> None:
        for reply in reversed(replies):
            if reply.state.undo:
                reply.state.undo(request)
            elif reply.saved:
                request.diary.scribe.trash(reply.saved, request.said.moment)

    def hear(later: Request) -> Reply | None:
        answered = last.state.asking.hears(later) if last.state.asking and last.state.asking.hears else None
        return _carry_out(later, rest, asked, (answered,)) if answered else None

    asking = replace(last.state.asking, hears=hear) if last.state.asking else None
    lines = [line for it in replies for line in it.lines]
    return request.done(
        lines, undo, asking=asking, reminder=last.state.reminder, fact=last.state.fact, saved=last.saved
    )


def _change(request: Request, step: Step, about: Quote | None) -> Reply:
    if step.skill == "remind":
        return set_or_ask(request, _reminder_of(request, step), about)
    return store_fact(request, step.words) if step.skill == "fact" else _run(request, step)


def _reminder_of(request: Request, step: Step) -> ReminderRequest:
    return requested_reminder(step.words, request.language, request.now) or ReminderRequest(step.words, None)


def _proposed(request: Request, step: Step, about: Quote | None) -> str:
    language = request.language
    if step.skill == "remind":
        return proposal(request, _reminder_of(request, step), "plan-remind-of-it" if about else "plan-remind")
    return language.say(
        f"plan-{step.skill if step.skill in ('fact', ENTRY) else 'other'}", words=step.words.strip(" .。,，")
    )


def _look_up(request: Request, words: str) -> Quote | None:
    """The latest entry that holds all of it."""
    diary, question = request.diary, request.parse(words)
    question = diary.search.with_nicknames(question, request.scope)
    if not question.terms:
        return None
    evidence = diary.search.evidence(question, request.scope, every=True)
    matches = evidence.matches or [it for it in [evidence.closest] if it and evidence.is_likely]
    return max((match.quote for match in matches), key=lambda quote: quote.order, default=None)


def _run(request: Request, step: Step) -> Reply:
    """As if the step's words had been said alone. They have no recording of their own."""
    said = replace(request.said, text=step.words.strip(" ,，"), id=new_id(), heard_by=None)
    routes = [it for it in step.routes if it.skill.name != ENTRY]
    if step.skill in (ENTRY, QUESTION, "cannot"):
        routes.insert(0, Route(skills()[step.skill], step.routes[0].question))
    for route in routes:
        if reply := responders()[route.skill](replace(request, said=said).along(route)):
            return reply
    return request.acknowledge("plan-not-done", words=said.text)
