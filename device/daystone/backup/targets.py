"""The targets that the owner has added, and how each has fared."""

import uuid
from dataclasses import astuple, dataclass
from datetime import datetime, timedelta

from daystone.backup.address import Access
from daystone.base.errors import BadInputError
from daystone.vault.database import Database

OVERDUE_SECONDS = 3 * 24 * 3600
_REMIND_AFTER_SECONDS = 20 * 3600
MOST_TARGETS = 20
NIGHTLY_HOUR = 3


@dataclass(frozen=True)
class TargetStatus:
    """One target, from this device. Times are seconds since 1970."""

    id: str
    access: Access
    # Whether the root key lies there, wrapped by the passphrase.
    holds_key: bool
    device_folder: str
    since: float
    succeeded: float | None
    sampled: float | None
    tried: float | None
    # Since the last success. A run counts as one until it ends well.
    failures: int
    trouble: str
    rest_seconds: float
    requested: bool
    # What the diary was at the last success, and the wrapped key that all its device folders were last given.
    revision: str
    key_sent: str | None

    def is_overdue(self, now: float) -> bool:
        return now - (self.succeeded or self.since) > OVERDUE_SECONDS

    def is_behind(self, revision: str, now: datetime) -> bool:
        """The diary has changed, or tonight's check has yet to be made."""
        shifted = now - timedelta(hours=NIGHTLY_HOUR)
        last_night = shifted.replace(hour=NIGHTLY_HOUR, minute=0, second=0, microsecond=0)
        return self.revision != revision or (self.sampled or 0) < last_night.timestamp()

    def is_resting(self, now: datetime) -> bool:
        """After a failure, for longer each time. A clock that was set back ends the rest."""
        return 0 <= now.timestamp() - (self.tried or 0) < self.rest_seconds


class Targets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[TargetStatus]:
        rows = self._database.rows(
            "SELECT id, address, user, password, ssh_key, pin, holds_key, shelf, since, succeeded, sampled,"
            " tried, failures, trouble, rest_seconds, requested, revision, key_sent"
            " FROM targets JOIN backup_state ON target = id ORDER BY targets.rowid"
        )
        return [TargetStatus(row[0], Access(*row[1:6]), bool(row[6]), *row[7:]) for row in rows]

    def at(self, address: str) -> TargetStatus | None:
        return next((each for each in self.all() if each.access.address == address), None)

    def require(self, address: str) -> TargetStatus:
        if status := self.at(address):
            return status
        raise BadInputError(f"{address} is not one of this diary's targets. See `daystone backup list`.")

    def add(self, access: Access, holds_key: bool, folder: str, now: float) -> None:
        """A target that was added before keeps its folder, and takes the new sign-in."""
        with self._database.transaction():
            if self.at(access.address) is None and len(self.all()) >= MOST_TARGETS:
                raise BadInputError(f"A diary may have up to {MOST_TARGETS} targets.", trouble="too-many")
            target_id = self._database.value(
                "INSERT INTO targets VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (address) DO UPDATE"
                " SET user = ?3, password = ?4, ssh_key = ?5, pin = ?6, holds_key = ?7 RETURNING id",
                (uuid.uuid4().hex, *astuple(access), holds_key),
            )
            self.begin(target_id, folder, now)

    def begin(self, target_id: str, folder: str, now: float) -> None:
        self._database.rows(
            "INSERT INTO backup_state (target, shelf, since) VALUES (?, ?, ?)"
            " ON CONFLICT DO UPDATE SET failures = 0, rest_seconds = 0",
            (target_id, folder, now),
        )

    def renew(self, access: Access) -> None:
        """Take a newer sign-in, if this is one of the targets."""
        self._database.rows(
            "UPDATE targets SET user = ?2, password = ?3, ssh_key = ?4, pin = ?5 WHERE address = ?1",
            astuple(access),
        )

    def withhold_key(self, target_id: str) -> None:
        self._database.rows("UPDATE targets SET holds_key = 0 WHERE id = ?", (target_id,))

    def remove(self, target_id: str) -> None:
        self._database.rows("DELETE FROM targets WHERE id = ?", (target_id,))

    def move(self, target_id: str, folder: str) -> None:
        self.update(target_id, shelf=folder)  # The column's name in the released formats.

    def update(self, target_id: str, **state: object) -> None:
        changes = ", ".join(f"{column} = :{column}" for column in state)
        self._database.rows(
            f"UPDATE backup_state SET {changes} WHERE target = :id", state | {"id": target_id}
        )

    def end_rests(self) -> None:
        self._database.rows("UPDATE backup_state SET rest_seconds = 0 WHERE rest_seconds > 0")

    def request(self) -> None:
        self._database.rows("UPDATE backup_state SET requested = 1")

    def is_time_to_remind(self, now: float) -> bool:
        """About once a day, while a target is overdue."""
        return any(each.is_overdue(now) for each in self.all()) and not self._database.rows(
            "SELECT 1 FROM backup_state WHERE abs(? - reminded) < ?", (now, _REMIND_AFTER_SECONDS)
        )

    def mark_reminded(self, now: float) -> None:
        self._database.rows("UPDATE backup_state SET reminded = ?", (now,))
