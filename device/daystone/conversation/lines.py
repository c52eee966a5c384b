"""Lines of speech."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count


@dataclass(frozen=True)
class Line:
    text: str
    language: str
    # What `delivery.confirm` does once the whole reply has reached the listener.
    once_heard: Callable[[], None] | None = None
    tells_reminder: bool = False


class Lines:
    """Lines that are made as they are needed, and can be gone through again."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._coming = iter(lines)
        self.made: list[Line] = []

    def __iter__(self) -> Iterator[Line]:
        for index in count():
            if index == len(self.made):
                if (line := next(self._coming, None)) is None:
                    return
                self.made.append(line)
            yield self.made[index]
