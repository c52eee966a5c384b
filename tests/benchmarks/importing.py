"""Time and memory of an import as it grows, and what it makes of real exports and diaries.

    python -m tests.benchmarks.importing [DATA_FOLDER]

DATA_FOLDER holds imports/expected.json, a list of {"path", "entries", "first_date", "last_date"}, and
diaries/NAME/entries.jsonl. The embedder is left out: it takes the same time for every entry.
"""

import argparse
import csv
import json
import random
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from daystone.text.language import languages
from tests.conftest import Terminal
from tests.exchange.importing import read

SIZES = (3_000, 30_000)
QUESTIONS = {
    "en": "What did I do on {0.day} {0:%B} {0.year}?",
    "zh": "{0.year}年{0.month}月{0.day}日我做了什么？",
}
# In a process of its own that has the key already, since the passphrase's 256 MB would hide the rest.
MEASURED = """import re, sys
from daystone.cli import main, opening
from daystone.vault.keys import RootKey
opening.unlock = lambda _: RootKey.from_recovery_key(sys.argv[1])
main.daystone(["import", sys.argv[2]], standalone_mode=False)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])"""


def write(folder, kind, count):
    sentences = [entry.text for language in languages().values() for entry in language.sample.entries]
    times = [datetime(1996, 1, 1, 8) + timedelta(hours=8 * number) for number in range(count)]
    entries = [(time, " ".join(random.choices(sentences, k=3))) for time in times]
    path = folder / kind
    if kind == "notes":
        path.mkdir()
        for when, text in entries:
            (path / f"{when:%F %H%M}.md").write_text(f"---\ntags: [a]\n---\n- **{text}**\n")
    elif kind == "sheet.csv":
        with path.open("w") as file:
            csv.writer(file).writerows([("date", "text"), *entries])
    elif kind == "day-one.json":
        path.write_text(
            json.dumps({"entries": [{"creationDate": f"{t:%FT%T}Z", "text": s} for t, s in entries]})
        )
    elif kind == "flomo.html":
        memo = '<div class="memo"><div class="time">{}</div><div class="content"><p>{}</p></div></div>\n'
        path.write_text("".join(memo.format(*entry) for entry in entries))
    else:
        path.write_text("".join(f"{when.day} {when:%B %Y}\n{text}\n\n" for when, text in entries))
    return path


def measure(kind, count):
    with tempfile.TemporaryDirectory() as folder:
        terminal, path = Terminal(Path(folder)), write(Path(folder), kind, count)
        key = terminal.json("init")[0]["recovery_key"]
        terminal.program[1:] = ["-c", MEASURED]
        started = time.perf_counter()
        shown = terminal.run(key, path).stdout
        assert f"Added {count:,}" in shown
        return time.perf_counter() - started, int(shown.split()[-1]) / 977


def check_samples(folder):
    for expected in json.loads((folder / "expected.json").read_text()):
        found = read(folder / expected["path"], UTC)
        days = [str(said.day) for said, _ in found.entries]
        is_right = (len(days) + found.blank, min(days), max(days)) == tuple(
            expected[name] for name in ("entries", "first_date", "last_date")
        )
        print(f"{'right' if is_right else 'WRONG'}  {len(days)} and {found.blank} empty  {expected['path']}")


def check_diary(path):
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        terminal = Terminal(Path(folder))
        terminal.run("init")
        terminal.run("import", path)
        listed = terminal.json("list")
        is_whole = sorted(it["text"] for it in listed) == sorted(it["text"] for it in lines)
        asked = random.sample(listed, 100)
        questions = [QUESTIONS[it["language"]].format(datetime.fromisoformat(it["day"])) for it in asked]
        stdin = "\n".join(json.dumps({"text": text, "fresh": True}) for text in questions)
        turns = terminal.json("talk", "--jsonl", stdin=stdin)
    right = sum(
        turn["found"] and turn["sources"][0]["id"] == it["id"] for turn, it in zip(turns, asked, strict=True)
    )
    print(f"{path.parent.name}: {len(listed):,} entries, whole: {is_whole}; {right} of 100 days answered")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", metavar="DATA_FOLDER")
    data = parser.parse_args().data
    random.seed(0)
    if data:
        check_samples(data / "imports")
        for path in sorted(data.glob("diaries/*/entries.jsonl")):
            check_diary(path)
    print("| | 3,000 entries | 30,000 entries | Time grows | Memory grows |\n" + "| --- " * 5 + "|")
    for kind in ("day-one.json", "sheet.csv", "headings.txt", "notes", "flomo.html"):
        few, many = (measure(kind, size) for size in SIZES)
        cells = [f"{seconds:.0f} s, {memory:.0f} MB" for seconds, memory in (few, many)]
        print(
            f"| {kind} | {' | '.join(cells)} | {many[0] / few[0]:.1f} | {many[1] / few[1]:.1f} |", flush=True
        )


if __name__ == "__main__":
    main()
