"""The work that is done when nobody is waiting."""

from collections.abc import Callable, Iterator
from functools import partial

from daystone.engines.recogniser import Interrupted
from daystone.errors import DamagedError, DaystoneError, ModelMissingError, explained
from daystone.memory.diary import Diary
from daystone.moment import Moment
from daystone.skills.hearing import Hearing
from daystone.vault.spool import Spool

_ENTRIES_BETWEEN_CHECKS = 8


class Chores:
    def __init__(self, spool: Spool, diary: Diary, hearing: Hearing) -> None:
        self._spool = spool
        self._diary = diary
        self._hearing = hearing

    def catch_up(self, now: Moment, cancelled: Callable[[], bool]) -> Iterator[DaystoneError]:
        """Do everything that waits, and yield each failure: one chore failing never holds up the others."""
        yield from self.file_left_behind(cancelled)
        steps: list[Callable[[], object]] = [
            partial(self._diary.vectors.embed_some, _ENTRIES_BETWEEN_CHECKS),
            partial(self._hearing.listen_again, cancelled),
            partial(self._diary.vectors.embed_some, _ENTRIES_BETWEEN_CHECKS),
            partial(self._diary.recaps.prepare_next, now.diary_day),
            partial(self._diary.turns.expire, now),
        ]
        for step in steps:
            try:
                with explained(Interrupted):
                    while not cancelled() and step():
                        pass
            except DaystoneError as error:
                yield error

    def file_left_behind(self, cancelled: Callable[[], bool]) -> Iterator[DaystoneError]:
        for take in self._spool.left_behind():
            if cancelled():
                return
            try:
                with explained(Interrupted):
                    self._hearing.file(take, cancelled)
            except DamagedError:
                yield DamagedError(f"The recording in {take.folder} is damaged. It has been left there.")
            except ModelMissingError as error:
                yield error
                return
            except DaystoneError as error:
                yield error
