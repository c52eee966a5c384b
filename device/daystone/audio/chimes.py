"""The short sounds that say what Daystone is doing."""

import numpy as np

from daystone.audio import Sound, join, silence

_RATE = 48_000
_NOTE_SECONDS = 0.06


def _notes(*frequencies: float, loudness: float = 0.4, seconds: float = _NOTE_SECONDS) -> Sound:
    times = np.arange(round(seconds * _RATE)) / _RATE
    swell = loudness * np.hanning(len(times))
    waves = (swell * np.sin(2 * np.pi * frequency * times) for frequency in frequencies)
    return join((Sound(wave.astype(np.float32), _RATE) for wave in waves), _RATE)


LISTENING = _notes(660, 880)
SAVED = _notes(880, 660)
THINKING = _notes(523, loudness=0.12)
LOCKED = _notes(523, 392, 392)
WAITING = _notes(659, 784, 1047)
TROUBLE = _notes(330, 262, 330, 262)
# Long enough to be noticed from the next room.
REMINDER = join([_notes(784, 988, 1175, 1568, seconds=0.22), silence(0.3, _RATE)] * 2, _RATE)
