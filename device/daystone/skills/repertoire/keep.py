"""Keeping an entry."""

from daystone.language.script import fold
from daystone.skills.reply import Reply
from daystone.skills.request import Request
from daystone.skills.routing import ENTRY


def keep(request: Request) -> Reply:
    entry = request.diary.entries.add(request.said)
    if entry.audience == "secret":
        line = "saved-secret"
    else:
        line = "saved-unsure" if fold(entry.text).rstrip().endswith("?") else "saved"
    return request.reply("entry", [request.line(line)], kept=entry)


def make_secret(request: Request) -> Reply:
    if request.follows_unfiled_take and request.diary.secrecy.hide_latest_of(request.said.follows):
        return request.acknowledge("made-secret")
    if (entry := request.that_entry()) is None:
        return request.acknowledge("which-entry")
    request.diary.entries.set_audience(entry, "secret")
    return request.acknowledge("made-secret")


ROUTES = {ENTRY: keep, "secret": make_secret}
