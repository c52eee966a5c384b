"""Saving an entry, with one fitting line in reply."""

from dataclasses import replace
from functools import partial
from itertools import chain

from daystone.conversation.actions.hiding import make_secret
from daystone.conversation.actions.reminders import set_or_ask
from daystone.conversation.actions.saving import saved
from daystone.conversation.dialogue import Asking, Reply, Request
from daystone.conversation.lines import Lines
from daystone.conversation.skill import ENTRY, Kind, Skill
from daystone.conversation.telling.reminders import proposal
from daystone.diary.entry import Entry
from daystone.diary.secrecy import opens_by_hiding
from daystone.insight.noticing.self_harm import speaks_of_self_harm
from daystone.reminders.in_text import reminder_in
from daystone.text.folding import fold


def save(request: Request) -> Reply:
    if not opens_by_hiding(request.said.text, request.language):
        return _save(request)
    with request.diary.transaction():
        hidden, reply = make_secret(request), _save(request)
    return replace(reply, lines=Lines(chain(hidden.lines, reply.lines)))


def _save(request: Request) -> Reply:
    entry = request.diary.scribe.add(request.said)
    if entry.marks.tags and request.language.assistant.empty_note.fullmatch(fold(entry.text)):
        return _ask_for_note(request, entry)
    reply = saved(request, entry)
    return reply if speaks_of_self_harm(entry.text) else _offering_reminder(request, reply, entry)


def _ask_for_note(request: Request, empty: Entry) -> Reply:
    """ "Note an idea, tag it side project" is saved as it is until the idea itself has come."""

    def hear(later: Request) -> Reply | None:
        if later.routes[0].skill.name != ENTRY:
            return None
        said, scribe = later.said, later.diary.scribe
        scribe.trash(empty, said.moment)
        return saved(later, scribe.add(replace(said, marks=replace(said.marks, tags=empty.marks.tags))))

    reply = saved(request, empty)
    lines = [*reply.lines, request.line("note-what")]
    return request.reply("entry", lines, saved=empty, asking=Asking(hears=hear, needs_press=True))


def _offering_reminder(request: Request, saved: Reply, entry: Entry) -> Reply:
    """An entry may only be quoting someone, so a reminder in it is asked about first."""
    if (wanted := reminder_in(entry.text, request.language, request.now)) is None:
        return saved
    if entry.audience == "secret":
        return saved.followed_by([request.line("reminder-not-set")])
    question = request.line("plan-confirm", steps=proposal(request, wanted))
    asking = Asking(partial(set_or_ask, wanted=wanted))
    return saved.followed_by([question]).remembering(asking=asking)


SKILLS = {Skill(ENTRY, Kind.ENTRY): save}
