import os
import queue
import struct

from daystone.hardware import input_button
from daystone.hardware.input_button import InputButton

CTRL, V = 29, 47


def key(code, value):
    """As the kernel sends it: a scan code, the key, and the end of the report."""
    return b"".join(struct.pack("llHHi", 0, 0, *event) for event in [(4, 4, 7), (1, code, value), (0, 0, 0)])


def test_a_chord_is_one_press_and_unplugging_lets_go(tmp_path, monkeypatch):
    monkeypatch.setattr(input_button, "_LOOK_SECONDS", 0.01)
    button, moves, device = (
        InputButton([f"{tmp_path}/*-event-kbd"]),
        queue.Queue(),
        tmp_path / "usb-event-kbd",
    )
    button.watch(moves.put)
    try:
        for events in (key(CTRL, 1) + key(V, 1) + key(V, 2) + key(V, 0) + key(CTRL, 0), key(V, 1)):
            os.mkfifo(device)
            with device.open("wb", 0) as kernel:
                kernel.write(events)
                assert moves.get(timeout=10) == "down"
                device.unlink()
            assert moves.get(timeout=10) == "up"
    finally:
        button.close()
    assert moves.empty()
