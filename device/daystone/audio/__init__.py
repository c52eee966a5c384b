"""Sound in memory."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import soxr
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.float32]

SPEECH_RATE = 16_000


@dataclass(frozen=True, eq=False)
class Sound:
    """One channel of samples between -1 and 1."""

    samples: Samples
    rate: int = SPEECH_RATE

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    @property
    def peak(self) -> float:
        return float(np.abs(self.samples).max(initial=0))

    def at_rate(self, rate: int) -> "Sound":
        if rate == self.rate:
            return self
        return Sound(soxr.resample(self.samples, self.rate, rate), rate)


def silence(seconds: float, rate: int = SPEECH_RATE) -> Sound:
    return Sound(np.zeros(round(seconds * rate), dtype=np.float32), rate)


def join(sounds: Iterable[Sound], rate: int = SPEECH_RATE) -> Sound:
    parts = [silence(0), *(sound.at_rate(rate) for sound in sounds)]
    return Sound(np.concatenate([part.samples for part in parts]), rate)
