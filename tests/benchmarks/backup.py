"""Time, requests and memory of a first backup, a daily one and a restore, at one year and at ten.

    python -m tests.benchmarks.backup [--seconds-a-day N]

The target is WsgiDAV on loopback. The baseline is one `tar | age` of the diary's folder, to a local file.
"""

import argparse
import os
import random
import subprocess
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from daystone.text.language import languages
from tests.backup import servers
from tests.backup.device import Device
from tests.conftest import Terminal

ENTRIES_A_DAY, OPUS_BYTES_A_SECOND = 3, 4000
# The passphrase's 256 MB would hide everything else, so the key is given as the appliance gives it.
BACK_UP = ("-m", "daystone.app.backup_process")


class Meter:
    def __init__(self):
        self.requests = self.uploaded = 0

    def around(self, app):
        def counted(request, respond):
            self.requests += 1
            self.uploaded += int(request.get("CONTENT_LENGTH") or 0)
            return app(request, respond)

        return counted

    def measure(self, terminal, arguments, stdin=""):
        self.requests = self.uploaded = 0
        peak = "import re, runpy, sys, atexit; sys.argv = sys.argv[2:];"
        peak += "status = open('/proc/self/status');"
        peak += "atexit.register(lambda: print(re.search(r'VmHWM:\\s*(\\d+)', status.read())[1]));"
        peak += "runpy.run_module(sys.argv[0], run_name='__main__')"
        started = time.perf_counter()
        command = [terminal.program[0], "-c", peak, *map(str, arguments)]
        shown = subprocess.check_output(command, input=stdin, text=True, env=terminal.environment)
        return time.perf_counter() - started, self.requests, self.uploaded / 1e6, int(shown.split()[-1]) / 977


def write_day(device, day, seconds):
    sentences = [entry.text for entry in languages()["en"].sample.entries]
    for hour in range(ENTRIES_A_DAY):
        text = " ".join(random.choices(sentences, k=4))
        device.wrote(text, f"{day}T{12 + hour}:00", audio=seconds * OPUS_BYTES_A_SECOND // ENTRIES_A_DAY)


def measure(years, seconds_a_day, folder):
    terminal, meter, today = Terminal(folder), Meter(), date(2026, 12, 31)
    device = Device(terminal.home)
    with device.diary.transaction():
        for ago in range(365 * years, 0, -1):
            write_day(device, today - timedelta(days=ago), seconds_a_day)
    started = time.perf_counter()
    copy = f"tar -c diary | age -r {device.root.public.recipient} -o whole.age && sync whole.age"
    subprocess.run(copy, shell=True, cwd=folder, check=True)
    baseline, whole = time.perf_counter() - started, (folder / "whole.age").stat().st_size / 1e6
    (folder / "whole.age").unlink()
    print(f"| {years} | `tar` and `age` of the folder | {baseline:.1f} s | 1 | | {whole:,.0f} MB | |")

    def row(name, arguments, stdin=""):
        seconds, requests, sent, memory = meter.measure(terminal, arguments, stdin)
        figures = (
            f"{seconds:.1f} s | {seconds / baseline:.2f} | {requests} | {sent:,.2f} MB | {memory:.0f} MB"
        )
        print(f"| {years} | {name} | {figures} |", flush=True)

    (folder / "files").mkdir()
    with servers.webdav(folder, folder / "files", secure=False, around=meter.around) as access:
        device.add_target(access)
        order = f'{{"address": "{access.address}", "recovery_key": "{device.root.recovery_key}"}}'
        row("First backup", BACK_UP, order)
        device.wrote("One more, on the last day of a month.", str(today), audio=60 * OPUS_BYTES_A_SECOND)
        row("A new entry of one minute", BACK_UP, order)
        row("No change", BACK_UP, order)
        (folder / "key").write_text(device.root.recovery_key)
        (folder / "password").write_text(access.password)
        terminal.environment |= {
            "DAYSTONE_HOME": str(folder / "new"),
            "DAYSTONE_PASSPHRASE_FILE": str(folder / "key"),
        }
        sign_in = ("--user", access.user, "--password-file", folder / "password")
        row("Restore, without vectors", ("-m", "daystone", "restore", access.address, *sign_in))
    assert len(terminal.json("list")) == len(device.texts())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds-a-day", type=int, default=120)
    seconds = parser.parse_args().seconds_a_day
    random.seed(0)
    os.umask(0o077)
    print("| Years | | Time | Of the baseline | Requests | Sent | Peak memory |\n" + "| --- " * 7 + "|")
    for years in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            measure(years, seconds, Path(folder))


if __name__ == "__main__":
    main()
