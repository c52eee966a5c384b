"""The microphone, which is open only while Daystone listens."""

from collections.abc import Callable
from typing import Any, Protocol

from daystone.hardware.sound_devices import explained, find_device, portaudio
from daystone.sound import Samples, Sound

_BLOCK_SECONDS = 0.05


class Microphone(Protocol):
    def open(self, deliver: Callable[[Sound], None]) -> None:
        """Deliver blocks of sound from another thread. `deliver` must return at once."""

    def close(self) -> None:
        """Nothing is delivered after this returns."""


class PortAudioMicrophone:
    def __init__(self, name: str) -> None:
        self._name = name
        self._stream: Any = None

    def open(self, deliver: Callable[[Sound], None]) -> None:
        device = find_device(self._name, "input")

        def on_block(channels: Samples, *_: object) -> None:
            deliver(Sound(channels.mean(axis=1), device.rate))

        with explained("input", self._name):
            self._stream = portaudio().InputStream(
                device=device.index,
                samplerate=device.rate,
                channels=device.channels,
                dtype="float32",
                blocksize=round(device.rate * _BLOCK_SECONDS),
                latency="high",
                callback=on_block,
            )
            self._stream.start()

    def close(self) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.stop()
            stream.close()
