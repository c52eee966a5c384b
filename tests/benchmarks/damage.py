"""Damage each page of a diary in turn, repair it, and count the entries that are saved.

python -m tests.benchmarks.damage [--entries 60] [--every 1]
python -m tests.benchmarks.damage --time 11000
"""

import argparse
import random
import shutil
import tempfile
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from unittest.mock import patch

from daystone.base.errors import DamagedError
from daystone.vault.database import Database
from daystone.whole_diary import Diary
from tests.backup.device import Device
from tests.benchmarks.diaries import read_lines
from tests.fakes import FakeEmbedder
from tests.repair.damaging import (
    clear_pages,
    copy_of,
    flip_bit,
    overwrite,
    owned_rows,
    page_count,
    repaired,
    root_page,
)

SETS = Path(__file__).parent / "sets"
# What a leaf of a table begins with.
TABLE_LEAF = 13


def typed_diary(folder, count, has_backup):
    """Three entries a day, in both languages. None has a recording to fall back on, and few are long."""
    texts = [line["text"] for path in sorted(SETS.glob("*/*-entries.jsonl")) for line in read_lines(path)]
    device, chance = Device(folder / "whole"), random.Random(1)
    with device.vault.database.transaction():
        for number in range(count):
            text = " ".join(chance.choices(texts, k=80 if number % 60 == 30 else 2))
            device.wrote(text, str(date(2015, 1, 1) + timedelta(days=number // 3)))
    diary = Diary(device.vault, FakeEmbedder())
    while diary.search.vectors.embed_some() or diary.insight.reader.read_some():
        pass
    if has_backup:
        device.add_target(folder / "disk").run()
    device.vault.database.close()
    return device


def lying_on(page, entries, home, root):
    """The entries that have a part on this page: its id is in a leaf's row, or SQLite cannot read the row."""
    clear = list(clear_pages(home, root))[page - 1]
    if clear[0] == TABLE_LEAF:
        return {it for it in entries if it[1].encode() in clear and it[16].encode()[:60] in clear}
    return {it for it in entries if clear[0] == 0 and any(clear[4:64]) and clear[4:64] in it[16].encode()}


def readable_without_repair(home, root):
    try:
        with closing(Database(home / "diary.db", root.database_key)) as database:
            return len(database.rows("SELECT * FROM entries"))
    except DamagedError:
        return 0


def sweep(device, damage, every):
    home, root = device.home, device.root
    entries, trial = owned_rows(home, root)["entries"], home.with_name("trial")
    pages = range(1, page_count(home / "diary.db") + 1, every)
    before = saved = apart = saved_apart = clean = wrong = 0
    for page in pages:
        damage(copy_of(home, trial) / "diary.db", page)
        before += readable_without_repair(trial, root)
        outcome = repaired(trial, root)
        after, elsewhere = owned_rows(trial, root)["entries"], entries - lying_on(page, entries, home, root)
        saved += len(after & entries)
        apart, saved_apart = apart + len(elsewhere), saved_apart + len(after & elsewhere)
        wrong += len({(it[1], it[16]) for it in after} - {(it[1], it[16]) for it in entries})
        wrong += not after >= entries and not outcome.has_losses
        clean += not outcome.has_losses
    total = len(entries) * len(pages)
    return (
        f"{len(pages)} pages; readable before {before / total:.2%}; saved {saved / total:.2%}; "
        f"of those on undamaged pages {saved_apart / apart:.2%}; exit 0 for {clean}; wrong or untold {wrong}"
    )


def timed(folder, count):
    device = typed_diary(folder, count, has_backup=True)
    home, root, trial = device.home, device.root, folder / "trial"
    print(f"{count:,} entries, {(home / 'diary.db').stat().st_size / 1e6:.0f} MB")
    for name, damage in (
        ("nothing", lambda *_: None),
        ("a flipped bit", flip_bit),
        ("a lost page", overwrite),
    ):
        damage(copy_of(home, trial) / "diary.db", root_page(home, root, "entries"))
        began, processor = time.perf_counter(), time.process_time()
        outcome = repaired(trial, root)
        spent = (
            f"{time.perf_counter() - began:.1f} s, {time.process_time() - processor:.1f} s of processor time"
        )
        print(f"{name}: {spent}, losses: {outcome.has_losses}", flush=True)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--entries", type=int, default=60)
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--time", type=int, metavar="ENTRIES")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if given.time:
            timed(folder, given.time)
            return
        for has_backup in (False, True):
            shutil.rmtree(folder / "whole", ignore_errors=True)
            device, kind = typed_diary(folder, given.entries, has_backup), "a" if has_backup else "no"
            print(f"flipped bit, {kind} backup: {sweep(device, flip_bit, given.every)}", flush=True)
            print(f"lost page, {kind} backup: {sweep(device, overwrite, given.every)}", flush=True)
            if not has_backup:
                with patch("daystone.repair.bit_flips._MOST_PAGES_MISSED", 0):
                    print(f"baseline, no bit put right: {sweep(device, flip_bit, given.every)}", flush=True)


if __name__ == "__main__":
    main()
