"""Answering a question, whether it is about days or about a topic."""

from dataclasses import replace

from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.skill import QUESTION, Kind, Skill
from daystone.conversation.telling.answers import other_end, recall


def another_time(request: Request) -> Reply:
    """Ask the last question again about other days: "and last year?"."""
    subject, whens = request.subject(), request.question.whens
    if subject and subject.state.at_another_time and (again := subject.state.at_another_time(request)):
        return again
    earlier = subject.state.question if subject and subject.intent == "question" else None
    if earlier is None or earlier.language is not request.language:
        return recall(request)
    return recall(replace(request, question=replace(earlier, whens=whens, kind_wanted=None)))


SKILLS = {
    Skill(QUESTION, Kind.QUESTION, for_guests=True): recall,
    Skill("another-time", Kind.CONTROL, for_guests=True): another_time,
    Skill("other-end", Kind.CONTROL, for_guests=True): other_end,
}
