"""Who is let in as a guest: whoever is at the device while guest mode is on, and whoever has a link."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import timedelta

import msgspec
from msgspec import Struct

from daystone.base.errors import BadInputError
from daystone.base.moment import Moment
from daystone.diary.entry import GUEST_AUDIENCES
from daystone.vault.bookkeeping import Bookkeeping
from daystone.vault.database import Database

LONGEST_LINK_DAYS, MOST_LINKS, LONGEST_LABEL = 90, 100, 80
_KEY = "guest mode"


class _Stay(Struct):
    """The latest time in guest mode, in microseconds since 1970."""

    audience: str
    began: int
    ended: int | None = None


@dataclass(frozen=True)
class Link:
    # The digest of its token. The token itself is shown once, and not stored.
    id: str
    audience: str
    label: str
    expires: int


class Guests:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._bookkeeping = Bookkeeping(database)

    def at_device(self) -> str | None:
        """The audience, while guest mode is on."""
        stay = self._stay()
        return stay.audience if stay and stay.ended is None else None

    def were_there(self, moment: Moment) -> bool:
        """For what was recorded while the diary was locked, and is heard only now."""
        stay = self._stay()
        return stay is not None and stay.began <= moment.instant <= (stay.ended or moment.instant)

    def let_in(self, audience: str, now: Moment) -> None:
        stay = self._stay()
        self._put(_Stay(_checked(audience), stay.began if stay and stay.ended is None else now.instant))

    def see_out(self, now: Moment) -> None:
        if (stay := self._stay()) and stay.ended is None:
            self._put(_Stay(stay.audience, stay.began, now.instant))

    def invite(self, audience: str, label: str, days: int, now: Moment) -> str:
        """Returns the link's token."""
        if not 1 <= days <= LONGEST_LINK_DAYS or len(label) > LONGEST_LABEL:
            raise BadInputError(
                f"A link lasts from 1 to {LONGEST_LINK_DAYS} days, "
                f"and its name has up to {LONGEST_LABEL} characters."
            )
        if not now.clock_trusted:
            raise BadInputError(
                "The clock is in doubt, so a link could not expire. Set the clock first.",
                trouble="clock-in-doubt",
            )
        token, expires = secrets.token_urlsafe(32), int((now.time + timedelta(days=days)).timestamp())
        with self._database.transaction():
            self._database.rows("DELETE FROM guest_links WHERE expires <= ?", (now.time.timestamp(),))
            if len(self.links(now)) >= MOST_LINKS:
                raise BadInputError(
                    f"There is room for {MOST_LINKS} links. Revoke one first.", trouble="too-many"
                )
            self._database.put("guest_links", _digest(token), _checked(audience), label, expires)
        return token

    def links(self, now: Moment) -> list[Link]:
        sql = "SELECT * FROM guest_links WHERE expires > ? ORDER BY rowid"
        return [Link(*row) for row in self._database.rows(sql, (now.time.timestamp(),))]

    def admitted_by(self, token: str, now: Moment) -> Link | None:
        """A clock that may have fallen behind lets nobody in."""
        return next((it for it in self.links(now) if it.id == _digest(token) and now.clock_trusted), None)

    def revoke(self, link_id: str) -> None:
        self._database.rows("DELETE FROM guest_links WHERE id = ?", (link_id,))

    def _stay(self) -> _Stay | None:
        return msgspec.json.decode(self._bookkeeping.get(_KEY) or "null", type=_Stay | None)

    def _put(self, stay: _Stay) -> None:
        self._bookkeeping.put(_KEY, msgspec.json.encode(stay).decode())


def _checked(audience: str) -> str:
    if audience not in GUEST_AUDIENCES:
        raise BadInputError(f"A guest's audience is one of: {', '.join(GUEST_AUDIENCES)}.")
    return audience


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
