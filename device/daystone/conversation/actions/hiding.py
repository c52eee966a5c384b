"""Hiding whatever has just been said or told."""

from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.referents import follows_unfiled_take, that_entry, that_utterance


def make_secret(request: Request) -> Reply:
    diary, subject = request.diary, request.subject()
    if follows_unfiled_take(request) and diary.unfiled.hide_latest_of(request.said.follows):
        return request.acknowledge("made-secret")
    # Those words may yet become an entry, with "that was for the diary".
    words_id = that_utterance(request)
    diary.turns.hide([words_id] if words_id else [])
    fact = diary.facts.by_id(subject.state.fact.id) if subject and subject.state.fact else None
    hidden = diary.scribe.hide_fact(fact, request.said.moment) if fact else None
    is_of_those_words = subject is None or (subject.state.undo is not None and subject.state.question is None)
    hid_more = bool(words_id and is_of_those_words and diary.scribe.hide_turn(words_id))
    if hidden or hid_more:
        name = "fact-made-secret" if hidden or subject is None else "made-secret"
        return request.respond([request.line(name)], saved=hidden or (subject.saved if subject else None))
    if subject and subject.state.reminder:
        return request.respond([request.line("reminder-not-secret")], reminder=subject.state.reminder)
    if (entry := that_entry(request)) is None:
        return request.acknowledge("which-entry")
    diary.scribe.set_audience(entry, "secret")
    return request.acknowledge("secret-already" if entry.audience == "secret" else "made-secret")
