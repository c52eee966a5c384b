"""The light. Each pattern has its own rhythm, so that a plain LED tells them apart as a coloured one does."""

import threading
from dataclasses import dataclass
from itertools import cycle
from typing import Literal, Protocol, TypeAlias

from daystone.hardware.board import Wiring
from daystone.hardware.gpio import gpio

Colour: TypeAlias = tuple[int, int, int]
Signal: TypeAlias = Literal[
    "off", "listening", "saved", "thinking", "locked", "waiting", "trouble", "offer", "reminder"
]

DARK = (0, 0, 0)


@dataclass(frozen=True)
class LightPattern:
    colour: Colour
    # Seconds lit, seconds dark, and so on; empty for a steady light.
    rhythm: tuple[float, ...] = ()


PATTERNS: dict[Signal, LightPattern] = {
    "off": LightPattern(DARK),
    "listening": LightPattern((255, 255, 255)),
    "saved": LightPattern((0, 255, 0), (0.06, 0.06)),
    "thinking": LightPattern((0, 80, 255), (0.4, 0.4)),
    "locked": LightPattern((160, 0, 255), (0.1, 3.9)),
    "waiting": LightPattern((255, 160, 0), (0.1, 0.2, 0.1, 3.6)),
    "trouble": LightPattern((255, 0, 0), (0.1, 0.15, 0.1, 0.15, 0.1, 1.4)),
    "offer": LightPattern((0, 200, 160), (1.5, 2.5)),
    "reminder": LightPattern((255, 220, 0), (0.8, 0.2)),
}


class Light(Protocol):
    def show(self, signal: Signal) -> None: ...

    def close(self) -> None: ...


class Lamp(Protocol):
    def shine(self, colour: Colour) -> None: ...

    def close(self) -> None: ...


class NoLight:
    def show(self, signal: Signal) -> None:
        """There is nothing to show it on."""

    def close(self) -> None:
        """Nor anything to close."""


class Led:
    def __init__(self, pin: int) -> None:
        with gpio(f"the light on GPIO {pin}") as gpiozero:
            self._led = gpiozero.LED(pin)

    def shine(self, colour: Colour) -> None:
        self._led.value = colour != DARK

    def close(self) -> None:
        self._led.close()


class Pixels:
    """APA102 pixels: four zero bytes, brightness, blue, green and red for each, and more clock pulses."""

    _BRIGHTNESS = 0b1110_0000 | 8

    def __init__(self, count: int, power_pin: int | None) -> None:
        self._count = count
        with gpio("the lights on SPI") as gpiozero:
            self._power = (
                None if power_pin is None else gpiozero.LED(power_pin, active_high=False, initial_value=True)
            )
            self._spi = gpiozero.Device.pin_factory.spi(port=0, device=1)

    def shine(self, colour: Colour) -> None:
        self._spi.transfer([0] * 4 + [self._BRIGHTNESS, *reversed(colour)] * self._count + [0] * 4)

    def close(self) -> None:
        self._spi.close()
        if self._power:
            self._power.close()


class BlinkingLight:
    def __init__(self, lamp: Lamp) -> None:
        self._lamp = lamp
        self._signal: Signal | None = "off"
        self._changed = threading.Event()
        self._thread = threading.Thread(target=self._blink, name="light", daemon=True)
        self._thread.start()

    def show(self, signal: Signal) -> None:
        if signal != self._signal:
            self._signal = signal
            self._changed.set()

    def close(self) -> None:
        self._signal = None
        self._changed.set()
        self._thread.join()
        self._lamp.shine(DARK)
        self._lamp.close()

    def _blink(self) -> None:
        while signal := self._signal:
            pattern = PATTERNS[signal]
            for colour, seconds in zip(cycle((pattern.colour, DARK)), cycle(pattern.rhythm or [None])):
                self._lamp.shine(colour)
                if self._changed.wait(seconds):
                    self._changed.clear()
                    break


def light_of(profile: Wiring) -> Light:
    if profile.light_pin is not None:
        return BlinkingLight(Led(profile.light_pin))
    return BlinkingLight(Pixels(profile.pixels, profile.pixel_power_pin))
