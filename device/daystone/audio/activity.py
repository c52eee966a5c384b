"""Whether anything stands out from a room's own noise. It needs no model, so it works while locked."""

from collections import deque

import numpy as np

from daystone.audio import Sound

_RECENT_BLOCKS = 150
_ABOVE_NOISE = 3.0
_FAINTEST = 0.0005


class Activity:
    def __init__(self) -> None:
        self.quiet_seconds = 0.0
        self._levels: deque[float] = deque(maxlen=_RECENT_BLOCKS)

    def hear(self, sound: Sound) -> None:
        level = float(sound.samples.std()) if len(sound.samples) else 0.0
        self._levels.append(level)
        # Even unbroken speech dips to the room's level between words.
        if level > max(_FAINTEST, _ABOVE_NOISE * float(np.percentile(self._levels, 10))):
            self.quiet_seconds = 0.0
        else:
            self.quiet_seconds += sound.seconds
