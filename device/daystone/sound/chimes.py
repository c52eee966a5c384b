"""The short sounds that answer a press."""

import numpy as np

from daystone.sound import Sound, join

_RATE = 48_000
_NOTE_SECONDS = 0.08
_LOUDNESS = 0.2


def listening() -> Sound:
    return _notes(660, 880)


def saved() -> Sound:
    return _notes(880, 660)


def trouble() -> Sound:
    return _notes(330, 262, 330, 262)


def _notes(*frequencies: float) -> Sound:
    times = np.arange(round(_NOTE_SECONDS * _RATE)) / _RATE
    swell = _LOUDNESS * np.hanning(len(times))
    waves = (swell * np.sin(2 * np.pi * frequency * times) for frequency in frequencies)
    return join((Sound(wave.astype(np.float32), _RATE) for wave in waves), _RATE)
