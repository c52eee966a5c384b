"""The work that is done when nobody is waiting."""

from collections.abc import Callable, Iterator
from functools import partial

from daystone.engines.recogniser import Interrupted
from daystone.errors import DamagedError, DaystoneError, ModelMissingError, explained
from daystone.hardware.clock import Clock
from daystone.memory.diary import Diary
from daystone.moment import Moment
from daystone.skills.hearing import Hearing
from daystone.vault.spool import Spool

_ENTRIES_AT_A_TIME = 8


class Chores:
    def __init__(self, spool: Spool, diary: Diary, hearing: Hearing, clock: Clock) -> None:
        self._spool = spool
        self._diary = diary
        self._hearing = hearing
        self._clock = clock

    def catch_up(
        self, now: Moment, cancelled: Callable[[], bool], patient: bool = False
    ) -> Iterator[DaystoneError]:
        """Do everything that waits, and yield each failure: one chore failing never holds up the others.

        When `patient`, a chore that has failed several times rests, for longer each time.
        """
        diary = self._diary
        yield from self.file_left_behind(cancelled, patient)
        index = partial(diary.vectors.embed_some, _ENTRIES_AT_A_TIME, cancelled)
        steps: list[tuple[str, Callable[[], object]]] = [
            ("put times right", lambda: diary.redater.redate(self._clock.starts(), self._clock.zone)),
            ("index", index),
            ("listen again", partial(self._hearing.listen_again, cancelled)),
            ("index", index),
            ("prepare recaps", partial(diary.recaps.prepare_next, now.diary_day)),
            ("expire turns", partial(diary.turns.expire, now)),
        ]
        failed = set()
        for job, step in steps:
            if job not in failed and (
                failure := self._tried(job, partial(_repeat, step, cancelled), patient)
            ):
                failed.add(job)
                yield failure

    def file_left_behind(
        self, cancelled: Callable[[], bool], patient: bool = False
    ) -> Iterator[DaystoneError]:
        for take in self._spool.left_behind():
            if cancelled():
                return
            failure = self._tried(take.id, partial(self._hearing.file, take, cancelled), patient)
            if isinstance(failure, DamagedError):
                yield DamagedError(f"The recording in {take.folder} is damaged. It has been left there.")
            elif failure:
                yield failure
            if isinstance(failure, ModelMissingError):
                return

    def _tried(self, job: str, work: Callable[[], object], patient: bool) -> DaystoneError | None:
        attempts = self._diary.attempts
        if patient and attempts.is_resting(job):
            return DaystoneError("Some background work keeps failing. Run `daystone catch-up` to see why.")
        try:
            with attempts.counted(job), explained(Interrupted):
                work()
        except DaystoneError as error:
            return error
        return None


def _repeat(step: Callable[[], object], cancelled: Callable[[], bool]) -> None:
    while True:
        if cancelled():
            raise Interrupted
        if not step():
            return
