"""The short sounds that say what Daystone is doing."""

import numpy as np

from daystone.sound import Sound, join

_RATE = 48_000
_NOTE_SECONDS = 0.06


def listening() -> Sound:
    return _notes(660, 880)


def saved() -> Sound:
    return _notes(880, 660)


def thinking() -> Sound:
    return _notes(523, loudness=0.12)


def locked() -> Sound:
    return _notes(523, 392, 392)


def waiting() -> Sound:
    return _notes(659, 784, 1047)


def trouble() -> Sound:
    return _notes(330, 262, 330, 262)


def _notes(*frequencies: float, loudness: float = 0.4) -> Sound:
    times = np.arange(round(_NOTE_SECONDS * _RATE)) / _RATE
    swell = loudness * np.hanning(len(times))
    waves = (swell * np.sin(2 * np.pi * frequency * times) for frequency in frequencies)
    return join((Sound(wave.astype(np.float32), _RATE) for wave in waves), _RATE)
