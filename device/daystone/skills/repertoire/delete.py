"""Moving an entry to the trash and back. A voice cannot empty the trash."""

from daystone.memory.entry import Entry
from daystone.moment import Moment
from daystone.skills.reply import Reply
from daystone.skills.request import JUST_NOW, Request


def delete_that(request: Request) -> Reply:
    return _delete(request, request.that_entry())


def delete_latest(request: Request) -> Reply:
    subject = request.subject()
    # A secret entry can be deleted by whoever has just made it, and is otherwise not known to be there.
    just_made = request.that_entry() if subject and subject.kept else None
    return _delete(request, just_made or request.diary.entries.last(request.scope))


def undo(request: Request) -> Reply:
    trash, now = request.diary.trash, request.said.moment
    in_trash = {entry.seq for entry in trash.contents()}
    in_conversation = [exchange.reply.deleted for exchange in request.history]
    just_now = reversed(trash.contents(since=Moment(now.time - JUST_NOW, now.zone)))
    entry = next((entry for entry in (*in_conversation, *just_now) if entry and entry.seq in in_trash), None)
    if entry is None:
        return request.acknowledge("nothing-to-undo")
    trash.restore(entry)
    return request.reply("command", [request.line("restored", when=request.on_day(entry.day))], kept=entry)


def refuse_to_erase(request: Request) -> Reply:
    return request.acknowledge("needs-passphrase")


def _delete(request: Request, entry: Entry | None) -> Reply:
    if entry is None:
        return request.acknowledge("which-entry")
    request.diary.trash.put(entry, request.said.moment)
    return request.reply("command", [request.line("deleted", when=request.on_day(entry.day))], deleted=entry)


ROUTES = {"delete": delete_that, "delete-latest": delete_latest, "undo": undo, "empty-trash": refuse_to_erase}
