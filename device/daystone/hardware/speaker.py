"""The speaker."""

from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Protocol

import numpy as np

from daystone.hardware.sound_devices import explained, find_device, portaudio
from daystone.sound import Sound, silence

# Also the longest that speech goes on after it is told to stop.
_BLOCK_SECONDS = 0.05


class Speaker(Protocol):
    def play(self, sounds: Iterable[Sound], stopped: Callable[[], bool]) -> None:
        """Return when everything has been heard, or soon after `stopped` says so."""


class PortAudioSpeaker:
    def __init__(self, name: str, lead_in_seconds: float = 0.0) -> None:
        self._name = name
        self._lead_in_seconds = lead_in_seconds

    def play(self, sounds: Iterable[Sound], stopped: Callable[[], bool]) -> None:
        device = find_device(self._name, "output")
        block = round(device.rate * _BLOCK_SECONDS)
        with explained("output", self._name):
            # One stream for a whole reply: some speakers swallow the start of each new one.
            stream = portaudio().OutputStream(
                device=device.index, samplerate=device.rate, channels=device.channels, dtype="float32"
            )

        def write(sound: Sound) -> bool:
            frames = np.repeat(sound.at_rate(device.rate).samples[:, None], device.channels, axis=1)
            for start in range(0, len(frames), block):
                if stopped():
                    return False
                stream.write(frames[start : start + block])
            return True

        with closing(stream), explained("output", self._name):
            stream.start()
            # Silence at the end pushes the last word through a sound server's own buffer.
            if (
                write(silence(self._lead_in_seconds))
                and all(map(write, sounds))
                and write(silence(stream.latency))
            ):
                stream.stop()
