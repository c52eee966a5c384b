"""Who is signed in, and how often anybody may guess."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from daystone.base.backoff import Backoff
from daystone.base.errors import DaystoneError, WrongKeyError

IDLE_SECONDS, LONGEST_SECONDS = 30 * 60, 12 * 3600
_MOST_VISITS = 50
_ONE_ADDRESS, _ALL_ADDRESSES = Backoff(15, 900, first_after=5), Backoff(15, 900, first_after=25)
_FORGIVEN_AFTER_SECONDS = 6 * 3600


@dataclass
class Visit:
    # Otherwise the visitor has only claimed a device with no diary.
    is_owner: bool
    cookie: str = field(default_factory=secrets.token_urlsafe)
    form_token: str = field(default_factory=secrets.token_urlsafe)
    began: float = field(default_factory=lambda: monotonic())
    seen: float = field(default_factory=lambda: monotonic())
    # What the next page needs, and must not be in an address or in the browser.
    state: dict[str, Any] = field(default_factory=dict)

    @property
    def has_expired(self) -> bool:
        return monotonic() - self.seen > IDLE_SECONDS or monotonic() - self.began > LONGEST_SECONDS


class Visits:
    """In memory alone, so that a restart or a lock ends them all."""

    def __init__(self) -> None:
        self.throttle = Throttle()
        self._visits: dict[str, Visit] = {}
        self._changing = threading.Lock()

    def begin(self, is_owner: bool) -> Visit:
        visit = Visit(is_owner)
        with self._changing:
            others = [each for each in self._visits.values() if not each.has_expired][1 - _MOST_VISITS :]
            self._visits = {each.cookie: each for each in (*others, visit)}
        return visit

    def find(self, cookie: str, renews: bool) -> Visit | None:
        visit = self._visits.get(cookie)
        if visit is None or visit.has_expired:
            return None
        if renews:
            visit.seen = monotonic()
        return visit

    def end(self, visit: Visit) -> None:
        with self._changing:
            self._visits.pop(visit.cookie, None)

    def end_all(self, but: Visit | None = None) -> None:
        with self._changing:
            self._visits = {but.cookie: but} if but else {}


class TooManyGuessesError(DaystoneError):
    def __init__(self, seconds: float) -> None:
        super().__init__("Too many wrong tries.")
        self.seconds = round(seconds) + 1


class Throttle:
    """For each address, and more loosely for all of them together, since addresses are easy to change."""

    def __init__(self) -> None:
        # How many wrong guesses, and when the last was.
        self._wrong: dict[str, tuple[int, float]] = {}
        self._one_at_a_time = threading.Lock()

    @contextmanager
    def guess(self, address: str) -> Iterator[None]:
        """One at a time, also because checking a passphrase takes much memory."""
        if not self._one_at_a_time.acquire(timeout=5):
            raise TooManyGuessesError(5)
        try:
            now = monotonic()
            self._wrong = {
                who: it for who, it in self._wrong.items() if now - it[1] < _FORGIVEN_AFTER_SECONDS
            }
            if (wait := max(self._wait(address, _ONE_ADDRESS), self._wait("", _ALL_ADDRESSES))) > 0:
                raise TooManyGuessesError(wait)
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
