"""The processor time of every command that can run unattended, on a small diary and a large one.

    python -m tests.benchmarks.commands [--against CHECKOUT] [--only WORD...]

The baselines are Python starting and doing nothing, the stretching of a passphrase, which every command that
opens the diary pays for, and another checkout if one is named. Each run has a fresh copy of the diary.
"""

import argparse
import json
import os
import random
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

from daystone.base.settings import Places

PROJECT = Path(__file__).parents[2]
PASSPHRASE = "a throwaway diary for one benchmark"
DEEDS = (
    "Went hiking with Anna by the lake.",
    "Baked bread, and burnt the first loaf.",
    "A long day at work, with a good lunch.",
    "Called Mum about the garden.",
    "今天和小王去爬山了。",
    "晚上包了饺子，很开心。",
    "下雨，在家看了一本书。",
    "陪妈妈去医院体检。",
)
STRETCH = (
    "from cryptography.hazmat.primitives.kdf.argon2 import Argon2id;"
    "Argon2id(salt=bytes(16), length=32, iterations={passes}, lanes={lanes}, memory_cost={memory_kib})"
    ".derive(b'x')"
)
# Left out: run, serve, unlock and lock, which need the service; models fetch; and demo and bench, whose time
# is that of the models.
COMMANDS = """
--help
init --models demo
passphrase suggest
passphrase change --new-passphrase-file passphrase
models list
status
doctor
add "Planted tomatoes."
add 今天种了西红柿。
list
search hiking
talk "What did I do yesterday?"
talk "When did I go hiking?"
talk 我什么时候去爬山了
recap "last month"
people
day-page
reminders
facts
choices
correct {id} "Planted beans."
audience {id} family
trash add {id}
trash list
trash empty --yes
clean-up "before 2020"
turns list
words add Oona
words list
guest link family
guest list
key-stick revoke
mcp
catch-up
import one.jsonl
export out.jsonl
backup list
backup run
backup verify
restore disk
repair
""".strip().splitlines()
NEED_NO_DIARY = ("init", "restore")


class Workplace:
    """A diary, its backup and the files that commands name, in one folder that can be put back as it was."""

    def __init__(self, scratch, entries):
        self.folder, self._as_it_was = scratch / "work", scratch / "as it was"
        self.folder.mkdir()
        (self.folder / "disk").mkdir()
        (self.folder / "passphrase").write_text(PASSPHRASE)
        (self.folder / "asound.conf").write_text("pcm.absent { type hw card 99 }")
        write_entries(self.folder / "one.jsonl", 1, seed=1)
        write_entries(self.folder / "all.jsonl", entries, seed=2)
        for command in (
            "init --models demo",
            "import all.jsonl",
            "catch-up",
            "backup add disk",
            "backup run",
        ):
            self._run(daystone(command))
        self.id = json.loads(self._run(daystone("list --json")).stdout.splitlines()[-1])["id"]
        self.stretching = json.loads((self.folder / "diary/key.json").read_text())["argon2id"]
        self.folder.rename(self._as_it_was)

    def seconds(self, arguments, checkout=PROJECT, has_diary=True):
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(self._as_it_was, self.folder)
        if not has_diary:
            shutil.rmtree(self.folder / "diary")
        before = children_seconds()
        self._run(arguments, checkout)
        return children_seconds() - before

    def _run(self, arguments, checkout=PROJECT):
        environment = os.environ | {
            "PYTHONPATH": str(checkout / "device"),
            "ALSA_CONFIG_PATH": str(self.folder / "asound.conf"),  # doctor is to make no sound
            "DAYSTONE_HOME": str(self.folder / "diary"),
            "DAYSTONE_MODELS": str(Places.from_environment().models),
            "DAYSTONE_PASSPHRASE_FILE": str(self.folder / "passphrase"),
        }
        done = subprocess.run(
            [sys.executable, *arguments], input=b"", capture_output=True, env=environment, cwd=self.folder
        )
        # doctor reports a machine with no microphone.
        assert done.returncode == 0 or "doctor" in arguments, (arguments, done.stderr.decode())
        return done


def write_entries(path, count, seed):
    """One a day, up to yesterday."""
    chance = random.Random(seed)
    days = (date.today() - timedelta(days=back) for back in range(count, 0, -1))
    entries = ({"time": f"{day}T20:0{seed}", "text": " ".join(chance.sample(DEEDS, 2))} for day in days)
    path.write_text("".join(json.dumps(entry) + "\n" for entry in entries))


def daystone(command):
    return ["-m", "daystone", *shlex.split(command)]


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(place, commands, checkouts, rounds):
    for name, code in (
        ("(Python alone)", "pass"),
        ("(stretching alone)", STRETCH.format(**place.stretching)),
    ):
        print(f"{name:52}{min(place.seconds(['-c', code]) for _ in range(rounds)):7.2f}")
    for command in commands:
        arguments, has_diary = daystone(command.format(id=place.id)), not command.startswith(NEED_NO_DIARY)
        runs = [[place.seconds(arguments, each, has_diary) for each in checkouts] for _ in range(rounds)]
        print(
            f"{command:52}" + "".join(f"{min(times):7.2f}" for times in zip(*runs, strict=True)), flush=True
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--against", type=Path, help="another checkout, which runs on this one's libraries")
    parser.add_argument("--entries", type=int, nargs="+", default=[20, 3650])
    parser.add_argument("--only", nargs="+", default=[""], help="the commands that hold one of these words")
    parser.add_argument("--rounds", type=int, default=3, help="the least time of these is shown")
    options = parser.parse_args()
    checkouts = [PROJECT, *([options.against.resolve()] if options.against else [])]
    for checkout in checkouts:
        subprocess.run([sys.executable, "-m", "compileall", "-q", checkout / "device"], check=True)
    commands = [command for command in COMMANDS if any(word in command for word in options.only)]
    for entries in options.entries:
        with tempfile.TemporaryDirectory() as scratch:
            print(f"\n{entries:,} entries; seconds in", " and in ".join(map(str, checkouts)))
            measure(Workplace(Path(scratch), entries), commands, checkouts, options.rounds)


if __name__ == "__main__":
    main()
