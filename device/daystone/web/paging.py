"""A long list is shown a stretch at a time, and never cut off."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar
from urllib.parse import urlencode

from flask import request

Item = TypeVar("Item")

AT_A_TIME = 50


@dataclass(frozen=True)
class Stretch(Generic[Item]):
    items: Sequence[Item]
    # Its place in the whole list.
    skipped: int
    count: int
    # The addresses of the stretches on either side.
    before: str | None
    after: str | None


def stretch_of(items: Sequence[Item], name: str = "skip") -> Stretch[Item]:
    """The one that the address asks for. Each list on one page needs a `name` of its own."""
    last = max(0, len(items) - 1) // AT_A_TIME * AT_A_TIME
    skip = min(max(0, request.args.get(name, 0, type=int)), last)

    def address(start: int) -> str:
        return f"?{urlencode(request.args.to_dict() | {name: start})}"

    return Stretch(
        items[skip : skip + AT_A_TIME],
        skip,
        len(items),
        address(max(0, skip - AT_A_TIME)) if skip else None,
        address(skip + AT_A_TIME) if skip + AT_A_TIME < len(items) else None,
    )
