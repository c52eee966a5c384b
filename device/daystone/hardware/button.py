"""The one button: a switch on a GPIO pin, or the Enter key."""

import os
import threading
from collections.abc import Callable
from typing import Literal, Protocol, TypeAlias

from daystone.hardware.gpio import gpio

# "gone" says that no press can follow.
Movement: TypeAlias = Literal["down", "up", "gone"]

# lgpio drops any press that is shorter than this.
_BOUNCE_SECONDS = 0.02


class Button(Protocol):
    def watch(self, report: Callable[[Movement], None]) -> None:
        """Report each movement, from another thread, and no longer to whoever watched before."""

    def close(self) -> None: ...


class GpioButton:
    def __init__(self, pin: int) -> None:
        with gpio(f"the button on GPIO {pin}") as gpiozero:
            self._switch = gpiozero.Button(pin, bounce_time=_BOUNCE_SECONDS)

    @property
    def is_down(self) -> bool:
        return bool(self._switch.is_pressed)

    def watch(self, report: Callable[[Movement], None]) -> None:
        self._switch.when_pressed = lambda: report("down")
        self._switch.when_released = lambda: report("up")

    def close(self) -> None:
        self._switch.close()


class KeyboardButton:
    """Each line that arrives on a file descriptor is a tap."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._report: Callable[[Movement], None] | None = None
        self._is_gone = False

    def watch(self, report: Callable[[Movement], None]) -> None:
        is_reading, self._report = self._report is not None, report
        if not is_reading:
            threading.Thread(target=self._read, name="keyboard", daemon=True).start()
        elif self._is_gone:
            report("gone")

    def close(self) -> None:
        """The descriptor belongs to the caller."""

    def _read(self) -> None:
        assert self._report
        try:
            # Unbuffered: a thread that waits inside sys.stdin would abort the interpreter as it exits.
            while typed := os.read(self._descriptor, 1024):
                for _ in range(typed.count(b"\n")):
                    self._report("down")
                    self._report("up")
        finally:
            self._is_gone = True
            self._report("gone")
