"""Playing an entry in the owner's own voice."""

from dataclasses import replace

from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.referents import that_entry
from daystone.conversation.skill import Kind, Skill
from daystone.diary.entry import Quote


def play(request: Request) -> Reply:
    subject = request.subject()
    meant = (
        [*subject.sources, *filter(None, [subject.saved])] if subject else filter(None, [that_entry(request)])
    )
    entries = request.as_they_are(meant)
    if not entries:
        return request.acknowledge("nothing-to-follow")
    entry = next((entry for entry in entries if entry.heard_by), None)
    if entry is None:
        return request.acknowledge("no-recording")
    line = request.line("playing", when=request.on_day(entry.day))
    others = subject.state.others if subject else None
    return replace(request.respond([line], [Quote.whole(entry)], others=others), recording=entry)


# Not for guests: a recording may hold words that were corrected out of its entry.
SKILLS = {Skill("play", Kind.CONTROL): play}
