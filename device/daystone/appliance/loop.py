"""The button loop. Everything that can happen arrives on one queue, and nothing here waits for a model.

idle --press--> listening --press, or release of a hold--> answering --reply heard--> idle
                    ^------------------------press----------------'
"""

import queue
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from daystone.appliance.events import Observer
from daystone.appliance.playback import Performance, Playback
from daystone.appliance.worker import Job, Worker
from daystone.errors import DaystoneError, DiskFullError, HardwareError, explained
from daystone.hardware.button import Button, Movement
from daystone.hardware.clock import Clock
from daystone.hardware.microphone import Microphone
from daystone.sound import Sound, chimes
from daystone.vault.spool import About, Recorder, Spool


@dataclass(frozen=True)
class Limits:
    # A longer press is a hold, and its release ends the recording.
    hold_seconds: float = 0.6
    recording_seconds: float = 30 * 60
    dead_microphone_seconds: float = 5.0


@dataclass
class _Listening:
    recorder: Recorder
    pressed_at: float
    # The press cut a reply short. If it proves to be a tap, that was all it meant.
    interrupted: bool


class ButtonLoop:
    def __init__(
        self,
        button: Button,
        microphone: Microphone,
        playback: Playback,
        worker: Worker,
        spool: Spool,
        clock: Clock,
        observer: Observer,
        limits: Limits = Limits(),
    ) -> None:
        self._button = button
        self._microphone = microphone
        self._playback = playback
        self._worker = worker
        self._spool = spool
        self._clock = clock
        self._observer = observer
        self._limits = limits
        self._happenings: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._heard: queue.SimpleQueue[Sound] = queue.SimpleQueue()
        self._listening: _Listening | None = None
        self._reply: Performance | None = None
        self._is_ending = False

    def run(self) -> None:
        """Until `stop`, or until the button is gone and the last reply has been heard."""
        self._button.watch(
            lambda movement: self._happenings.put(partial(self._moved, movement, time.monotonic()))
        )
        self._observer.event("ready")
        while not self._is_ending or self._reply:
            timeout = self._limits.dead_microphone_seconds if self._listening else None
            try:
                happening = self._happenings.get(timeout=timeout)
            except queue.Empty:
                happening = self._microphone_went_quiet
            try:
                with explained():
                    happening()
            except DaystoneError as error:
                self._fail(error)

    def stop(self) -> None:
        """Keep what is being said, and end without a reply. Safe in a signal handler."""
        self._happenings.put(partial(self._end, silently=True))

    def _moved(self, movement: Movement, at: float) -> None:
        listening = self._listening
        if movement == "gone":
            self._end(silently=False)
        elif listening is None:
            if movement == "down" and not self._is_ending:
                self._listen(at)
        elif movement == "down" or at - listening.pressed_at >= self._limits.hold_seconds:
            self._finish()
        elif listening.interrupted:
            self._microphone.close()
            self._listening = None
            listening.recorder.take.discard()
            self._rest()

    def _listen(self, at: float) -> None:
        interrupted = self._reply is not None and self._reply.has_started
        self._silence()
        self._worker.owner_is_waiting.set()
        self._heard = queue.SimpleQueue()
        # The microphone opens first, so that the first syllable is kept however slow the disk is.
        self._microphone.open(partial(self._deliver, self._heard))
        self._listening = _Listening(self._spool.record(About(self._clock.now())), at, interrupted)
        if not interrupted:
            self._playback.chime(chimes.listening())
        self._observer.event("listening")

    def _deliver(self, heard: queue.SimpleQueue[Sound], sound: Sound) -> None:
        heard.put(sound)
        self._happenings.put(self._take_in)

    def _take_in(self) -> None:
        if self._listening:
            self._write_heard(self._listening.recorder)
            if self._listening.recorder.seconds >= self._limits.recording_seconds:
                self._finish("limit-reached")

    def _write_heard(self, recorder: Recorder) -> None:
        while not self._heard.empty():
            recorder.write(self._heard.get())

    def _microphone_went_quiet(self) -> None:
        self._observer.trouble(HardwareError("The microphone stopped. Check that it is plugged in."))
        self._finish("microphone-trouble")

    def _finish(self, notice: str | None = None, silently: bool = False) -> None:
        assert self._listening
        self._microphone.close()
        self._write_heard(self._listening.recorder)
        take = self._listening.recorder.finish()
        self._listening = None
        self._observer.event("saved")
        self._playback.chime(chimes.saved())
        if silently:
            take.release()
        else:
            self._answer(Job(self._new_reply(), take, notice))

    def _fail(self, error: DaystoneError) -> None:
        """Whatever was sealed stays in the spool, and is filed with the next chores."""
        self._observer.trouble(error)
        self._microphone.close()
        if self._listening:
            self._listening.recorder.take.release()
            self._listening = None
        notices = {DiskFullError: "disk-full", HardwareError: "microphone-trouble"}
        self._answer(Job(self._new_reply(), None, notices.get(type(error), "trouble")))

    def _new_reply(self) -> Performance:
        self._reply = Performance(lambda ended: self._happenings.put(partial(self._reply_ended, ended)))
        return self._reply

    def _answer(self, job: Job) -> None:
        self._worker.submit(job)
        self._playback.speak(job.performance)

    def _reply_ended(self, performance: Performance) -> None:
        if performance is self._reply:
            self._reply = None
            self._rest()

    def _rest(self) -> None:
        self._worker.owner_is_waiting.clear()
        self._observer.event("idle")

    def _end(self, silently: bool) -> None:
        self._is_ending = True
        if silently:
            self._silence()
        if self._listening:
            self._finish(silently=silently)

    def _silence(self) -> None:
        if self._reply:
            self._reply.stop()
            self._reply = None
