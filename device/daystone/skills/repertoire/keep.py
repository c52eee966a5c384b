"""Keeping an entry, with one fitting line in reply."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from daystone.language import languages
from daystone.language.noticing import speaks_of_self_harm
from daystone.language.script import fold
from daystone.memory.assistant.facts import Fact
from daystone.memory.entry import Entry, Utterance
from daystone.memory.insight.readings import Insight, side_of
from daystone.skills.repertoire.reminders import with_wish
from daystone.skills.reply import Asking, Line, Reply
from daystone.skills.request import Request
from daystone.skills.routing import ENTRY, asks_for_secrecy
from daystone.skills.tagging import tags_in

# A longer entry waits for idle time.
_LONGEST_READ_AT_ONCE = 4_000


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
    return reply if speaks_of_self_harm(entry.text) else with_wish(request, reply, entry)


def saved(request: Request, entry: Entry, name: str = "saved") -> Reply:
    if entry.audience == "secret":
        name = "saved-secret"
    elif entry.marks.tags:
        name = "saved-tagged"
    elif name == "saved" and fold(entry.text).rstrip().endswith("?") and not speaks_of_self_harm(entry.text):
        name = "saved-unsure"
    opening = request.line(name, tags=request.language.listed(entry.marks.tags))
    return request.reply("entry", chain([opening], _in_answer(request, entry, name == "saved")), kept=entry)


def make_secret(request: Request) -> Reply:
    last = request.last_exchange()
    if request.follows_unfiled_take and request.diary.secrecy.hide_latest_of(request.said.follows):
        return request.acknowledge("made-secret")
    if last and last.reply.fact:
        return _hide_fact(request, last.reply.fact)
    if last and last.reply.reminder:
        return request.reply("command", [request.line("reminder-not-secret")], reminder=last.reply.reminder)
    if (entry := request.that_entry()) is None:
        return request.acknowledge("which-entry")
    request.diary.entries.set_audience(entry, "secret")
    return request.acknowledge("made-secret")


def _hide_fact(request: Request, fact: Fact) -> Reply:
    """Any fact may be spoken, so it becomes a secret entry."""
    request.diary.facts.erase(fact)
    request.diary.entries.add(Utterance(fact.text, fact.language, request.said.moment, audience="secret"))
    return request.acknowledge("fact-made-secret")


def _in_answer(request: Request, entry: Entry, may_fit: bool) -> Iterator[Line]:
    """One line at most, worked out while "saved" is heard. After words of self-harm: someone to turn to."""
    chosen, is_plainly_grave = request.diary.choices.get(), speaks_of_self_harm(entry.text)
    is_read = len(entry.text) <= _LONGEST_READ_AT_ONCE and not is_plainly_grave and not request.cancelled()
    insight = request.diary.read_at_once(entry) if is_read else None
    if is_plainly_grave or (insight and insight.is_grave):
        name = ("care" if is_plainly_grave else "care-if") + "-named" * bool(chosen.helpline)
        yield from [request.line(name, helpline=chosen.helpline.rstrip(".。"))] * chosen.care
    elif insight and may_fit and chosen.fitting_replies and (fitting := _fitting(insight)):
        yield request.line(f"fitting-{fitting}")


def _fitting(insight: Insight) -> str | None:
    """Only a feeling that the words plainly show is said back, and nothing is advised."""
    side = side_of(insight.mood)
    if insight.stance == "asking" or (insight.stance == "venting" and side == "low"):
        return insight.stance
    return next(iter(insight.feelings), None) if side in ("glad", "low") else None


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
