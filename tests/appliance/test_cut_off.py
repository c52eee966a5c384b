import os
import random
from contextlib import closing

import pytest

from tests.appliance.cut_off import Diarist
from tests.appliance.power_cut import power_cuts

pytestmark = pytest.mark.real


def moments(count):
    chance = random.Random(count)
    return [chance.uniform(0.3, 1.5) for _ in range(count)]


def test_kills_at_random_moments_lose_and_double_nothing(real_disk):
    diarist = Diarist(real_disk / "diary")
    for seconds in moments(8):
        diarist.talk_until_cut_off(seconds)
    assert diarist.harm() == {}
    assert diarist.saved


@pytest.mark.skipif(os.geteuid() != 0 and not os.environ.get("CI"), reason="mounting a disk image needs root")
def test_nor_do_power_cuts_that_drop_unsynced_writes(real_disk):
    with closing(power_cuts(real_disk, moments(4))) as cuts:
        for diarist in cuts:
            assert not diarist.unsynced_file_survived()
            assert diarist.harm() == {}
    assert diarist.saved
