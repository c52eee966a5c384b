"""Who is signed in."""

import secrets
import threading
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from daystone.web.throttle import Throttle

IDLE_SECONDS, LONGEST_SECONDS = 30 * 60, 12 * 3600
_MOST_VISITS = 50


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
