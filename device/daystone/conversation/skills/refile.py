"""Putting right a turn that was routed wrongly."""

from dataclasses import replace

from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.referents import that_entry, that_utterance
from daystone.conversation.skill import Kind, Skill
from daystone.conversation.telling.answers import recall
from daystone.diary.entry import Scope
from daystone.search.question import Question
from daystone.text.language import languages


def was_question(request: Request) -> Reply:
    subject = request.subject()
    entry = that_entry(request) if subject is None or subject.intent == "entry" else None
    if entry is None or entry.audience == "secret":
        return request.acknowledge("nothing-to-refile")
    # To the trash and not away, in case this is the mistake.
    request.diary.scribe.trash(entry, request.said.moment)
    question = Question.parse(entry.text, languages()[entry.language], request.today)
    return recall(replace(request, question=question)).remembering(deleted=entry)


def was_entry(request: Request) -> Reply:
    words_id = that_utterance(request) or ""
    if entry := request.diary.entries.by_id(words_id, Scope.on_screen()):
        return request.respond([request.line("already-kept")], saved=entry)
    turn = request.diary.turns.by_id(words_id)
    if turn is None or not turn.said.text:
        return request.acknowledge("nothing-to-refile")
    if (last := request.last_turn()) and last.said.id == words_id and last.reply.state.undo:
        last.reply.state.undo(request)
    entry = request.diary.scribe.save_turn(words_id)
    name = "saved-secret" if entry.audience == "secret" else "refiled"
    return request.respond([request.line(name)], saved=entry)


SKILLS = {Skill("was-question", Kind.CONTROL): was_question, Skill("was-entry", Kind.CONTROL): was_entry}
