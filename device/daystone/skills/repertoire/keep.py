"""Keeping an entry, with one fitting line in reply."""

from dataclasses import replace

from daystone.language import languages
from daystone.language.noticing import speaks_of_self_harm
from daystone.language.script import fold
from daystone.memory.entry import Entry, Utterance
from daystone.memory.insight.readings import side_of
from daystone.skills.repertoire.reminders import with_wish_at_end
from daystone.skills.reply import Asking, Line, Reply
from daystone.skills.request import Request
from daystone.skills.routing import ENTRY, asks_for_secrecy
from daystone.skills.tagging import tags_in

# A fitting line is chosen from an entry's first minutes.
_LONGEST_GLANCED_AT = 4_000


def as_asked(said: Utterance) -> Utterance:
    """With the secrecy and the tags that its own words ask for."""
    tags = tags_in(said.text, languages()[said.language])
    said = replace(said, marks=replace(said.marks, tags=tags)) if tags and not said.marks.tags else said
    return replace(said, audience="secret") if asks_for_secrecy(said.text) else said


def keep(request: Request) -> Reply:
    entry = request.diary.entries.add(as_asked(request.said))
    if entry.marks.tags and request.language.assistant.empty_note.fullmatch(fold(entry.text)):
        return _ask_for_note(request, entry)
    reply = saved(request, entry)
    return reply if entry.audience == "secret" or care(request) else with_wish_at_end(request, reply)


def saved(request: Request, entry: Entry, name: str = "saved") -> Reply:
    if entry.audience == "secret":
        lines = [request.line("saved-secret")]
    elif entry.marks.tags:
        lines = [request.line("saved-tagged", tags=request.language.listed(entry.marks.tags))]
    elif name == "saved" and not speaks_of_self_harm(entry.text):
        lines = _fitting(request, entry)
    else:
        lines = [request.line(name)]
    return request.reply("entry", [*lines, *care(request)], kept=entry)


def care(request: Request) -> list[Line]:
    """After words of self-harm: someone to turn to, and nothing else."""
    chosen = request.diary.choices.get()
    if not chosen.care or not speaks_of_self_harm(request.said.text):
        return []
    return [request.line("care-named" if chosen.helpline else "care", helpline=chosen.helpline.rstrip(".。"))]


def make_secret(request: Request) -> Reply:
    if request.follows_unfiled_take and request.diary.secrecy.hide_latest_of(request.said.follows):
        return request.acknowledge("made-secret")
    if (entry := request.that_entry()) is None:
        return request.acknowledge("which-entry")
    request.diary.entries.set_audience(entry, "secret")
    return request.acknowledge("made-secret")


def _fitting(request: Request, entry: Entry) -> list[Line]:
    """It says back only a feeling that the words plainly show, and it never advises."""
    if fold(entry.text).rstrip().endswith("?"):
        return [request.line("saved-unsure")]
    if not request.diary.choices.get().fitting_replies or len(entry.text) > _LONGEST_GLANCED_AT:
        return [request.line("saved")]
    reading = request.diary.reader.glance(entry)
    if reading.stance != "noting" and (reading.stance == "asking" or side_of(reading.mood) == "low"):
        return [request.line("saved"), request.line(f"fitting-{reading.stance}")]
    feelings = reading.feelings[:1] if side_of(reading.mood) in ("glad", "low") else ()
    return [request.line("saved"), *(request.line(f"fitting-{feeling}") for feeling in feelings)]


def _ask_for_note(request: Request, empty: Entry) -> Reply:
    """ "Note an idea, tag it side project" is kept as it is until the idea itself has come."""

    def hear(later: Request) -> Reply | None:
        if later.route != ENTRY:
            return None
        said = as_asked(later.said)
        tags = tuple(dict.fromkeys((*empty.marks.tags, *said.marks.tags)))
        later.diary.trash.put(empty, said.moment)
        return saved(later, later.diary.entries.add(replace(said, marks=replace(said.marks, tags=tags))))

    reply = saved(request, empty)
    lines = [*reply.lines, request.line("note-what")]
    return request.reply("entry", lines, kept=empty, asking=Asking(hears=hear, needs_press=True))


ROUTES = {ENTRY: keep, "secret": make_secret}
