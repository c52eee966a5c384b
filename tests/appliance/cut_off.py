"""Cutting the appliance off at random moments, and counting what survives.

Run as a program, this is the appliance: the real loop and vault, with someone who never stops making entries.
The clock moves on one second for each entry, so that an entry's time is its number.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from queue import Queue

from daystone.app.device import Device
from daystone.app.session import Session
from daystone.appliance.service import Service
from daystone.audio import join
from daystone.audio.decoding import read_recording
from daystone.base.cancellation import never
from daystone.base.moment import Moment
from daystone.base.settings import Places
from daystone.diary.entry import Scope
from daystone.vault.keys import RootKey
from tests.fakes import FakeButton, FakeClock, FakeEngines, FakeLight, FakeMicrophone, FakeSpeaker, at, tone

SECONDS = 4


class CountingClock(FakeClock):
    number = 0

    def now(self):
        return Moment(at().time + timedelta(seconds=self.number), at().zone)


def number_of(entry):
    return round((entry.moment.time - at().time).total_seconds())


def fake_device(home):
    device = Device(Places(home, home / "no-models"))
    device.engines, device.microphone, device.speaker = FakeEngines(), FakeMicrophone(), FakeSpeaker()
    device.clock = CountingClock()
    return device


class Diarist:
    """Starts the appliance again and again, and notes what it acknowledged."""

    def __init__(self, home):
        self.home, self.root = home, RootKey.generate()
        self.saved, self.seconds_spoken, self.next_number = set(), {}, 0
        fake_device(home).vault.create(self.root, "a passphrase to cut off")

    def talk_until_cut_off(self, seconds, at_the_cut=lambda: None):
        command = [sys.executable, "-m", __name__, self.home, str(self.next_number)]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]
        ) as process:
            print(self.root.recovery_key, file=process.stdin, flush=True)
            assert process.stdout.readline() == "ready\n"
            self._unsynced = self.home.with_name(f"unsynced-{process.pid}")
            self._unsynced.write_text("written, but not synced")
            time.sleep(seconds)
            process.send_signal(signal.SIGSTOP)
            os.waitpid(process.pid, os.WUNTRACED)
            at_the_cut()
            process.kill()
            for what, number, value in map(str.split, process.stdout):
                self.next_number = int(number) + 1
                self.saved |= {int(number)} if what == "saved" else set()
                self.seconds_spoken[int(number)] = float(value)

    def unsynced_file_survived(self):
        return self._unsynced.exists() and bool(self._unsynced.read_text().strip("\0"))

    def harm(self):
        """Counts of each kind of harm, once the diary has caught up."""
        with closing(Session(fake_device(self.home), self.root)) as session:
            failures = list(session.chores.catch_up(session.clock.now(), never))
            session.vault.database.check()
            entries = list(session.diary.entries.oldest_first(Scope.on_screen()))
            kept = {
                number_of(it): join(read_recording(session.diary.recordings.read(it.id))).seconds
                for it in entries
            }
        return +Counter(
            failures=len(failures),
            doubled=len(entries) - len(kept),
            acknowledged_but_lost=sum(kept.get(number, 0) < SECONDS - 0.05 for number in self.saved),
            over_two_seconds_lost=sum(
                kept.get(number, 0) < seconds - 2 for number, seconds in self.seconds_spoken.items()
            ),
        )


class Observer(Queue):
    def event(self, event):
        self.put(event)
        if event == "saved":
            os.write(1, f"saved {self.number} {SECONDS}\n".encode())

    def until(self, event):
        while self.get() != event:
            pass

    def stage(self, stage):
        pass

    answered = trouble = stage


def main(home, first_number):
    device, button, observer = fake_device(Path(home)), FakeButton(), Observer()
    (service := Service(device, observer, has_button=True)).start(RootKey.from_recovery_key(input()))
    with service.running_with(button, FakeLight()) as loop:
        threading.Thread(target=loop.run, daemon=True).start()
        observer.until("ready")
        os.write(1, b"ready\n")
        for observer.number in range(int(first_number), 3_000):
            device.clock.number = observer.number
            os.write(1, f"pressing {observer.number} 0\n".encode())
            button.tap()
            observer.until("listening")
            for half_seconds in range(1, 2 * SECONDS + 1):
                os.write(1, f"speaking {observer.number} {half_seconds / 2 - 0.5}\n".encode())
                device.microphone.deliver(tone(0.5))
                # Faster than real time, but never ahead of the loop, which real speech could not be.
                while loop._capture.seconds < half_seconds / 2 - 0.01:
                    time.sleep(0.001)
            button.tap()
            observer.until("idle")


if __name__ == "__main__":
    main(*sys.argv[1:])
