"""Sound out of files and recordings, a block at a time."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

import av
import numpy as np
from av.container import InputContainer

from daystone.audio import SPEECH_RATE, Sound
from daystone.base.errors import BadInputError, DamagedError

LONGEST_FILE_HOURS = 6
_MOST_BAD_PACKETS = 10
# Playlists are left out: they would make the decoder open other files and addresses.
_FORMATS = "wav,w64,flac,mp3,mov,ogg,aac,aiff,caf,amr,matroska,asf"


def read_sound_file(path: Path, rate: int) -> Iterator[Sound]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise BadInputError(f"Cannot read {path}: {error.strerror}.") from None
    with file:
        if not file.peek(1):
            raise BadInputError(f"{path} is empty.")
        yield from read_sound(file, str(path), rate)


def read_sound(file: IO[bytes], name: str, rate: int) -> Iterator[Sound]:
    too_long = BadInputError(f"{name} is longer than {LONGEST_FILE_HOURS} hours. Split it into parts.")
    seconds = 0.0
    try:
        for sound in _decode(file, rate, too_long):
            seconds += sound.seconds
            if seconds > LONGEST_FILE_HOURS * 3600:
                raise too_long
            yield sound
    except (av.FFmpegError, ValueError):
        raise _unreadable(name, seconds) from None
    except OSError as error:
        raise BadInputError(f"Cannot read {name}: {error.strerror}.") from None
    if not seconds:
        raise BadInputError(f"{name} holds no sound.")


def creation_time(file: IO[bytes], name: str) -> str:
    """As its recorder wrote it, or empty."""
    try:
        with _opened(file) as source:
            return source.metadata.get("creation_time", "")
    except (av.FFmpegError, ValueError, OSError):
        raise _unreadable(name, 0) from None


def read_recording(opus: bytes, rate: int = SPEECH_RATE) -> Iterator[Sound]:
    if not opus:
        return
    try:
        yield from _decode(io.BytesIO(opus), rate)
    except av.EOFError:
        return  # Cut off before its first sound.
    except av.FFmpegError:
        raise DamagedError("A sealed recording is damaged and cannot be played.") from None


class _Nameless(io.BufferedReader):
    """Hides the file's name, so that its content decides the format and a wrong suffix does no harm."""

    name = "sound"


def _unreadable(name: str, seconds: float) -> BadInputError:
    cause = f"is damaged after {seconds:.0f} seconds" if seconds else "is damaged, or is not audio"
    return BadInputError(f"{name} {cause}. Daystone reads WAV, FLAC, MP3, M4A and Ogg.")


def _opened(file: IO[bytes]) -> InputContainer:
    nameless = _Nameless(cast(io.RawIOBase, file))
    return av.open(nameless, "r", container_options={"format_whitelist": _FORMATS}, metadata_errors="ignore")


def _decode(file: IO[bytes], rate: int, too_long: Exception | None = None) -> Iterator[Sound]:
    with _opened(file) as source:
        if too_long and (source.duration or 0) / av.time_base > LONGEST_FILE_HOURS * 3600:
            raise too_long
        if not source.streams.audio:
            return
        resampler = av.AudioResampler("flt", "mono", rate, frame_size=rate)
        for frame in _frames(source):
            yield from _as_sounds(resampler.resample(frame))
        yield from _as_sounds(resampler.resample(None))


def _frames(source: InputContainer) -> Iterator[av.AudioFrame]:
    """Players pass over a stray bad packet, so files with one are common. More than a few is damage."""
    bad_packets = 0
    for packet in source.demux(source.streams.audio[0]):
        try:
            yield from packet.decode()
        except av.InvalidDataError:
            bad_packets += 1
            if bad_packets > _MOST_BAD_PACKETS:
                raise


def _as_sounds(frames: list[av.AudioFrame]) -> Iterator[Sound]:
    for frame in frames:
        samples = np.nan_to_num(frame.to_ndarray()[0]).clip(-1, 1).astype(np.float32)
        yield Sound(samples, frame.sample_rate)
