"""The button loop. Everything that can happen arrives on one queue, and nothing here waits for a model."""

import queue
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from daystone.app.device import Device
from daystone.appliance.capture import Capture
from daystone.appliance.events import Observer
from daystone.appliance.playback import Performance, Playback
from daystone.appliance.responder import Job
from daystone.appliance.states import SIGNALS, Limits, State
from daystone.appliance.worker import Worker
from daystone.audio import Sound, chimes
from daystone.base.errors import DaystoneError, DiskFullError, HardwareError, explained
from daystone.hardware.button import Button, Movement
from daystone.hardware.light import Light
from daystone.reminders.ringer import Ringer
from daystone.vault.spool import TakeInfo

_SAVED_LIGHT_SECONDS = 0.4
_HEARTBEAT_SECONDS = 2.0


@dataclass(frozen=True)
class Parts:
    button: Button
    light: Light
    device: Device
    playback: Playback
    worker: Worker
    ringer: Ringer
    observer: Observer
    # Called every few seconds for as long as the loop and the worker are both alive.
    heartbeat: Callable[[], None]


class ButtonLoop:
    def __init__(self, parts: Parts, limits: Limits) -> None:
        self._parts = parts
        self._limits = limits
        self._happenings: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._capture: Capture | None = None
        self._reply: Performance | None = None
        self._is_ending = False
        # When the press that began this recording was made; None once it has been released.
        self._pressed_at: float | None = None
        self._saved_light_until = 0.0
        self.state, self._deadline = State.IDLE, 0.0

    def run(self) -> None:
        """Until `stop`, or until the button is gone and the last reply has been heard."""
        self._parts.button.watch(lambda movement: self._post(self._moved, movement, time.monotonic()))
        self._parts.observer.event("ready")
        while not self._is_ending or self.state is not State.IDLE:
            try:
                with explained():
                    self._next_happening()()
            except DaystoneError as error:
                self._fail(error)
            # While a long recording plays, the worker only waits for the speaker.
            is_working = self._parts.worker.is_alive() or self.state is State.SPEAKING
            if is_working and not self._parts.playback.is_stuck:
                self._parts.heartbeat()

    def stop(self) -> None:
        """Keep what is being said, and end without a reply. Safe in a signal handler."""
        self._post(self._end, True)

    def hush(self) -> None:
        self._post(self._hush)

    def _post(self, happening: Callable[..., None], *details: object) -> None:
        self._happenings.put(partial(happening, *details))

    def _next_happening(self) -> Callable[[], None]:
        self._show_light()
        now = time.monotonic()
        wait = min(self._deadline, now + _HEARTBEAT_SECONDS) - now
        if now < self._saved_light_until:
            wait = min(wait, _SAVED_LIGHT_SECONDS)
        try:
            return self._happenings.get(timeout=max(0, wait))
        except queue.Empty:
            return self._time_passed

    def _enter(self, state: State) -> None:
        self.state, self._deadline = state, time.monotonic() + self._limits.of(state)

    def _show_light(self) -> None:
        playback = self._parts.playback
        at_rest = "reminder" if self._parts.ringer.due else self._parts.worker.signal
        if playback.is_failing or playback.is_stuck:
            at_rest = "trouble"
        just_saved = time.monotonic() < self._saved_light_until and self._capture is None
        self._parts.light.show("saved" if just_saved else SIGNALS.get(self.state, at_rest))

    def _time_passed(self) -> None:
        if time.monotonic() < self._deadline:
            return
        parts = self._parts
        match self.state:
            case State.IDLE:
                self._enter(State.IDLE)
                if parts.ringer.must_chime():
                    parts.playback.chime(chimes.REMINDER)
            case State.INTERRUPTING:
                self._announce_listening()
            case State.LISTENING | State.AWAITING:
                parts.observer.trouble(HardwareError("The microphone stopped. Check that it is plugged in."))
                self._finish("microphone-trouble")
            case State.THINKING | State.SPEAKING:
                parts.observer.trouble(DaystoneError("The answer took too long. What was said is safe."))
                self._hush()
                parts.playback.chime(chimes.TROUBLE)

    def _moved(self, movement: Movement, at: float) -> None:
        if movement == "gone":
            self._end(silently=False)
        elif movement == "down":
            self._pressed(at)
        elif self._pressed_at is not None:
            is_hold, self._pressed_at = at - self._pressed_at >= self._limits.hold, None
            if is_hold and self.state in (State.LISTENING, State.INTERRUPTING):
                self._finish()
            elif self.state is State.INTERRUPTING:
                self._discard()
                self._rest()

    def _pressed(self, at: float) -> None:
        if self.state is State.LISTENING:
            self._finish()
        elif self.state is not State.INTERRUPTING and not self._is_ending:
            interrupts = self.state is State.SPEAKING or bool(self._reply and self._reply.is_speaking)
            self._silence()
            self._discard()
            self._listen(unprompted=False)
            self._pressed_at = at
            self._parts.ringer.answered()
            if interrupts:
                self._enter(State.INTERRUPTING)
            else:
                self._announce_listening()

    def _listen(self, unprompted: bool) -> None:
        device, worker = self._parts.device, self._parts.worker
        worker.owner_is_waiting.set()
        about = TakeInfo(device.clock.now(), unprompted=unprompted)
        wake = partial(self._post, self._take_in)
        self._capture = Capture(device.microphone, device.spool, about, wake, worker.listen_along())

    def _announce_listening(self, state: State = State.LISTENING) -> None:
        self._enter(state)
        self._parts.playback.chime(chimes.LISTENING)
        self._parts.observer.event("listening")

    def _take_in(self) -> None:
        if (capture := self._capture) is None:
            return
        capture.take_in()
        limits, quiet = self._limits, capture.activity.quiet_seconds
        if self.state is State.INTERRUPTING:
            self._time_passed()
            return
        self._enter(self.state)
        if self.state is State.AWAITING:
            has_begun = capture.has_words or capture.seconds >= limits.answer_begins
            if (has_begun and quiet >= limits.answer_pause) or capture.seconds >= limits.answer_ends:
                self._finish()
        elif capture.seconds >= limits.recording:
            self._finish("limit-reached")
        elif quiet >= limits.forgotten or self._is_only_answering_chime(capture):
            self._finish()

    def _is_only_answering_chime(self, capture: Capture) -> bool:
        """One tap and no words: whoever pressed is waiting to hear the reminder."""
        is_tap, has_waited = self._pressed_at is None, capture.seconds >= self._limits.chime_answered
        return bool(self._parts.ringer.due) and is_tap and has_waited and not capture.has_words

    def _finish(self, notice: str | None = None, silently: bool = False) -> None:
        assert self._capture
        parts, was_pressed = self._parts, self.state is not State.AWAITING
        parts.observer.stage("released")
        take = self._capture.finish()
        self._capture = self._pressed_at = None
        if was_pressed:
            parts.observer.event("saved")
            self._saved_light_until = time.monotonic() + _SAVED_LIGHT_SECONDS
        if silently:
            take.release()
            parts.playback.chime(chimes.SAVED)
            self._rest()
        else:
            self._answer(Job(self._new_reply(chimes.SAVED if was_pressed else None), take, notice))

    def _fail(self, error: DaystoneError) -> None:
        self._parts.observer.trouble(error)
        if self._capture:
            self._capture.abandon()
        self._capture = self._pressed_at = None
        notices = {DiskFullError: "disk-full", HardwareError: "microphone-trouble"}
        self._answer(Job(self._new_reply(chimes.TROUBLE), None, notices.get(type(error), "trouble")))

    def _new_reply(self, opening: Sound | None) -> Performance:
        self._silence()
        self._reply = Performance(opening, partial(self._post, self._reply_changed))
        return self._reply

    def _answer(self, job: Job) -> None:
        self._enter(State.THINKING)
        self._parts.worker.submit(job)
        self._parts.playback.perform(job.performance)

    def _reply_changed(self, reply: Performance) -> None:
        if reply is not self._reply:
            return
        if not reply.has_ended:
            self._enter(State.SPEAKING)
            return
        self._reply = None
        if reply.asks and not reply.is_stopped() and not self._is_ending:
            self._listen(unprompted=True)
            self._announce_listening(State.AWAITING)
        else:
            self._rest()

    def _rest(self) -> None:
        self._enter(State.IDLE)
        self._parts.worker.rest()
        self._parts.observer.event("idle")

    def _end(self, silently: bool) -> None:
        self._is_ending = True
        if self.state is State.LISTENING:
            self._finish(silently=silently)
        elif silently or self._capture:
            self._hush()

    def _hush(self) -> None:
        if self.state not in (State.IDLE, State.LISTENING):
            self._silence()
            self._discard()
            self._rest()

    def _silence(self) -> None:
        if self._reply:
            self._reply.stop()
            self._reply = None

    def _discard(self) -> None:
        capture, self._capture = self._capture, None
        if capture:
            capture.discard()
