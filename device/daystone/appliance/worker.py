"""The thread that owns the diary and the models. It answers takes, and does chores in between."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from daystone.app.device import Device
from daystone.appliance.ear import Ear
from daystone.appliance.events import Observer
from daystone.appliance.lock_state import LockState
from daystone.appliance.responder import Job, Responder
from daystone.audio import Sound
from daystone.base.cancellation import Interrupted
from daystone.base.errors import DaystoneError, explained
from daystone.engines import heap
from daystone.hardware.light import Signal

_TICK_SECONDS = 2.0
_CHORES_EVERY_SECONDS = 60.0
# Chores wait so long, since a follow-up often comes at once.
_AFTER_TURN_SECONDS = 3.0
_STUCK_SECONDS = 600.0


class Worker:
    def __init__(self, device: Device, lock_state: LockState, observer: Observer) -> None:
        self._device = device
        self._lock_state = lock_state
        self._responder = Responder(device, lock_state, observer)
        self._observer = observer
        self._chores_due = 0.0
        self._inbox: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._ear: Ear | None = None
        self._failures: set[str] = set()
        self._last_sign_of_life = time.monotonic()
        self._is_closing = False
        # What the light shows at rest.
        self.signal: Signal = "off" if lock_state.root else "locked"
        if lock_state.awaits_repair:
            self.signal = "trouble"
        # Set from a press until its reply has been heard.
        self.owner_is_waiting = threading.Event()
        self._thread = threading.Thread(target=self._run, name="worker", daemon=True)
        self._thread.start()

    def listen_along(self) -> Callable[[Sound], None]:
        """Begin on a recording that has only just started. Returns where its sound is to go."""
        ear = self._ear = Ear()

        def hear(sound: Sound) -> None:
            if ear.feed(sound):
                self._inbox.put(partial(self._advance, ear))

        return hear

    def submit(self, job: Job) -> None:
        ear, self._ear = self._ear, None
        self._inbox.put(partial(self._answer, job, ear))

    def rest(self) -> None:
        self._ear = None
        self._chores_due = time.monotonic() + _AFTER_TURN_SECONDS
        self.owner_is_waiting.clear()

    def call(self, work: Callable[[], object]) -> Future[None]:
        """Run something in this thread, and do the chores straight after."""
        future: Future[None] = Future()

        def run() -> None:
            try:
                with explained():
                    work()
            except DaystoneError as error:
                future.set_exception(error)
            else:
                self._chores_due = 0.0
                future.set_result(None)
                self._renew_signal()

        self._inbox.put(run)
        return future

    def is_alive(self) -> bool:
        return self._thread.is_alive() and time.monotonic() - self._last_sign_of_life < _STUCK_SECONDS

    def close(self, patience: float = 30) -> bool:
        """False if it is still busy. Whatever it has not filed is safe in the spool."""
        self._is_closing = True
        self._inbox.put(None)
        self._thread.join(patience)
        return not self._thread.is_alive()

    def _run(self) -> None:
        while True:
            try:
                work = self._inbox.get(timeout=_TICK_SECONDS if self._chores_due else 0)
            except queue.Empty:
                work = self._tick
            if work is None:
                return
            self._last_sign_of_life = time.monotonic()
            try:
                with suppress(Interrupted), explained(Interrupted):
                    work()
            except DaystoneError as error:
                self._tell_once(error)
            del work  # It may hold what was said, and the next may be long in coming.

    def _advance(self, ear: Ear) -> None:
        session = self._lock_state.session
        if session is None:
            ear.give_up()
        elif ear is self._ear:
            ear.advance(session.hearing.listener)

    def _answer(self, job: Job, ear: Ear | None) -> None:
        if self._is_closing and job.take:
            job.take.release()
            return
        listener = ear.listener if ear else None
        try:
            self._lock_state.reopen_if_there_is_room()
            confirm = self._responder.respond(job, listener, bool(self._failures))
        finally:
            job.performance.end()
        if confirm:
            job.performance.heard.add_done_callback(
                lambda heard: self._inbox.put(partial(self._confirm, confirm, heard.result()))
            )
        # The careful recogniser needs the memory. Without it, the next turn is quicker for keeping that.
        if (session := self._lock_state.session) and session.hearing.can_listen_again():
            heap.trim()

    def _confirm(self, confirm: Callable[[bool], None], heard_all: bool) -> None:
        confirm(heard_all)
        self._renew_signal()

    def _tick(self) -> None:
        is_due = time.monotonic() >= self._chores_due and not self.owner_is_waiting.is_set()
        if is_due or not self._chores_due:
            self._chores_due = time.monotonic() + (_CHORES_EVERY_SECONDS if is_due else _AFTER_TURN_SECONDS)
        if is_due:
            self._device.speech.rehearse(self._must_give_way)
        self._look_after_device()
        if self._lock_state.heed_key_stick() or (is_due and self._lock_state.try_again()):
            self._chores_due = 0.0
        elif is_due and (session := self._lock_state.session):
            failures = list(session.chores.catch_up(session.clock.now(), self._must_give_way, patient=True))
            self._failures &= set(map(str, failures))
            for error in failures:
                self._tell_once(error)
        self._renew_signal()

    def _look_after_device(self) -> None:
        self._device.clock.starts()
        self._device.spool.reserve.make_room()
        self._device.spool.reserve.hold()
        self._lock_state.reopen_if_there_is_room()
        self._lock_state.close_unused()

    def _must_give_way(self) -> bool:
        self._last_sign_of_life = time.monotonic()
        gives_way = self.owner_is_waiting.is_set() or not self._inbox.empty()
        if gives_way:
            self._chores_due = time.monotonic() + _AFTER_TURN_SECONDS
        return gives_way

    def _renew_signal(self) -> None:
        self.signal = self._responder.signal(bool(self._failures))

    def _tell_once(self, error: DaystoneError) -> None:
        if str(error) not in self._failures:
            self._failures.add(str(error))
            self.signal = "trouble"
            self._observer.trouble(error)
