"""Drop a model's thoughts from its answer as it streams, even when a tag is split between pieces."""

import re
from collections.abc import Iterable, Iterator

OPENING = "<think>"
CLOSING = "</think>"
TAG = re.compile(f"({OPENING}|{CLOSING})")


def without_thoughts(pieces: Iterable[str]) -> Iterator[str]:
    """Also drops the white space that comes before the first word."""
    thinking = begun = False
    for part in _whole_tags(pieces):
        if part in (OPENING, CLOSING):
            thinking = part == OPENING
        elif not thinking and (text := part if begun else part.lstrip()):
            begun = True
            yield text


def _whole_tags(pieces: Iterable[str]) -> Iterator[str]:
    """The same text, cut so that every tag is a piece by itself."""
    held = ""
    for piece in pieces:
        *parts, rest = TAG.split(held + piece)
        tail = rest[rest.rfind("<") :] if "<" in rest else ""
        held = tail if OPENING.startswith(tail) or CLOSING.startswith(tail) else ""
        yield from (*parts, rest.removesuffix(held))
    yield held
