"""How long each page takes to make with ten years of entries, beside one year.

    python -m tests.benchmarks.pages

Three entries a day. The embedder is a stand-in with vectors of the real size.
"""

import random
import tempfile
import time
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from statistics import median

from daystone.appliance.worker import Worker
from daystone.diary.entry import Utterance
from daystone.text.language import languages
from tests.web.site import Service, Visitor

PAGES = (
    *("/", "/diary", "/calendar", "/on-this-day", "/recap/week", "/recap/year", "/search", "/box"),
    *("/life", "/life/people", "/life/memories", "/life/portraits", "/reminders"),
)


def fill(service, years):
    sentences = [entry.text for entry in languages()["en"].sample.entries]
    with service.opened() as session, session.diary.transaction():
        now = session.clock.now()
        for number in range(years * 365 * 3, 0, -1):
            moment = replace(now, time=now.time - timedelta(hours=8 * number))
            entry = session.diary.entries.add(
                Utterance(" ".join(random.choices(sentences, k=3)), "en", moment)
            )
    with service.opened() as session:
        assert list(session.chores.catch_up(now, lambda: False)) == []
    visitor = Visitor(service)
    visitor.sign_in()
    visitor.post("/search", {"query": "lighthouse"})
    return visitor, {path: path for path in PAGES} | {"/entry/ID": f"/entry/{entry.id}"}


def milliseconds(visitor, path):
    started = time.perf_counter()
    assert visitor.get(path).status_code == 200
    return (time.perf_counter() - started) * 1000


def main():
    random.seed(0)
    with (
        tempfile.TemporaryDirectory() as folder,
        Service(Path(folder) / "1", worker=Worker) as one,
        Service(Path(folder) / "10", worker=Worker) as ten,
    ):
        both = fill(one, 1), fill(ten, 10)
        print("| Page | One year | Ten years | Ratio |\n" + "| --- " * 4 + "|")
        for name in both[0][1]:
            pairs = [[milliseconds(visitor, paths[name]) for visitor, paths in both] for _ in range(21)]
            few, many = map(median, zip(*pairs, strict=True))
            print(f"| `{name}` | {few:.0f} ms | {many:.0f} ms | {many / few:.1f} |")


if __name__ == "__main__":
    main()
