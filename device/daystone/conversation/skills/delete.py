"""Moving an entry to the trash and back. A voice cannot empty the trash."""

from daystone.base.moment import Moment
from daystone.conversation.actions.facts import forget_these
from daystone.conversation.actions.reminders import cancel_one
from daystone.conversation.dialogue import JUST_NOW, Reply, Request
from daystone.conversation.lines import Line
from daystone.conversation.referents import that_entry, that_fact, that_reminder
from daystone.conversation.skill import Kind, Skill
from daystone.conversation.telling.quotes import quoted
from daystone.diary.entry import Entry, Quote
from daystone.text.sentences import sentences

_OPENING_SECONDS = 5


def delete_that(request: Request) -> Reply:
    return _dropped(request) or _delete(request, that_entry(request))


def take_back(request: Request) -> Reply:
    """ "Forget it" undoes an entry just made. After anything else it only means "never mind"."""
    if undone := _undone(request) or _dropped(request):
        return undone
    entry = _just_made(request)
    return _delete(request, entry) if entry else request.acknowledge("stopped")


def delete_latest(request: Request) -> Reply:
    # A secret entry can be deleted by whoever has just made it, and is otherwise not known to be there.
    return _delete(request, _just_made(request) or request.diary.entries.last(request.scope))


def delete_day(request: Request) -> Reply:
    when = request.question.when
    entries = request.diary.entries.within(when.days, request.scope, limit=2) if when else []
    return _delete(request, entries[0] if len(entries) == 1 else None)


def undo(request: Request) -> Reply:
    if undone := _undone(request):
        return undone
    if (last := request.last_turn()) and last.skill.name == "secret":
        return request.acknowledge("secret-stays")
    trash, now, subject = request.diary.trash, request.said.moment, request.subject()
    if subject and subject.intent == "entry":
        return take_back(request)
    in_trash = {entry.seq: entry for entry in trash.contents()}
    in_conversation = [past.reply.state.deleted for past in request.history]
    just_now = reversed(trash.contents(since=Moment(now.time - JUST_NOW, now.zone)))
    entry = next(
        (in_trash[it.seq] for it in (*in_conversation, *just_now) if it and it.seq in in_trash), None
    )
    if entry is None:
        return request.acknowledge("nothing-to-undo")
    request.diary.scribe.restore(entry)
    return request.respond([request.line("restored", when=request.on_day(entry.day))], saved=entry)


def refuse_to_erase(request: Request) -> Reply:
    return request.acknowledge("needs-passphrase")


def _undone(request: Request) -> Reply | None:
    """Straight after a request these words are about that, and never about an entry before it."""
    last = request.last_turn()
    if last and last.reply.state.undo:
        return last.reply.state.undo(request)
    is_request = last and last.reply.intent == "command" and not last.skill.is_control
    return request.acknowledge("nothing-to-undo") if is_request else None


def _dropped(request: Request) -> Reply | None:
    """The reminder or the fact that has just been spoken of."""
    if reminder := that_reminder(request):
        return cancel_one(request, reminder)
    fact = that_fact(request)
    return forget_these(request, [fact]) if fact else None


def _just_made(request: Request) -> Entry | None:
    subject = request.subject()
    return that_entry(request) if subject is None or subject.intent == "entry" else None


def _delete(request: Request, entry: Entry | None) -> Reply:
    if entry is None:
        return request.acknowledge("which-entry")
    request.diary.scribe.trash(entry, request.said.moment)
    lines = [
        request.line("deleted", when=request.on_day(entry.day)),
        *_opening(request, entry),
        request.line("how-to-undo"),
    ]
    return request.respond(lines, deleted=entry)


def _opening(request: Request, entry: Entry) -> list[Line]:
    """So that the owner hears which entry it was."""
    spans = sentences(entry.text, _OPENING_SECONDS) if entry.audience in request.scope.audiences else []
    return [quoted(request, Quote(entry, *span)) for span in spans[:1]]


SKILLS = {
    Skill("delete", Kind.CONTROL): delete_that,
    Skill("take-back", Kind.CONTROL): take_back,
    Skill("delete-latest", Kind.CONTROL): delete_latest,
    Skill("delete-day", Kind.CONTROL): delete_day,
    Skill("undo", Kind.CONTROL): undo,
    Skill("empty-trash", Kind.CONTROL): refuse_to_erase,
}
