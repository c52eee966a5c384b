"""A recogniser that gives way at once, although a model cannot be stopped in the middle of a pass.

The model's own threads run only when nothing else wants the processor, and its caller is free to walk away.
"""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from daystone.audio import Sound
from daystone.base.cancellation import Interrupted, never
from daystone.engines import heap
from daystone.engines.recogniser import Recogniser, Transcript

_POLL_SECONDS = 0.01
_THREADS = Path("/proc/self/task")
_NAME = "background"


class Yielding:
    def __init__(self, recogniser: Recogniser, one_at_a_time: ThreadPoolExecutor) -> None:
        self.name = recogniser.name
        self._recogniser = recogniser
        self._executor = one_at_a_time

    def transcribe(self, sounds: Iterable[Sound], cancelled: Callable[[], bool] = never) -> Transcript:
        abandoned = threading.Event()
        heap.trim()
        future = self._executor.submit(self._recogniser.transcribe, sounds, abandoned.is_set)
        future.add_done_callback(lambda _: heap.trim())
        while wait([future], _POLL_SECONDS).not_done:
            if cancelled():
                abandoned.set()
                raise Interrupted
        return future.result()


def load_at_lowest_priority(load: Callable[[], object]) -> None:
    """Lower the threads that `load` starts, which are known by the name that they inherit.

    The load itself runs at the usual priority: it holds Python's lock, and a busy machine would starve it.
    """

    def named() -> None:
        own_name = _THREADS / str(threading.get_native_id()) / "comm"
        own_name.write_text(_NAME)
        try:
            load()
        finally:
            own_name.write_text("loaded")

    with ThreadPoolExecutor(1) as once:
        once.submit(named).result()
    for thread in _THREADS.iterdir():
        with suppress(OSError):  # A thread may have ended meanwhile.
            if (thread / "comm").read_text().strip() == _NAME:
                os.sched_setscheduler(int(thread.name), os.SCHED_IDLE, os.sched_param(0))
