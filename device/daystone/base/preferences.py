"""Volume and speed, which are set by voice and must hold while the diary is locked."""

from pathlib import Path
from typing import Literal, TypeAlias

from daystone.base.files import JsonFile

Knob: TypeAlias = Literal["volume", "speed"]

# The lowest volume can still be heard, so that it can be turned up again by ear.
LEVELS = range(1, 11)
_USUAL: dict[Knob, int] = {"volume": 8, "speed": 5}
_DECIBELS_A_LEVEL = 3
_PACE_A_LEVEL = 1.08


class Preferences:
    def __init__(self, file: Path) -> None:
        self._file = JsonFile(file, dict[str, int])

    def level(self, knob: Knob) -> int:
        level = self._file.read().get(knob, 0)
        return level if level in LEVELS else _USUAL[knob]

    def set(self, knob: Knob, level: int | None) -> int:
        """The nearest level that there is, or with None the usual one."""
        level = _USUAL[knob] if level is None else min(max(level, LEVELS[0]), LEVELS[-1])
        self._file.write(self._file.read() | {knob: level})
        return level

    def gain(self) -> float:
        return float(10 ** ((self.level("volume") - LEVELS[-1]) * _DECIBELS_A_LEVEL / 20))

    def pace(self) -> float:
        return _PACE_A_LEVEL ** (self.level("speed") - _USUAL["speed"])
