"""The microphone, which is open only while Daystone listens."""

import threading
import time
from collections.abc import Callable
from typing import Any, Protocol

from daystone.audio import Samples, Sound
from daystone.hardware.sound_devices import SoundSystem

_BLOCK_FRAMES = 1024
# Enough slack that a busy moment drops no sound.
_BUFFER_SECONDS = 0.2
_LAST_BLOCK_SECONDS = 0.3


class Microphone(Protocol):
    def open(self, deliver: Callable[[Sound], None]) -> None:
        """Deliver blocks of sound from another thread. `deliver` must return at once."""

    def close(self) -> None:
        """What was heard up to now is delivered before this returns, and nothing after."""


def listen_for(microphone: Microphone, seconds: float) -> list[Sound]:
    heard: list[Sound] = []
    microphone.open(heard.append)
    time.sleep(seconds)
    microphone.close()
    return heard


class PortAudioMicrophone:
    def __init__(self, system: SoundSystem) -> None:
        self._system = system
        self._stream: Any = None
        self._delivered = threading.Event()

    def open(self, deliver: Callable[[Sound], None]) -> None:
        def on_block(channels: Samples, *_: object) -> None:
            deliver(Sound(channels.mean(axis=1), self._system.device("input").rate))
            self._delivered.set()

        self._stream, _ = self._system.start(
            "input", blocksize=_BLOCK_FRAMES, latency=_BUFFER_SECONDS, callback=on_block
        )

    def close(self) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            # The last syllable may still be in the device's buffer.
            self._delivered.clear()
            if not self._delivered.wait(_LAST_BLOCK_SECONDS):
                self._system.mark_stale()
            self._system.end(stream)
