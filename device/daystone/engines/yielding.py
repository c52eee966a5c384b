"""A recogniser that gives way at once, although a model cannot be stopped in the middle of a pass.

The model's own threads run only when nothing else wants the processor, and its caller is free to walk away.
"""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress

from daystone.engines import heap
from daystone.engines.recogniser import Interrupted, Recogniser, Transcript, never
from daystone.sound import Sound

_POLL_SECONDS = 0.01


class Yielding:
    def __init__(self, recogniser: Recogniser, one_at_a_time: ThreadPoolExecutor) -> None:
        self.name = recogniser.name
        self._recogniser = recogniser
        self._executor = one_at_a_time

    def transcribe(self, sounds: Iterable[Sound], cancelled: Callable[[], bool] = never) -> Transcript:
        abandoned = threading.Event()
        future = self._executor.submit(self._recogniser.transcribe, sounds, abandoned.is_set)
        future.add_done_callback(lambda _: heap.trim())
        while wait([future], _POLL_SECONDS).not_done:
            if cancelled():
                abandoned.set()
                raise Interrupted
        return future.result()


def load_at_lowest_priority(load: Callable[[], object]) -> None:
    """Threads that `load` starts inherit the priority. Python's own keep theirs, for they hold its lock."""

    def lowered() -> None:
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        load()

    with ThreadPoolExecutor(1) as once:
        loading: Future[None] = once.submit(lowered)
    loading.result()
