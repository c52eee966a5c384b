"""The standing facts, as a note in an exported folder. An import passes over it."""

from daystone.diary.facts.store import Fact
from daystone.exchange.escaping import as_markdown
from daystone.exchange.fields import Field
from daystone.exchange.formats.header import header_of

NAME = "facts.md"
_MARK = Field("daystone", "facts")


def note_of(facts: list[Fact]) -> bytes:
    lines = [f"- {as_markdown(' '.join(fact.text.split()))} ({fact.day})\n" for fact in facts]
    return "".join([f"---\n{_MARK.name}: {_MARK.value}\n---\n", *lines]).encode()


def recognises(text: str) -> bool:
    return _MARK.name in text[:1000] and _MARK in header_of(text).fields
