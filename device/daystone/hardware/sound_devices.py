"""Finding a microphone or speaker through PortAudio."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from daystone.errors import HardwareError

Direction: TypeAlias = Literal["input", "output"]

_THING = {"input": "microphone", "output": "speaker"}
_RATES = (48_000, 44_100, 16_000)


@dataclass(frozen=True)
class Device:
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


def device_names(direction: Direction) -> list[str]:
    return [device["name"] for device in portaudio().query_devices() if device[f"max_{direction}_channels"]]


def find_device(name: str, direction: Direction) -> Device:
    """The named or default device, with a rate and channel count that it accepts."""
    library = portaudio()
    check = library.check_input_settings if direction == "input" else library.check_output_settings
    with explained(direction, name):
        found = library.query_devices(name or None, direction)
    for rate in (*_RATES, round(found["default_samplerate"])):
        for channels in (1, 2, found[f"max_{direction}_channels"]):
            try:
                check(found["index"], channels=channels, dtype="float32", samplerate=rate)
            except library.PortAudioError:
                continue
            return Device(found["index"], found["name"], rate, channels)
    raise HardwareError(f"The {_THING[direction]} {found['name']} is busy or unplugged.")


@contextmanager
def explained(direction: Direction, name: str) -> Iterator[None]:
    try:
        yield
    except (portaudio().PortAudioError, ValueError):
        thing = _THING[direction]
        if name:
            raise HardwareError(
                f"No single working {thing} is called “{name}”. Plug it in, or correct `sound.{thing}` "
                "in the settings; `daystone doctor` lists the names."
            ) from None
        raise HardwareError(f"No working {thing} was found. Plug one in.") from None
