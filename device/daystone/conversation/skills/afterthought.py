"""Adding a later thought to the entry that has just been told."""

from functools import partial

from daystone.conversation.actions.saving import saved
from daystone.conversation.reply import Asking, Reply
from daystone.conversation.request import Request
from daystone.conversation.routing import ENTRY, QUESTION, routes
from daystone.diary.entry import Entry, Quote
from daystone.text.as_written import span_of
from daystone.text.language import languages


def add(request: Request) -> Reply | None:
    """With no one entry to go on, the thought is an entry like any other."""
    about = request.that_entry()
    if "thought" in request.slots:
        return _add(request, about) if about else None
    if about is None:
        return request.acknowledge("which-entry")
    asking = Asking(hears=partial(_hear, about=about), needs_press=True)
    return request.reply("command", [request.line("afterthought-what")], asking=asking)


def thought_in(entry: Entry) -> Quote:
    """Without the words that asked for it to be added."""
    found = routes(entry.text, languages()[entry.language], entry.day, may_plan=False)
    span = next((span_of(it.slots["thought"], entry.text) for it in found if "thought" in it.slots), None)
    return Quote(entry, span[0] if span else 0, len(entry.text))


def _hear(request: Request, about: Entry) -> Reply | None:
    return _add(request, about) if request.route in (ENTRY, QUESTION) else None


def _add(request: Request, about: Entry) -> Reply:
    return saved(request, request.diary.scribe.add_afterthought(about, request.said), "afterthought-saved")


ROUTES = {"afterthought": add}
