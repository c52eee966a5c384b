"""From the release of the button to the first spoken sample, through the real loop, beside two baselines.

    python -m tests.benchmarks.latency [--rounds N]

The background work is the careful recogniser on long recordings, so it needs the `pi` set's Whisper small.
"""

import argparse
import json
import time
from statistics import median

import numpy as np

from daystone.audio import join
from daystone.doctor.bench import Conventional
from daystone.vault.spool import TakeInfo
from tests.benchmarks.rig import QUESTIONS, rig, to_last_word, turn
from tests.whole.appliance import RunningAppliance

PAUSES = (0.0, 0.4)
UNTIL_CHORES_ARE_RUNNING = 6


def stages(records):
    return "  ".join(f"{stage} {median(each[stage] for each in records):.2f}" for stage in records[0])


def timings(box, count):
    return [json.loads(line)["seconds"] for line in box.log.read_text().splitlines() if "seconds" in line][
        -count:
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4)
    rounds = parser.parse_args().rounds
    with rig("demo") as (terminal, server, session):
        careful = session.device.models_of("pi").require("careful-recogniser")
        (terminal.home / "settings.toml").write_text(
            f'[models]\nset = "demo"\ncareful-recogniser = "{careful}"\n'
        )
        spoken = [to_last_word(session.engines.voice("en").speak(text)) for text in QUESTIONS * rounds]
        conventional = Conventional(session)
        baseline = [conventional.turn(speech) for speech in spoken[:11]][1:]
        session.engines.forget()
        whole, stock = (
            median(sum(each.values()) for each in baseline),
            median(each["stock recogniser"] for each in baseline),
        )
        print(f"conventional: {whole:.2f} s ({stages(baseline)})")
        with RunningAppliance(terminal, server, "keyboard", "--timings") as box:
            box.expect("ready")
            time.sleep(3)
            idle = {}
            for pause in PAUSES:
                idle[pause] = median(turn(box, server, speech, pause) for speech in spoken)
                ratios = f"{whole / idle[pause]:.1f} times quicker, {idle[pause] / stock:.2f} of stock"
                print(f"released {pause} s after the last word: {idle[pause]:.2f} s, {ratios}")
                print(f"    {stages(timings(box, len(spoken)))}")
            for _ in range(3):
                session.vault.spool.seal(
                    [join(spoken * 3)], TakeInfo(session.clock.now(), dictated=True)
                ).release()
            for pause in PAUSES:
                busy = []
                for index, speech in enumerate(spoken):
                    time.sleep(UNTIL_CHORES_ARE_RUNNING + index % 5 * 0.4)
                    busy.append(turn(box, server, speech, pause))
                assert session.vault.spool.waiting(), "the background work ran out"
                slow = np.percentile(busy, 95)
                print(f"busy, {pause} s: 95th percentile {slow:.2f} s, {slow / idle[pause]:.2f} of idle")


if __name__ == "__main__":
    main()
