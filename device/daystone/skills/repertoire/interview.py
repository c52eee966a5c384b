"""The short interview that the stand-in's profile is made from."""

from dataclasses import replace
from functools import partial

from daystone.memory.entry import Quote
from daystone.memory.question import bare
from daystone.memory.twin.profile import TOPICS
from daystone.skills.repertoire.keep import as_asked, care
from daystone.skills.reply import Asking, Line, Reply
from daystone.skills.request import Request
from daystone.skills.routing import unpunctuated
from daystone.skills.telling import quoted

# These are obeyed in the middle of it. Anything else is the answer.
_COMMANDS = (
    "stop",
    "no",
    "yes",
    "repeat",
    "lock",
    "secret",
    "undo",
    "take-back",
    "delete",
    "louder",
    "quieter",
)


def begin(request: Request) -> Reply:
    """It goes on from where it was left. When all is answered it starts again."""
    answered = request.diary.profile.answers(request.scope)
    topics = [topic for topic in TOPICS if topic not in answered] or list(TOPICS)
    return _ask(request, topics, [request.line("interview", count=len(topics))])


def read_out(request: Request) -> Reply:
    answers = request.diary.profile.answers(request.scope)
    quotes = {topic: Quote.whole(entry) for topic, entry in answers.items()}
    lines = [
        line
        for topic, it in quotes.items()
        for line in (request.line(f"profile-{topic}"), quoted(request, it))
    ]
    return request.reply("question", lines or [request.line("profile-none")], quotes=list(quotes.values()))


def _ask(request: Request, topics: list[str], opening: list[Line]) -> Reply:
    if not topics:
        return request.reply("command", [*opening, request.line("interview-over")])
    asking = Asking(hears=partial(_hear, topics=topics), needs_press=True)
    return request.reply("command", [*opening, request.line(f"interview-{topics[0]}")], asking=asking)


def _hear(request: Request, topics: list[str]) -> Reply | None:
    language = request.language
    if language.assistant.skipping.fullmatch(unpunctuated(bare(request.said.text, language), language)):
        return _ask(request, topics[1:], [])
    if request.route in _COMMANDS:
        return None
    entry = request.diary.profile.answer(topics[0], as_asked(request.said))
    saved = request.line("saved-secret" if entry.audience == "secret" else "saved")
    if caring := care(request):
        return request.reply("entry", [saved, *caring], kept=entry)
    return replace(_ask(request, topics[1:], [saved]), intent="entry", kept=entry)


ROUTES = {"interview": begin, "profile": read_out}
