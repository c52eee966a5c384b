"""Whether requests reach their skills, and entries that look like requests stay entries.

    python -m tests.benchmarks.requests [FILE...] [--misses]

Each line of a FILE has a `text` and the label that it should get as `want`. Only the rules are asked, so a
guess counts as reaching its skill, and never against an entry: whether it holds depends on the diary. The
baseline is the routing without any request, which takes each for a plain question or an entry. A note
is right when it is kept as an entry, with a tag if it names one.

The sets are model-labelled, and the patterns were written with all but set c in view.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from daystone.conversation.routing.router import routes
from daystone.diary.tags.spoken import tags_in
from daystone.text.language import language_of, languages
from tests.benchmarks.diaries import at, read_lines

TODAY = at("2026-12-31T20:00").diary_day
NAMES_A_TAG = re.compile(r"\b(?:tag|label|under|note for)|标签|那一?类|[记归放]到", re.I)
SKILLS = {
    "person-card": {"person"},
    "mood-period": {"mood"},
    "year-review": {"recap"},
    "talk-less-or-more": {"offer-less", "offer-more", "offer-nothing"},
    "mute-person": {"mute"},
    "unmute-person": {"unmute"},
    "list-reminders": {"reminders"},
    "notes-by-tag": {"notes"},
    "remember-fact": {"remember"},
    "list-facts": {"facts"},
    "morning-brief": {"brief"},
    "cannot-do": {"cannot"},
    "note": {"entry"},
}


def outcome(line):
    language = language_of(line["text"], languages()["en"])
    found = routes(line["text"], language, TODAY)
    sure = next(at for at, it in enumerate(found) if not it.skill.is_guess)
    wanted = SKILLS.get(line["want"], {line["want"]})
    if line["want"] == "entry":
        return "right" if found[sure].skill.name == "entry" else "entry taken for a request", found
    if line["want"] == "note" and found[sure].skill.name == "entry":
        lacks_tag = NAMES_A_TAG.search(line["text"]) and not tags_in(line["text"], language)
        return "kept without its tag" if lacks_tag else "right", found
    # A question that finds nothing is passed on.
    reached = found if found[sure].skill.intent == "question" else found[: sure + 1]
    if any(it.skill.name in wanted for it in reached):
        return "right", found
    return {"entry": "kept as an entry", "question": "plain question"}.get(
        found[sure].skill.name, "another skill"
    ), found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    for file in arguments.files or sorted((Path(__file__).parent / "sets").glob("requests-*.jsonl")):
        counts = {"requests": Counter(), "entries": Counter(), "baseline": Counter()}
        for line in read_lines(file):
            verdict, found = outcome(line)
            counts["entries" if line["want"] == "entry" else "requests"][verdict] += 1
            if line["want"] == "entry":
                counts["baseline"]["entries kept"] += found[-1].skill.name == "entry"
            if arguments.misses and verdict != "right":
                print(f"  {line['want']}: {line['text']} -> {[it.skill.name for it in found]}")
        print(file.name, *(f"{name}: {dict(count)}" for name, count in counts.items()), sep="\n  ")


if __name__ == "__main__":
    main()
