"""Microphones and speakers through PortAudio, which lists devices only when it starts."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from daystone.base.errors import HardwareError

Direction: TypeAlias = Literal["input", "output"]

_THING = {"input": "microphone", "output": "speaker"}
_RATES = (48_000, 44_100, 16_000)


@dataclass(frozen=True)
class SoundDevice:
    index: int
    name: str
    rate: int
    channels: int


def portaudio() -> Any:
    """Imported late, because a NAS may have no PortAudio and needs none."""
    try:
        import sounddevice
    except OSError:
        raise HardwareError("PortAudio is not installed. Run: sudo apt-get install libportaudio2") from None
    return sounddevice


class SoundSystem:
    """`names` are the owner's choices, which must exist. `card` is the board's, used if it is there."""

    def __init__(self, names: dict[Direction, str], card: str = "") -> None:
        self._names = names
        self._card = card
        self._found: dict[Direction, SoundDevice] = {}
        self._has_been_there: set[Direction] = set()
        self._open_streams = 0
        self._is_stale = False
        self._lock = threading.Lock()

    def choose(self, names: dict[Direction, str]) -> None:
        if names != self._names:
            self._names = names
            self.mark_stale()

    def names(self, direction: Direction) -> list[str]:
        return [device["name"] for device in _devices(direction)]

    def device(self, direction: Direction) -> SoundDevice:
        """With a rate and a channel count that it accepts."""
        if direction not in self._found:
            with self.explained(direction):
                self._found[direction] = self._usable(self._choose(direction), direction)
        return self._found[direction]

    def trouble(self, direction: Direction) -> HardwareError | None:
        try:
            self.device(direction)
        except HardwareError as error:
            return error
        return None

    def start(self, direction: Direction, **options: object) -> tuple[Any, SoundDevice]:
        """A running stream. When that fails the devices are listed again, in case one was plugged in."""
        with self._lock:
            if not self._is_stale:
                try:
                    return self._start(direction, options)
                except HardwareError:
                    if self._open_streams:
                        raise
            self._list_again()
            return self._start(direction, options)

    def end(self, stream: Any) -> None:
        with self._lock:
            stream.close()
            self._open_streams -= 1

    def mark_stale(self) -> None:
        """A stream has failed, so the list of devices may be out of date."""
        self._is_stale = True

    @contextmanager
    def explained(self, direction: Direction) -> Iterator[None]:
        try:
            yield
        except (portaudio().PortAudioError, ValueError):
            self.mark_stale()
            thing, name = _THING[direction], self._names[direction]
            if name:
                raise HardwareError(
                    f"No working {thing} is called “{name}”. Plug it in, or correct `sound.{thing}` in the "
                    "settings; `daystone doctor` lists the names."
                ) from None
            raise HardwareError(f"No working {thing} was found. Plug one in.") from None

    def _start(self, direction: Direction, options: dict[str, object]) -> tuple[Any, SoundDevice]:
        device = self.device(direction)
        kind = portaudio().InputStream if direction == "input" else portaudio().OutputStream
        with self.explained(direction):
            stream = kind(
                device=device.index,
                samplerate=device.rate,
                channels=device.channels,
                dtype="float32",
                **options,
            )
            try:
                stream.start()
            except BaseException:
                stream.close()
                raise
        self._open_streams += 1
        return stream, device

    def _list_again(self) -> None:
        if not self._open_streams:
            self._found.clear()
            self._is_stale = False
            portaudio()._terminate()
            portaudio()._initialize()

    def _choose(self, direction: Direction) -> dict[str, Any]:
        name = self._names[direction].casefold()
        wanted = name or self._card
        named = [device for device in _devices(direction) if wanted and wanted in device["name"].casefold()]
        if name and not named:
            raise ValueError(name)
        if named:
            self._has_been_there.add(direction)
        elif direction in self._has_been_there:
            self.mark_stale()  # The default stands in only until the card is back.
        named.sort(key=lambda device: device["name"].casefold() != name)
        chosen: dict[str, Any] = named[0] if named else portaudio().query_devices(None, direction)
        return chosen

    def _usable(self, found: dict[str, Any], direction: Direction) -> SoundDevice:
        library = portaudio()
        check = library.check_input_settings if direction == "input" else library.check_output_settings
        for rate in (*_RATES, round(found["default_samplerate"])):
            for channels in (1, 2, found[f"max_{direction}_channels"]):
                try:
                    check(found["index"], channels=channels, dtype="float32", samplerate=rate)
                except library.PortAudioError:
                    continue
                return SoundDevice(found["index"], found["name"], rate, channels)
        raise ValueError(found["name"])


def _devices(direction: Direction) -> list[dict[str, Any]]:
    return [device for device in portaudio().query_devices() if device[f"max_{direction}_channels"]]
