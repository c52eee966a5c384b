"""Memory over many turns, and processor use at rest, with both recognisers and no language model.

    python -m tests.benchmarks.endurance [--turns N]

Turns go through the real loop, with the microphone and speaker replaced so that they need not take real time.
"""

import argparse
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from daystone.app.device import Device
from daystone.appliance.service import Service
from daystone.audio import Sound, join, silence
from daystone.base.settings import Places, write_first_settings
from daystone.text.language import languages
from daystone.vault.keys import RootKey
from tests.conftest import PASSPHRASE
from tests.fakes import FakeButton, FakeLight, FakeMicrophone

RESTING_SECONDS = 60


def megabytes(field):
    line = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith(field))
    return int(line.split()[1]) * 1024 / 1e6


class Events(queue.Queue):
    event = queue.Queue.put

    def until(self, *wanted):
        while (event := self.get(timeout=300)) not in wanted:
            pass
        return event

    def stage(self, stage):
        pass

    answered = stage

    def trouble(self, error):
        print(error)


class Mute:
    def play(self, sounds, stopped):
        sum(sound.seconds for sound in sounds)


def one_turn(button, microphone, events, speech):
    button.tap()
    events.until("listening")
    samples = join([speech, silence(0.3)], 48_000).samples
    for start in range(0, len(samples), 4800):
        microphone.deliver(Sound(samples[start : start + 4800], 48_000))
    button.tap()
    if events.until("idle", "listening") == "listening":
        microphone.hear(6, speech=False)
        events.until("idle")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=500)
    turns = parser.parse_args().turns
    stock = "from faster_whisper import WhisperModel as W; import sys, numpy as n, resource as r;"
    stock += "m = [W(p, compute_type='int8') for p in sys.argv[1:]];"
    stock += "[list(w.transcribe(n.zeros(80000, 'f'))[0]) for w in m]; print(r.getrusage(0).ru_maxrss // 977)"
    with tempfile.TemporaryDirectory() as home:
        write_first_settings(Path(home), "en", "pi")
        device, root = Device(Places(Path(home), Places.from_environment().models)), RootKey.generate()
        paths = [device.models.require(role) for role in ("quick-recogniser", "careful-recogniser")]
        baseline = int(subprocess.check_output([sys.executable, "-c", stock, *paths]))
        print(f"stock faster-whisper with both models, and nothing else: {baseline} MB")
        device.vault.create(root, PASSPHRASE)
        device.engines.language_models.clear()
        device.microphone, device.speaker, button, events = FakeMicrophone(), Mute(), FakeButton(), Events()
        english, mandarin = languages()["en"].sample, languages()["zh"].sample
        lines = [
            ("en", text) for text in (*english.lines, *(entry.text for entry in english.entries[:3]))
        ] + [("zh", mandarin.lines[1])]
        spoken = [device.engines.voice(code).speak(text) for code, text in lines]
        (service := Service(device, events, has_button=True)).start(root)
        with service.running_with(button, FakeLight()) as loop:
            threading.Thread(target=loop.run, daemon=True).start()
            events.until("ready")
            for number in range(1, turns + 1):
                one_turn(button, device.microphone, events, spoken[number % len(spoken)])
                if number % (turns // 10) == 0:
                    time.sleep(10)  # Long enough for the careful recogniser to be at work.
                    print(
                        f"turn {number}: {megabytes('VmRSS'):.0f} MB, peak {megabytes('VmHWM'):.0f} MB",
                        flush=True,
                    )
            device.engines.careful = lambda: None
            time.sleep(20)
            before = sum(os.times()[:2])
            time.sleep(RESTING_SECONDS)
            print(f"at rest: {(sum(os.times()[:2]) - before) / RESTING_SECONDS:.2%} of one core")
            loop.stop()


if __name__ == "__main__":
    main()
