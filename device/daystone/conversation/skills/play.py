"""Playing an entry in the owner's own voice."""

from daystone.conversation.reply import Reply
from daystone.conversation.request import Request
from daystone.conversation.skill import Kind, Skill
from daystone.diary.entry import Quote


def play(request: Request) -> Reply:
    subject = request.subject()
    meant = (
        [*subject.sources, *filter(None, [subject.kept])] if subject else filter(None, [request.that_entry()])
    )
    entries = request.diary.entries.by_seq([entry.seq for entry in meant], request.scope)
    if not entries:
        return request.acknowledge("nothing-to-follow")
    entry = next((entry for entry in entries if entry.heard_by), None)
    if entry is None:
        return request.acknowledge("no-recording")
    line = request.line("playing", when=request.on_day(entry.day))
    others = subject.others if subject else None
    return request.reply("command", [line], quotes=[Quote.whole(entry)], recording=entry, others=others)


# Not for guests: a recording may hold words that were corrected out of its entry.
SKILLS = {Skill("play", Kind.CONTROL): play}
