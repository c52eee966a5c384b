"""A USB button or pedal, which Linux sees as a keyboard. It may be plugged in at any time."""

import fcntl
import glob
import os
import select
import struct
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

from daystone.hardware.button import Movement

# struct input_event: the time, then the type, the code and the value.
_EVENT = struct.Struct("llHHi")
_KEY, _RELEASED, _PRESSED = 1, 0, 1
# EVIOCGRAB, so that its presses are not also typed at the machine's console.
_GRAB = 0x40044590
_LOOK_SECONDS = 2.0


class InputButton:
    """Any key is the button. One that sends several at once, such as Ctrl and V, is still one press."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._patterns = patterns
        self._report: Callable[[Movement], None] | None = None
        self._closed = threading.Event()

    def present(self) -> list[str]:
        return sorted(path for pattern in self._patterns for path in glob.glob(pattern))  # noqa: PTH207

    def watch(self, report: Callable[[Movement], None]) -> None:
        is_reading, self._report = self._report is not None, report
        if not is_reading:
            threading.Thread(target=self._run, name="button", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        while not self._closed.is_set():
            for path in self.present()[:1]:
                with suppress(OSError), open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb", 0) as device:  # noqa: PTH123
                    with suppress(OSError):
                        fcntl.ioctl(device, _GRAB, 1)
                    self._read(device.fileno())
            self._closed.wait(_LOOK_SECONDS)

    def _read(self, descriptor: int) -> None:
        assert self._report
        held: set[int] = set()
        try:
            while not self._closed.is_set():
                if not select.select([descriptor], [], [], _LOOK_SECONDS)[0]:
                    continue
                if not (events := os.read(descriptor, _EVENT.size * 64)):
                    return
                for *_, kind, code, value in _EVENT.iter_unpack(events):
                    was_down = bool(held)
                    if (kind, value) == (_KEY, _PRESSED):
                        held.add(code)
                    elif (kind, value) == (_KEY, _RELEASED):
                        held.discard(code)
                    if bool(held) != was_down:
                        self._report("down" if held else "up")
        finally:
            if held:
                self._report("up")
