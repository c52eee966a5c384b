from itertools import count

import pytest

from tests.backup.device import Device


@pytest.fixture
def disk(tmp_path):
    return tmp_path / "disk"


@pytest.fixture
def device(tmp_path, disk):
    return Device(tmp_path / "home").add_target(disk)


@pytest.fixture
def blank(tmp_path):
    """Gives the home of another device each time it is called."""
    numbers = count()
    return lambda: tmp_path / f"blank-{next(numbers)}"


@pytest.fixture
def backed_up(device):
    device.wrote("January.", "2026-01-05", audio=300)
    device.wrote("February.", "2026-02-05", audio=300)
    device.run()
    return device
