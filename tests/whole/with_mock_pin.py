"""`daystone` on gpiozero's mock pins. Each line of standard input, "down" or "up", moves the switch."""

import os
import threading

from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from daystone.cli.main import main

PIN = 17


def move_switch():
    while line := os.read(0, 100):
        for word in line.split():
            pin = Device.pin_factory.pin(PIN)
            pin.drive_low() if word == b"down" else pin.drive_high()


if __name__ == "__main__":
    Device.pin_factory = MockFactory()
    threading.Thread(target=move_switch, daemon=True).start()
    main()
