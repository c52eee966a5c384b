"""The thread that owns the speaker, so that neither the button nor the models ever wait for it."""

import queue
import threading
from collections.abc import Callable, Iterator

from daystone.appliance.events import Observer
from daystone.errors import HardwareError
from daystone.hardware.speaker import Speaker
from daystone.sound import Sound

# How far synthesis, and the language model behind it, may run ahead of what is heard.
_SOUNDS_AHEAD = 16
_POLL_SECONDS = 0.02


class Performance:
    """Sounds on their way to the speaker, which may still be in the making."""

    def __init__(self, on_end: Callable[["Performance"], None] = lambda _: None) -> None:
        self.on_end = on_end
        self.has_started = False
        self._sounds: queue.Queue[Sound | None] = queue.Queue(_SOUNDS_AHEAD)
        self._stopped = threading.Event()

    def add(self, sound: Sound | None) -> None:
        """None ends it."""
        while not self.is_stopped():
            try:
                self._sounds.put(sound, timeout=_POLL_SECONDS)
                return
            except queue.Full:
                continue

    def stop(self) -> None:
        self._stopped.set()

    def is_stopped(self) -> bool:
        return self._stopped.is_set()

    def sounds(self) -> Iterator[Sound]:
        while not self.is_stopped():
            try:
                sound = self._sounds.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if sound is None:
                return
            yield sound


class Playback:
    def __init__(self, speaker: Speaker, observer: Observer) -> None:
        self._speaker = speaker
        self._observer = observer
        self._waiting: queue.SimpleQueue[tuple[Performance, bool] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="playback", daemon=True)
        self._thread.start()

    def chime(self, sound: Sound) -> None:
        performance = Performance()
        performance.add(sound)
        performance.add(None)
        self._waiting.put((performance, False))

    def speak(self, performance: Performance) -> None:
        self._waiting.put((performance, True))

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join(timeout=5)

    def _run(self) -> None:
        while waiting := self._waiting.get():
            performance, is_speech = waiting
            try:
                sounds = performance.sounds()
                # The speaker is opened only once there is something to say.
                if first := next(sounds, None):
                    self._speaker.play(
                        self._announced(performance, is_speech, first, sounds), performance.is_stopped
                    )
            except HardwareError as error:
                performance.stop()
                if is_speech:
                    self._observer.trouble(error)
            finally:
                performance.on_end(performance)

    def _announced(
        self, performance: Performance, is_speech: bool, first: Sound, rest: Iterator[Sound]
    ) -> Iterator[Sound]:
        performance.has_started = True
        if is_speech:
            self._observer.event("speaking")
        yield first
        yield from rest
