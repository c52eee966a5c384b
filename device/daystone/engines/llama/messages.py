"""What the parent and the child tell each other over their pipes, one line of JSON a message.

The child sends `Done` once it has loaded, then any `Piece`s and exactly one `Done` for each `Job`. The parent
sends a job only to a child that owes it nothing, so a piece cannot be taken for part of another answer.
"""

from typing import Literal

import msgspec

Outcome = Literal["finished", "too-long", "cut-off", "unloadable", "crashed"]


class WritingJob(msgspec.Struct, tag=True):
    instructions: str
    # The user's and the assistant's, alternating. The last is the request.
    turns: list[str]
    max_tokens: int
    grammar: str


class Stop(msgspec.Struct, tag=True):
    pass


class Piece(msgspec.Struct, tag=True):
    text: str


class Done(msgspec.Struct, tag=True):
    outcome: Outcome


def as_line(message: msgspec.Struct) -> bytes:
    return msgspec.json.encode(message) + b"\n"
