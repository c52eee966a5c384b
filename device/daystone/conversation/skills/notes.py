"""Tagging an entry, and finding notes by their tag."""

from functools import partial

from daystone.base.days import ALWAYS
from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.referents import that_entry
from daystone.conversation.skill import Kind, Skill
from daystone.conversation.telling.quotes import each_dated, gist
from daystone.diary.tags.spoken import tags_named
from daystone.diary.tags.store import tag_key

_MOST_TOLD, _MOST_OTHERS = 4, 100


def tag(request: Request) -> Reply | None:
    entry, new = that_entry(request), tags_named(request.written("tags"), request.language)
    if entry is None or not new:
        return request.acknowledge("which-entry")
    scribe, had = request.diary.scribe, entry.marks.tags
    scribe.set_tags(entry, [*had, *(it for it in new if tag_key(it) not in map(tag_key, had))])
    lines = [request.line("tagged", tags=request.language.listed(new))]
    return request.done(lines, partial(scribe.set_tags, entry, had))


def by_tag(request: Request) -> Reply | None:
    """Words that are no tag are a question like any other."""
    tags, name, when = request.diary.tags, request.written("tag"), request.question.when
    found = tags.entries(name, request.scope) if name else tags.notes(ALWAYS, request.scope)[::-1]
    if when and not request.language.find_when(request.slots.get("tag", ""), request.today):
        found = [entry for entry in found if entry.day in when.days]
    if not found:
        return request.answer_with("no-such-tag") if "plainly" in request.slots else None
    quotes = [gist(request, entry) for entry in found[:_MOST_OTHERS]]
    told, others = quotes[:_MOST_TOLD], quotes[_MOST_TOLD:]
    lines = [
        request.line(
            "notes-tagged" if name else "notes-all", notes=request.amount(len(found), "note"), tag=name
        ),
        *each_dated(request, told, "within"),
        *([request.line("others")] if others else []),
    ]
    return request.answer(lines, told, others=others)


SKILLS = {
    Skill("tag", Kind.COMMAND, in_dictation=True): tag,
    Skill("notes", Kind.QUESTION, in_dictation=True): by_tag,
}
