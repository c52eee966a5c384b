"""How many time phrases are read exactly, beside dateparser.

    python -m tests.benchmarks.time_phrases DATA_FOLDER [--misses]

The folder holds en.jsonl and zh.jsonl, each line with `phrase`, `now`, `first` and `last` (inclusive).
"""

import argparse
import json
from datetime import date, datetime, time
from pathlib import Path

from dateparser.date import DateDataParser

from daystone.base.days import Days
from daystone.conversation.routing.router import routes
from daystone.conversation.skill import QUESTION
from daystone.text.language import languages
from daystone.when.calendar import Unit, period

LANGUAGES = {"en": "What did I do {}?", "zh": "{}我做了什么？"}


def read_by_daystone(language, phrase, today):
    found = routes(LANGUAGES[language].format(phrase), languages()[language], today)[0]
    return found.question.when.days if found.skill.name == QUESTION and found.question.when else None


def read_by_dateparser(language, phrase, today):
    """It gets the bare phrase, and its date is widened to the week, month or year that it reports."""
    settings = {"RELATIVE_BASE": datetime.combine(today, time(12)), "PREFER_DATES_FROM": "past"}
    parsed = DateDataParser(languages=[language], settings=settings).get_date_data(phrase)
    return parsed.date_obj and period(Unit[parsed.period.upper()], parsed.date_obj.date())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the phrases that Daystone misreads")
    arguments = parser.parse_args()
    for language in LANGUAGES:
        lines = (arguments.folder / f"{language}.jsonl").read_text(encoding="utf-8").splitlines()
        exact = baseline = 0
        for case in map(json.loads, lines):
            phrase, today = case["phrase"], datetime.fromisoformat(case["now"]).date()
            expected = Days(date.fromisoformat(case["first"]), date.fromisoformat(case["last"]))
            days = read_by_daystone(language, phrase, today)
            exact += days == expected
            baseline += read_by_dateparser(language, phrase, today) == expected
            if arguments.misses and days != expected:
                got = f"{days.first}..{days.last}" if days else "no single phrase"
                print(f"  {phrase!r} on {today}: {got}, not {expected.first}..{expected.last}")
        print(f"{language}: Daystone {exact}/{len(lines)}, dateparser {baseline}/{len(lines)}")


if __name__ == "__main__":
    main()
