"""What is lost or doubled when the appliance is killed, or loses its power, at random moments.

    python -m tests.benchmarks.cuts [--kills N] [--power-cuts N]

Power cuts need root. Their baseline is a file that is written and closed, but not synced, in each run:
it shows that the cut really drops unsynced writes.
"""

import argparse
import random
import tempfile
from collections import Counter
from pathlib import Path

from tests.appliance.cut_off import Diarist
from tests.appliance.power_cut import power_cuts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--power-cuts", type=int, default=30)
    arguments, chance = parser.parse_args(), random.Random(0)
    with tempfile.TemporaryDirectory() as scratch:
        diarist = Diarist(Path(scratch) / "killed")
        for _ in range(arguments.kills):
            diarist.talk_until_cut_off(chance.uniform(0, 1.2))
        print(f"{arguments.kills} kills, {len(diarist.saved)} entries saved; harm: {dict(diarist.harm())}")
        harm, dropped = Counter(), 0
        for diarist in power_cuts(
            Path(scratch), [chance.uniform(0, 1.2) for _ in range(arguments.power_cuts)]
        ):
            dropped += not diarist.unsynced_file_survived()
            harm |= diarist.harm()
        print(f"{arguments.power_cuts} power cuts, {len(diarist.saved)} entries saved; harm: {dict(harm)}")
        print(f"the unsynced file was lost in {dropped} of them")


if __name__ == "__main__":
    main()
