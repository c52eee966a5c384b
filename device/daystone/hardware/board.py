"""Which machine this is, and how the boards that Daystone knows are wired. Pins have their BCM numbers."""

from dataclasses import dataclass
from pathlib import Path

_MODEL = Path("/proc/device-tree/model")


@dataclass(frozen=True)
class Wiring:
    button_pin: int
    # Part of the sound card's name. Without such a card, the system's default is used.
    sound_card: str
    # A plain LED, or else so many APA102 pixels on SPI 0.1.
    light_pin: int | None = None
    pixels: int = 0
    pixel_power_pin: int | None = None


PROFILES = {
    "usb": Wiring(button_pin=17, sound_card="usb", light_pin=27),
    "respeaker-2mic": Wiring(button_pin=17, sound_card="seeed", pixels=3, pixel_power_pin=12),
    "aiy-voice-hat": Wiring(button_pin=23, sound_card="googlevoicehat", light_pin=25),
}


def is_raspberry_pi() -> bool:
    return _MODEL.exists() and b"Raspberry Pi" in _MODEL.read_bytes()
