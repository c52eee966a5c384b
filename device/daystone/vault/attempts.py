"""Counting the tries of background work, so that a job which crashes cannot do so at every start."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from daystone.base.backoff import Backoff
from daystone.base.cancellation import Interrupted
from daystone.base.errors import DiskFullError, ModelMissingError
from daystone.vault.database import Database

FREE_TRIES = 3
_BACKOFF = Backoff(30, 24 * 3600, factor=4, first_after=FREE_TRIES)


class Attempts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def failures(self, job: str) -> int:
        return self._database.value("SELECT failures FROM attempts WHERE job = ?", (job,)) or 0

    def is_resting(self, job: str) -> bool:
        rows = self._database.rows("SELECT failures, tried FROM attempts WHERE job = ?", (job,))
        return any(0 <= time.time() - tried < _BACKOFF.seconds(failures) for failures, tried in rows)

    @contextmanager
    def counted(self, job: str) -> Iterator[None]:
        """A try is written down as a failure first, since a crash leaves no chance to do so afterwards."""
        self._database.rows(
            "INSERT INTO attempts VALUES (?1, 1, ?2)"
            " ON CONFLICT DO UPDATE SET failures = failures + 1, tried = ?2",
            (job, time.time()),
        )
        try:
            yield
        except (Interrupted, ModelMissingError, DiskFullError):
            self._database.rows("UPDATE attempts SET failures = failures - 1 WHERE job = ?", (job,))
            raise
        self.forget(job)

    def forget(self, job: str) -> None:
        self._database.rows("DELETE FROM attempts WHERE job = ?", (job,))
