"""Adding a later thought to the entry that has just been told."""

from functools import partial

from daystone.conversation.actions.saving import saved
from daystone.conversation.dialogue import Asking, Reply, Request
from daystone.conversation.referents import that_entry
from daystone.conversation.skill import ENTRY, QUESTION, Kind, Skill
from daystone.conversation.wordings import LONGEST_REQUEST, Shapes
from daystone.diary.entry import Entry, Quote
from daystone.search.question import Question
from daystone.text.as_written import span_of
from daystone.text.language import languages


def add(request: Request) -> Reply | None:
    """With no one entry to go on, the thought is an entry like any other."""
    about = that_entry(request)
    if "thought" in request.slots:
        return _add(request, about) if about else None
    if about is None:
        return request.acknowledge("which-entry")
    asking = Asking(hears=partial(_hear, about=about), needs_press=True)
    return request.respond([request.line("afterthought-what")], asking=asking)


def thought_in(entry: Entry) -> Quote:
    """Without the words that asked for it to be added."""
    question = Question.parse(entry.text[:LONGEST_REQUEST], languages()[entry.language], entry.day)
    found = Shapes(question).slots("afterthought") if len(entry.text) <= LONGEST_REQUEST else ()
    span = next((span_of(slots["thought"], entry.text) for slots in found if "thought" in slots), None)
    return Quote(entry, span[0] if span else 0, len(entry.text))


def _hear(request: Request, about: Entry) -> Reply | None:
    return _add(request, about) if request.routes[0].skill.name in (ENTRY, QUESTION) else None


def _add(request: Request, about: Entry) -> Reply:
    return saved(request, request.diary.scribe.add_afterthought(about, request.said), "afterthought-saved")


SKILLS = {Skill("afterthought", Kind.GUESS, rank=45, in_dictation=True): add}
