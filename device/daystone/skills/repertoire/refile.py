"""Putting right a turn that was routed wrongly."""

from dataclasses import replace

from daystone.language import languages
from daystone.memory.question import Question
from daystone.skills.repertoire.recall import recall
from daystone.skills.reply import Reply
from daystone.skills.request import Request


def was_question(request: Request) -> Reply:
    subject = request.subject()
    entry = request.that_entry() if subject is None or subject.intent == "entry" else None
    if entry is None or entry.audience == "secret":
        return request.acknowledge("nothing-to-refile")
    # To the trash and not away, in case this is the mistake.
    request.diary.trash.put(entry, request.said.moment)
    question = Question.parse(entry.text, languages()[entry.language], request.today)
    return replace(recall(replace(request, question=question)), deleted=entry)


def was_entry(request: Request) -> Reply:
    # Commands such as "stop" may have come between; an entry may not.
    earlier = [it.said.id for it in request.history if it.route not in request.language.phrases.commands]
    if request.history:
        turn = request.diary.turns.by_id(earlier[0]) if earlier else None
    else:
        turns = (turn for turn in request.diary.turns.latest(5) if turn.intent != "command")
        turn = next((turn for turn in turns if request.is_just_now(turn.said.moment)), None)
    if turn is None or not turn.said.text:
        return request.acknowledge("nothing-to-refile")
    if (last := request.last_exchange()) and last.said.id == turn.said.id and last.reply.undo:
        last.reply.undo(request)
    return request.reply("command", [request.line("refiled")], kept=request.diary.keep_turn(turn))


ROUTES = {"was-question": was_question, "was-entry": was_entry}
