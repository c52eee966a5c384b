"""The work that is done when nobody is waiting."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from typing import TypeVarTuple

from daystone.base.cancellation import Interrupted, raise_if
from daystone.base.errors import DamagedError, DaystoneError, ModelMissingError, explained
from daystone.base.moment import Moment
from daystone.conversation.hearing import Hearing
from daystone.hardware.clock import Clock
from daystone.insight.second_reading import SecondReader
from daystone.repair.idle_checks import IdleChecks
from daystone.vault.spool import Spool
from daystone.whole_diary import Diary

Arguments = TypeVarTuple("Arguments")

_ENTRIES_AT_A_TIME = 8


class Chores:
    def __init__(
        self,
        spool: Spool,
        diary: Diary,
        hearing: Hearing,
        clock: Clock,
        second_reader: SecondReader,
        idle_checks: IdleChecks,
    ) -> None:
        self._idle_checks = idle_checks
        self._second_reader = second_reader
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
        diary, clock = self._diary, self._clock
        # `now` may be years ahead of the clock, and nothing is erased, or rung again, by it.
        clock_now = clock.now() if now.is_given else now
        local = clock_now.time.astimezone(clock.zone)
        yield from self._file_left_behind(cancelled, patient)
        yield from _failures(lambda: diary.scribe.redate(clock.starts(), clock.zone))
        if not cancelled():
            yield from _failures(self._hearing.carry_out_waiting)
        if now.clock_trusted and now == clock_now:
            yield from _failures(diary.reminders.untell_the_future, local)
        yield from _failures(diary.reminders.publish, local)
        yield from self._derive(now.diary_day, cancelled, patient)
        yield from _failures(diary.resurfacing.offers.prepare, now)
        yield from _failures(diary.turns.expire, clock_now)
        yield from self._check(clock_now, cancelled, patient)

    def file_and_carry_out(self, cancelled: Callable[[], bool]) -> Iterator[DaystoneError]:
        """What was said while nobody could answer, without the rest of the chores."""
        yield from self._file_left_behind(cancelled)
        yield from _failures(self._hearing.carry_out_waiting)

    def _file_left_behind(
        self, cancelled: Callable[[], bool], patient: bool = False
    ) -> Iterator[DaystoneError]:
        for take in self._spool.left_behind():
            if cancelled():
                return
            file = partial(self._hearing.file, take, cancelled)
            for failure in _failures(self._counted, take.id, file, patient):
                if isinstance(failure, DamagedError):
                    yield DamagedError(f"The recording in {take.folder} is damaged. It has been left there.")
                else:
                    yield failure
                if isinstance(failure, ModelMissingError):
                    return

    def _derive(self, today: date, cancelled: Callable[[], bool], patient: bool) -> Iterator[DaystoneError]:
        """All that is made from the entries, each after what it is made of."""
        vectors, reader, recaps = self._diary.search.vectors, self._diary.insight.reader, self._diary.recaps
        hearing, second = self._hearing, self._second_reader

        def repeat(step: Callable[[], object]) -> None:
            raise_if(cancelled)
            while step():
                raise_if(cancelled)

        def if_due(job: str, is_due: Callable[[], bool], work: Callable[[], object]) -> list[DaystoneError]:
            """Only jobs that run a model can crash. Counting a try writes to the card, so only when due."""
            return _failures(lambda: is_due() and self._counted(job, work, patient))

        index = partial(repeat, partial(vectors.embed_some, _ENTRIES_AT_A_TIME, cancelled))
        listen_again = partial(repeat, partial(hearing.listen_again, cancelled))
        yield from (index_failures := if_due("index", vectors.is_behind, index))
        yield from if_due("listen again", hearing.can_listen_again, listen_again)
        if not index_failures:
            yield from if_due("index", vectors.is_behind, index)
        yield from if_due("mood direction", reader.lacks_direction, partial(reader.find_direction, cancelled))
        yield from _failures(repeat, partial(reader.read_some, _ENTRIES_AT_A_TIME))
        read_again = partial(second.read_all, today, cancelled)
        yield from if_due("second reading", partial(second.is_due, today), read_again)
        for step in (recaps.periods.prepare_next, recaps.day_pages.write_next, recaps.portraits.make_next):
            yield from _failures(repeat, partial(step, today))

    def _check(self, now: Moment, cancelled: Callable[[], bool], patient: bool) -> Iterator[DaystoneError]:
        checks, seconds = self._idle_checks, now.time.timestamp()
        yield from _failures(checks.check_recordings, seconds, cancelled, not patient)
        yield from _failures(checks.complain_of_recordings)
        yield from _failures(checks.check_models, seconds, cancelled)
        if now.clock_trusted:
            yield from _failures(checks.expire_damaged_databases, seconds)

    def _counted(self, job: str, work: Callable[[], object], patient: bool) -> object:
        attempts = self._diary.attempts
        if patient and attempts.is_resting(job):
            raise DaystoneError("Some background work keeps failing. Run `daystone catch-up` to see why.")
        with attempts.counted(job), explained(Interrupted):
            return work()


def _failures(work: Callable[[*Arguments], object], *arguments: *Arguments) -> list[DaystoneError]:
    """Do the work. The list is empty if it went well."""
    try:
        with explained(Interrupted):
            work(*arguments)
    except DaystoneError as error:
        return [error]
    return []
