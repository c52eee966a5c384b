"""How often anybody may try a passphrase or a code."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from daystone.base.backoff import Backoff
from daystone.base.errors import DaystoneError, WrongKeyError

_ONE_ADDRESS, _ALL_ADDRESSES = Backoff(15, 900, first_after=5), Backoff(15, 900, first_after=25)
_FORGIVEN_AFTER_SECONDS = 6 * 3600


class TooManyTriesError(DaystoneError):
    def __init__(self, seconds: float) -> None:
        super().__init__("Too many wrong tries.")
        self.seconds = round(seconds) + 1


class Throttle:
    """For each address, and more loosely for all of them together, since addresses are easy to change."""

    def __init__(self) -> None:
        # How many wrong tries, and when the last was.
        self._wrong: dict[str, tuple[int, float]] = {}
        self._one_at_a_time = threading.Lock()

    @contextmanager
    def attempt(self, address: str) -> Iterator[None]:
        """One at a time, also because checking a passphrase takes much memory."""
        if not self._one_at_a_time.acquire(timeout=5):
            raise TooManyTriesError(5)
        try:
            now = monotonic()
            self._wrong = {
                who: it for who, it in self._wrong.items() if now - it[1] < _FORGIVEN_AFTER_SECONDS
            }
            if (wait := max(self._wait(address, _ONE_ADDRESS), self._wait("", _ALL_ADDRESSES))) > 0:
                raise TooManyTriesError(wait)
            yield
            self._wrong.pop(address, None)
        except WrongKeyError:
            for who in {address, ""}:
                self._wrong[who] = self._wrong.get(who, (0, 0))[0] + 1, monotonic()
            raise
        finally:
            self._one_at_a_time.release()

    def _wait(self, who: str, backoff: Backoff) -> float:
        count, last = self._wrong.get(who, (0, 0.0))
        return last + backoff.seconds(count) - monotonic()
