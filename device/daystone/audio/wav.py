"""A spoken reply as a WAV file."""

import wave
from collections.abc import Iterable
from pathlib import Path
from typing import IO

import numpy as np

from daystone.audio import Sound

WAV_RATE = 22_050


def write_wav(path: Path, sounds: Iterable[Sound]) -> None:
    path.touch(mode=0o600)
    with path.open("wb") as file:
        write_wav_to(file, sounds)


def write_wav_to(file: IO[bytes], sounds: Iterable[Sound]) -> None:
    with wave.open(file, "wb") as wav:
        wav.setnchannels(1)
        wav.setsampwidth(2)
        wav.setframerate(WAV_RATE)
        for sound in sounds:
            samples = sound.at_rate(WAV_RATE).samples.clip(-1, 1)
            wav.writeframes((samples * np.iinfo(np.int16).max).astype("<i2").tobytes())
