"""Answering a question, whether it is about days or about a topic."""

from dataclasses import replace

from daystone.memory.question import Question
from daystone.skills.reply import Reply
from daystone.skills.request import Request
from daystone.skills.routing import QUESTION
from daystone.skills.tell_days import tell_days, tell_end_of_diary
from daystone.skills.tell_topic import tell_topic


def recall(request: Request) -> Reply:
    question = request.question
    when = question.when
    if when and when.days.first > request.said.moment.time.date():
        reply = request.reply("question", [request.line("not-yet")])
    elif question.terms:
        reply = _topic_then_days(request)
    elif when:
        reply = tell_days(request, when)
    elif question.kind in ("first", "last"):
        reply = tell_end_of_diary(request)
    else:
        reply = request.reply("question", [request.line("no-topic")])
    return replace(reply, days=when.days if when else None, question=question)


def another_time(request: Request) -> Reply:
    """Ask the last question again about other days: "and last year?"."""
    subject, whens = request.subject(), request.question.whens
    earlier = subject.question if subject and subject.intent == "question" else None
    if earlier is None or earlier.language is not request.language:
        return recall(request)
    return recall(replace(request, question=Question(earlier.text, earlier.language, whens, earlier.shape)))


def _topic_then_days(request: Request) -> Reply:
    question = request.question
    reply = tell_topic(request)
    if reply.quotes or question.when is None:
        return reply
    if question.when.festival:
        # The Christmas tree was not bought on Christmas Day.
        as_topic = tell_topic(replace(request, question=question.without_time()))
        if question.when.year_open and as_topic.quotes:
            return as_topic
    if not any(term.is_weighty for term in question.terms):
        # "Who did I meet yesterday?" is best answered by yesterday.
        return tell_days(request, question.when)
    return reply


ROUTES = {QUESTION: recall, "another-time": another_time}
