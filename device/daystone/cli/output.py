"""What commands print: JSON Lines for programs, and plain lines for people."""

import json
import re
from typing import TYPE_CHECKING, Any

import click

from daystone.base.errors import DaystoneError

if TYPE_CHECKING:  # `daystone --help` imports this module, and should not wait for the diary.
    from daystone.conversation.dialogue import Turn
    from daystone.diary.entry import Entry

# In an entry these would steer the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _note_json(context: click.Context, _: click.Parameter, given: bool) -> None:
    context.meta["json"] = given or context.meta.get("json", False)


json_option = click.option(
    "--json", is_flag=True, expose_value=False, callback=_note_json, help="Print JSON Lines; never prompt."
)


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get("json"))


def show(record: dict[str, Any], for_people: str) -> None:
    click.echo(as_json(record) if wants_json() else plain(for_people))


def warn(message: object) -> None:
    click.echo(plain(str(message)), err=True)


def end_with(failures: list[DaystoneError]) -> None:
    for message in dict.fromkeys(map(str, failures)):
        warn(message)
    if failures:
        raise SystemExit(failures[0].exit_code)


def plain(text: str) -> str:
    return _CONTROL.sub("", text)


def as_json(record: dict[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False)
    # Some readers take these for line ends.
    return re.sub("[\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", line)


def entry_record(entry: "Entry") -> dict[str, Any]:
    marks = entry.marks
    return {
        "id": entry.id,
        "ref": entry.ref,
        "time": entry.moment.time.isoformat(),
        "day": entry.day.isoformat(),
        "text": entry.text,
        "audience": entry.audience,
        "language": entry.language,
        "tags": marks.tags,
        "starred": marks.starred,
        "mood": marks.mood_score,
        "mood_label": marks.mood,
        "original": marks.original,
    }


def entry_line(entry: "Entry") -> str:
    audience = "" if entry.audience == "owner" else f" ({entry.audience})"
    return f"{entry.day} {entry.moment.time:%H:%M}  {entry.id[:8]}{audience}  {' '.join(entry.text.split())}"


def show_entry(entry: "Entry") -> None:
    show(entry_record(entry), entry_line(entry))


def turn_record(turn: "Turn") -> dict[str, Any]:
    reply = turn.reply
    return {
        "heard": turn.heard,
        "intent": reply.intent,
        "found": bool(reply.sources or (reply.state.fact and reply.intent == "question")),
        "days": reply.days and {"first": reply.days.first.isoformat(), "last": reply.days.last.isoformat()},
        "reply": reply.text,
        "sources": [
            {"id": entry.id, "ref": entry.ref, "day": entry.day.isoformat()} for entry in reply.sources
        ],
    }
