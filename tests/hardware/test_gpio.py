from itertools import groupby

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockSPIDevice

from daystone.base.errors import HardwareError
from daystone.hardware.board import PROFILES
from daystone.hardware.button import GpioButton
from daystone.hardware.light import PATTERNS, Pixels, light_of
from tests.appliance.conftest import eventually


@pytest.fixture
def pins(monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    yield Device.pin_factory
    Device.pin_factory.close()


@pytest.mark.parametrize("profile", PROFILES.values(), ids=PROFILES)
def test_each_profiles_button_and_light_open_together(pins, profile):
    button, light, moves = GpioButton(profile.button_pin), light_of(profile), []
    button.watch(moves.append)
    pins.pin(profile.button_pin).drive_low()
    pins.pin(profile.button_pin).drive_high()
    light.close()
    button.close()
    assert moves == ["down", "up"]


def test_a_pin_that_is_taken_is_explained(pins):
    taken = GpioButton(17)
    with pytest.raises(HardwareError, match="GPIO 17"):
        GpioButton(17)
    taken.close()


def test_a_plain_led_can_tell_every_pattern_from_every_other():
    lit = [pattern for signal, pattern in PATTERNS.items() if signal != "off"]
    assert len({pattern.rhythm for pattern in lit}) == len({pattern.colour for pattern in lit}) == len(lit)


def test_an_led_is_steady_blinks_and_goes_out(pins):
    light, pin = light_of(PROFILES["usb"]), pins.pin(27)
    light.show("listening")
    eventually(lambda: pin.state)
    light.show("saved")
    eventually(lambda: len(list(groupby(state for _, state in pin.states))) > 5)
    light.show("off")
    eventually(lambda: not pin.state)
    light.close()


def test_pixels_get_a_start_frame_and_then_blue_green_red(pins):
    with MockSPIDevice(clock_pin=11, mosi_pin=10, miso_pin=9, select_pin=7) as chip:
        pixels = Pixels(3, power_pin=12)
        pixels.shine((1, 2, 3))
        bits = "".join(str(int(bit)) for bit in chip.rx_buf)
    assert [int(bits[at : at + 8], 2) for at in range(0, 128, 8)] == [0] * 4 + [0xE8, 3, 2, 1] * 3
    assert not pins.pin(12).state
    pixels.close()
