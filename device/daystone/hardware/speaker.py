"""The speaker."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Protocol

import numpy as np

from daystone.audio import Sound, silence
from daystone.hardware.sound_devices import SoundSystem

# Also the longest that speech goes on after it is told to stop.
_BLOCK_SECONDS = 0.04


class Speaker(Protocol):
    def play(self, sounds: Iterable[Sound], stopped: Callable[[], bool]) -> None:
        """Return when everything has been heard, or soon after `stopped` says so."""


class PortAudioSpeaker:
    def __init__(self, system: SoundSystem, lead_in_seconds: float = 0.0) -> None:
        self._system = system
        self._lead_in_seconds = lead_in_seconds

    def play(self, sounds: Iterable[Sound], stopped: Callable[[], bool]) -> None:
        # One stream for a whole reply: some speakers swallow the start of each new one.
        stream, device = self._system.start("output", latency=0.1)
        block = round(device.rate * _BLOCK_SECONDS)
        try:
            with self._system.explained("output"):
                # Silence at the end pushes the last word through a sound server's own buffer.
                for sound in chain([silence(self._lead_in_seconds)], sounds, [silence(stream.latency)]):
                    frames = np.repeat(sound.at_rate(device.rate).samples[:, None], device.channels, axis=1)
                    for start in range(0, len(frames), block):
                        if stopped():
                            return
                        stream.write(frames[start : start + block])
                stream.stop()
        finally:
            self._system.end(stream)
