"""Ogg Opus, written a little at a time so that whatever was written before a power cut still plays."""

import io

import av
import numpy as np

from daystone.audio import Sound

RECORDING_RATE = 48_000
_BITS_PER_SECOND = 32_000
_PAGE_MICROSECONDS = 250_000


class _Tap(io.RawIOBase):
    def __init__(self) -> None:
        self.written = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, content: bytes) -> int:  # type: ignore[override]
        self.written += content
        return len(content)


class OpusEncoder:
    """Joined in order, the bytes that `encode` and `finish` return are one Ogg Opus file."""

    def __init__(self) -> None:
        self._tap = _Tap()
        options = {"page_duration": str(_PAGE_MICROSECONDS), "flush_packets": "1"}
        self._container = av.open(self._tap, "w", format="ogg", container_options=options)
        self._stream = self._container.add_stream("libopus", rate=RECORDING_RATE, layout="mono")
        self._stream.bit_rate = _BITS_PER_SECOND
        self._resampler = av.AudioResampler("flt", "mono", RECORDING_RATE)

    def encode(self, sound: Sound) -> bytes:
        """Every sound of one recording has the same rate."""
        if len(sound.samples):
            frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(sound.samples)[None], "flt", "mono")
            frame.sample_rate = sound.rate
            self._pass_on(frame)
        return self._drain()

    def finish(self) -> bytes:
        self._pass_on(None)
        self._container.mux(self._stream.encode(None))
        self._container.close()
        return self._drain()

    def _pass_on(self, frame: av.AudioFrame | None) -> None:
        for resampled in self._resampler.resample(frame):
            self._container.mux(self._stream.encode(resampled))

    def _drain(self) -> bytes:
        written, self._tap.written = self._tap.written, bytearray()
        return bytes(written)
