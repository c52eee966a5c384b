"""What each guest has been told, by link and browser."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from flask import abort

from daystone.conversation.dialogue import PastTurn
from daystone.conversation.stand_in import new_history

_MOST_CHATS, _WAIT_SECONDS = 50, 20


class GuestChats:
    def __init__(self) -> None:
        self._histories: dict[tuple[str, str], deque[PastTurn]] = {}
        self._one_at_a_time = threading.Lock()

    @contextmanager
    def turn(self, link_id: str, name: str) -> Iterator[deque[PastTurn]]:
        """Guests together get no more of the processor than one turn at a time."""
        if not self._one_at_a_time.acquire(timeout=_WAIT_SECONDS):
            abort(429)
        try:
            # A lock meanwhile puts a new one in its place, and this one goes with the turn.
            histories = self._histories
            yield (history := histories.pop((link_id, name), None) or new_history())
            histories[link_id, name] = history
            for old in list(histories)[:-_MOST_CHATS]:
                del histories[old]
        finally:
            self._one_at_a_time.release()

    def forget(self) -> None:
        self._histories = {}
