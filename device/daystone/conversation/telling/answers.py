"""The answer to a question, whether it is about days or about a topic."""

from dataclasses import replace

from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.telling.days import read_out, tell_days, tell_each, tell_end_of_diary
from daystone.conversation.telling.facts import with_facts
from daystone.conversation.telling.topic import tell_topic
from daystone.text.namesakes import namesakes


def recall(request: Request) -> Reply:
    question = request.diary.search.understood(request.question, request.scope)
    request, when = replace(request, question=question), question.when
    if when and when.days.first > request.said.moment.time.date():
        reply = request.answer_with("not-yet")
    elif question.terms:
        reply = with_facts(request, _topic_then_days(request))
    elif when:
        reply = tell_each(request, question.listed_whens or (when,))
    else:
        return _without_topic(request)
    return replace(reply, days=request.question.days).remembering(question=question)


def other_end(request: Request) -> Reply:
    """ "And the first time?" """
    subject = request.subject()
    if subject is None or subject.state.question is None or not subject.state.question.terms:
        return request.acknowledge("nothing-to-follow")
    return recall(
        replace(request, question=replace(subject.state.question, kind_wanted=request.question.kind))
    )


def _without_topic(request: Request) -> Reply:
    question, subject = request.question, request.subject()
    if question.kind in ("first", "last"):
        has_topic = subject and subject.state.question and subject.state.question.terms
        if has_topic and not question.language.phrases.about_entries.search(question.shape):
            return other_end(request)
        return tell_end_of_diary(request)
    # "Who with?" is answered, if at all, by the whole of the entry that was just told.
    entries = request.as_they_are(subject.sources[:1]) if subject else []
    if not entries:
        return request.answer_with("no-topic")
    return read_out(request, entries)


def _topic_then_days(request: Request) -> Reply:
    question = request.question
    reply = tell_topic(request)
    if reply.quotes or question.when is None:
        return reply
    # The Christmas tree was not bought on Christmas Day, and 1984 may be a book.
    is_asked_when = question.time_name and namesakes(question.language).ASKS_WHEN.search(question.shape)
    if is_asked_when or (question.when.festival and question.when.year_open):
        as_topic = tell_topic(replace(request, question=question.without_time()))
        if as_topic.quotes:
            return as_topic
    if not any(term.is_weighty for term in question.terms):
        # "Who did I meet yesterday?" is best answered by yesterday.
        return tell_days(request, question.when)
    return reply
