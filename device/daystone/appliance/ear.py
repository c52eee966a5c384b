"""Passing a recording's sound from the loop to a listener that the worker has yet to make."""

import threading
from collections.abc import Callable

from daystone.audio import Sound
from daystone.engines.live import Listener

_LONGEST_WAIT_SECONDS = 30


class Ear:
    """Listening along only saves time: after any mishap, the sealed recording is heard whole."""

    def __init__(self) -> None:
        self.listener: Listener | None = None
        self._early: list[Sound] | None = []
        self._early_seconds = 0.0
        self._is_announced = False
        self._lock = threading.Lock()

    def feed(self, sound: Sound) -> bool:
        """True when the worker has to be told that there is something new."""
        with self._lock:
            if self.listener:
                self.listener.feed(sound)
            elif self._early is None or self._early_seconds > _LONGEST_WAIT_SECONDS:
                self._early = None
                return False
            else:
                self._early.append(sound)
                self._early_seconds += sound.seconds
            is_news, self._is_announced = not self._is_announced, True
        return is_news

    def advance(self, make: Callable[[], Listener]) -> None:
        self._is_announced = False
        try:
            if self.listener is None and self._early is not None:
                self._attach(make())
            if self.listener:
                self.listener.advance()
        except Exception:  # It will happen again, and be reported, when the whole recording is heard.
            self.give_up()

    def give_up(self) -> None:
        with self._lock:
            self.listener = self._early = None

    def _attach(self, listener: Listener) -> None:
        with self._lock:
            if self._early is not None:
                for sound in self._early:
                    listener.feed(sound)
                self.listener, self._early = listener, None
