"""The thread that owns the speaker, so that neither the button nor the models ever wait for it."""

import queue
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future

from daystone.appliance.events import Observer
from daystone.audio import Sound, chimes
from daystone.base.errors import DaystoneError, explained
from daystone.hardware.speaker import Speaker

# How far synthesis, and the language model behind it, may run ahead of what is heard.
_SOUNDS_AHEAD = 16
_POLL_SECONDS = 0.02
_THINKING_SECONDS = 1.5
_STUCK_SECONDS = 60


class Performance:
    """Sounds on their way to the speaker, which may still be in the making."""

    def __init__(
        self, opening: Sound | None = None, on_change: Callable[["Performance"], None] = lambda _: None
    ) -> None:
        # Called at each spoken sound, and at the end.
        self.on_change = on_change
        self.is_speaking = False
        self.has_ended = False
        # Set by whoever makes the sounds: the last of them is a question for the owner.
        self.asks = False
        # Once any of its speech has been heard: with True if all of it was.
        self.heard: Future[bool] = Future()
        self._sounds: queue.Queue[tuple[Sound, bool] | None] = queue.Queue(_SOUNDS_AHEAD)
        self._stopped = threading.Event()
        if opening:
            self.chime(opening)

    def say(self, sound: Sound) -> None:
        self._put((sound, True))

    def chime(self, sound: Sound) -> None:
        self._put((sound, False))

    def end(self) -> None:
        self._put(None)

    def stop(self) -> None:
        self._stopped.set()

    def is_stopped(self) -> bool:
        return self._stopped.is_set()

    def sounds(self) -> Iterator[tuple[Sound, bool]]:
        """Each with whether it is speech. A soft tick fills a long wait."""
        waiting_since = time.monotonic()
        while not self.is_stopped():
            try:
                coming = self._sounds.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                if time.monotonic() - waiting_since < _THINKING_SECONDS:
                    continue
                coming = chimes.THINKING, False
            if coming is None:
                return
            yield coming
            waiting_since = time.monotonic()

    def _put(self, item: tuple[Sound, bool] | None) -> None:
        while not self.is_stopped():
            try:
                self._sounds.put(item, timeout=_POLL_SECONDS)
                return
            except queue.Full:
                continue


class Playback:
    def __init__(self, speaker: Speaker, gain: Callable[[], float], observer: Observer) -> None:
        self._speaker = speaker
        self._gain = gain
        self._observer = observer
        self._waiting: queue.SimpleQueue[Performance | None] = queue.SimpleQueue()
        self.is_failing = False
        self._busy_since: float | None = None
        self._thread = threading.Thread(target=self._run, name="playback", daemon=True)
        self._thread.start()

    def chime(self, sound: Sound) -> None:
        performance = Performance(sound)
        performance.end()
        self.perform(performance)

    def perform(self, performance: Performance) -> None:
        self._waiting.put(performance)

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join(timeout=5)

    @property
    def is_stuck(self) -> bool:
        """The speaker has not come back from a sound, which only a restart will mend."""
        return self._busy_since is not None and time.monotonic() - self._busy_since > _STUCK_SECONDS

    def _run(self) -> None:
        while performance := self._waiting.get():
            self._play(performance)
            del performance  # It may hold what was said, and the next may be long in coming.

    def _play(self, performance: Performance) -> None:
        self._busy_since = time.monotonic()
        try:
            with explained():
                if not performance.is_stopped():
                    self._speaker.play(self._at_volume(performance), performance.is_stopped)
                    self.is_failing = False
            if performance.is_speaking:
                performance.heard.set_result(not performance.is_stopped())
        except DaystoneError as error:
            performance.stop()
            if not self.is_failing:
                self._observer.trouble(error)
            self.is_failing = True
        self._busy_since, performance.has_ended = None, True
        performance.on_change(performance)

    def _at_volume(self, performance: Performance) -> Iterator[Sound]:
        for sound, is_speech in performance.sounds():
            self._busy_since = time.monotonic()
            adjusted = Sound(sound.samples * self._gain(), sound.rate)
            if is_speech:
                if not performance.is_speaking:
                    performance.is_speaking = True
                    self._observer.event("speaking")
                performance.on_change(performance)
            yield adjusted
