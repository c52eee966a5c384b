"""How many spoken reminders get the right time, beside dateparser.

    python -m tests.benchmarks.reminder_times [FILES] [--misses]

A file's name ends in its language, as in reminders-a-en.jsonl. Each line has `text`, `now`, the first ring in
`due`, the second in `then` (null for a reminder that rings once) and the thing in `what`.
"""

import argparse
import json
import re
from datetime import UTC, datetime
from pathlib import Path

from dateparser.search import search_dates

from daystone.reminders.spoken_times import requested_reminder
from daystone.text.language import languages

SETS = Path(__file__).parent / "sets"


def read_by_daystone(text, code, now):
    """The first two rings, and the thing."""
    now = now.replace(tzinfo=UTC)
    found = requested_reminder(text, languages()[code], now)
    due = found and found.schedule and found.schedule.after(now, UTC)
    then = due and found.schedule.after(due, UTC)
    return written(due), written(then), found and found.what


def read_by_dateparser(text, code, now):
    """It knows no repeats, so only the first ring is asked of it. A day alone is given 09:00."""
    settings = {"RELATIVE_BASE": now, "PREFER_DATES_FROM": "future"}
    found = [due for _, due in search_dates(text, languages=[code], settings=settings) or []]
    return {written(ring) for due in found for ring in (due, due.replace(hour=9, minute=0))}


def written(ring):
    return ring and f"{ring:%Y-%m-%dT%H:%M}"


def bare(what):
    return re.sub(r"\W", "", (what or "").lower())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", type=Path, nargs="*", default=sorted(SETS.glob("reminders-*.jsonl")))
    parser.add_argument("--misses", action="store_true", help="list what Daystone misreads")
    arguments = parser.parse_args()
    for file in arguments.files:
        code = file.stem.rpartition("-")[2]
        cases = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
        times = things = unset = baseline = 0
        for case in cases:
            text, now = case["text"], datetime.fromisoformat(case["now"])
            due, then, what = read_by_daystone(text, code, now)
            is_timed, is_named = (due, then) == (case["due"], case["then"]), bare(what) == bare(case["what"])
            times, things, unset = times + is_timed, things + is_named, unset + (not is_timed and not due)
            baseline += case["due"] in read_by_dateparser(text, code, now)
            if arguments.misses and not is_timed:
                print(f"  {text!r} at {now:%a %F %R}: {due}, {then}, not {case['due']}, {case['then']}")
            elif arguments.misses and not is_named:
                print(f"  {text!r}: the thing is {what!r}, not {case['what']!r}")
        print(
            f"{file.name}: time right {times}/{len(cases)} (none set for {unset}), "
            f"thing word for word {things}; dateparser's first ring right {baseline}"
        )


if __name__ == "__main__":
    main()
