"""The work that is done when nobody is waiting."""

from collections.abc import Callable, Iterator
from functools import partial

from daystone.base.cancellation import Interrupted, raise_if
from daystone.base.errors import DamagedError, DaystoneError, ModelMissingError, explained
from daystone.base.moment import Moment
from daystone.conversation.hearing import Hearing
from daystone.hardware.clock import Clock
from daystone.insight.second_reading import SecondReader
from daystone.repair.idle_checks import IdleChecks
from daystone.vault.spool import Spool
from daystone.whole_diary import Diary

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
        diary = self._diary
        yield from self._file_left_behind(cancelled, patient)
        yield from filter(
            None, [_failure(lambda: diary.scribe.redate(self._clock.starts(), self._clock.zone))]
        )
        today = now.diary_day
        # `now` may be years ahead of the clock, and nothing is erased, or rung again, by it.
        clock_now = self._clock.now() if now.is_given else now
        yield from filter(None, map(_failure, self._timings(clock_now, now != clock_now, cancelled)))
        index = partial(
            _repeat, partial(diary.search.vectors.embed_some, _ENTRIES_AT_A_TIME, cancelled), cancelled
        )
        failures: dict[str, DaystoneError | None] = {}
        # Only jobs that run a model can crash. Counting their tries writes to the card, so only when due.
        for job, is_due, work in (
            ("index", diary.search.vectors.is_behind, index),
            (
                "listen again",
                self._hearing.can_listen_again,
                partial(_repeat, partial(self._hearing.listen_again, cancelled), cancelled),
            ),
            ("index", diary.search.vectors.is_behind, index),
            (
                "mood direction",
                diary.insight.reader.lacks_direction,
                partial(diary.insight.reader.find_direction, cancelled),
            ),
        ):
            if not failures.get(job):
                failures[job] = _failure(partial(self._if_due, job, is_due, work, patient))
        failures["reading"] = _failure(
            partial(_repeat, partial(diary.insight.reader.read_some, _ENTRIES_AT_A_TIME), cancelled)
        )
        second = self._second_reader
        is_due, work = partial(second.is_due, today), partial(second.read_all, today, cancelled)
        failures["second reading"] = _failure(partial(self._if_due, "second reading", is_due, work, patient))
        for job, step in (
            ("recaps", diary.recaps.periods.prepare_next),
            ("day pages", diary.recaps.day_pages.write_next),
            ("portraits", diary.recaps.portraits.make_next),
        ):
            failures[job] = _failure(partial(_repeat, partial(step, today), cancelled))
        failures["offer"] = _failure(partial(diary.resurfacing.offers.prepare, now))
        failures["turns"] = _failure(partial(diary.turns.expire, clock_now))
        yield from filter(None, failures.values())
        yield from filter(None, map(_failure, self._checks(clock_now, cancelled, patient)))

    def file_and_carry_out(self, cancelled: Callable[[], bool]) -> Iterator[DaystoneError]:
        """What was said while nobody could answer, without the rest of the chores."""
        yield from self._file_left_behind(cancelled)
        yield from filter(None, [_failure(self._hearing.carry_out_waiting)])

    def _file_left_behind(
        self, cancelled: Callable[[], bool], patient: bool = False
    ) -> Iterator[DaystoneError]:
        for take in self._spool.left_behind():
            if cancelled():
                return
            failure = _failure(
                partial(self._counted, take.id, partial(self._hearing.file, take, cancelled), patient)
            )
            if isinstance(failure, DamagedError):
                yield DamagedError(f"The recording in {take.folder} is damaged. It has been left there.")
            elif failure:
                yield failure
            if isinstance(failure, ModelMissingError):
                return

    def _timings(
        self, now: Moment, is_pretence: bool, cancelled: Callable[[], bool]
    ) -> Iterator[Callable[[], object]]:
        reminders, local = self._diary.reminders, now.time.astimezone(self._clock.zone)
        if not cancelled():
            yield self._hearing.carry_out_waiting
        if now.clock_trusted and not is_pretence:
            yield partial(reminders.untell_the_future, local)
        yield partial(reminders.publish, local)

    def _checks(
        self, now: Moment, cancelled: Callable[[], bool], patient: bool
    ) -> Iterator[Callable[[], object]]:
        seconds = now.time.timestamp()
        yield partial(self._idle_checks.check_recordings, seconds, cancelled, not patient)
        yield self._idle_checks.complain_of_recordings
        yield partial(self._idle_checks.check_models, seconds, cancelled)
        if now.clock_trusted:
            yield partial(self._idle_checks.expire_damaged_databases, seconds)

    def _if_due(
        self, job: str, is_due: Callable[[], bool], work: Callable[[], object], patient: bool
    ) -> None:
        if is_due():
            self._counted(job, work, patient)

    def _counted(self, job: str, work: Callable[[], object], patient: bool) -> None:
        attempts = self._diary.attempts
        if patient and attempts.is_resting(job):
            raise DaystoneError("Some background work keeps failing. Run `daystone catch-up` to see why.")
        with attempts.counted(job), explained(Interrupted):
            work()


def _failure(work: Callable[[], object]) -> DaystoneError | None:
    try:
        with explained(Interrupted):
            work()
    except DaystoneError as error:
        return error
    return None


def _repeat(step: Callable[[], object], cancelled: Callable[[], bool]) -> None:
    while True:
        raise_if(cancelled)
        if not step():
            return
