"""What the appliance tells whoever is watching it."""

from typing import Literal, Protocol, TypeAlias

from daystone.base.errors import DaystoneError
from daystone.conversation.dialogue import Turn

Event: TypeAlias = Literal["ready", "listening", "saved", "speaking", "idle"]
# The points between the end of a recording and the first sound of its reply.
Stage: TypeAlias = Literal["released", "answered", "voiced"]


class Observer(Protocol):
    """Called from any of the appliance's threads. It must not raise."""

    def event(self, event: Event) -> None: ...

    def stage(self, stage: Stage) -> None: ...

    def answered(self, turn: Turn) -> None: ...

    def trouble(self, error: DaystoneError) -> None: ...
