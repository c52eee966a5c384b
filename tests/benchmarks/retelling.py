"""What the check lets through: of labelled sentences, and of a real model's.

    python -m tests.benchmarks.retelling [DATA_FOLDER] [--questions N]

With DATA_FOLDER, the demo language model answers questions on diaries/pepys, the sets beside this file and
recall/locomo, and every sentence that passes is printed beside its source, to be read. The baseline check
asks only that each word is in the entry.
"""

import argparse
import json
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path

from daystone.recaps.highlights import evenly
from daystone.search.grounding import is_grounded
from daystone.search.retelling import Reteller
from daystone.text.folding import fold
from daystone.text.language import languages
from daystone.text.words import words_of
from tests.benchmarks.diaries import ask, at, diary_of, read_lines

SETS = Path(__file__).parent / "sets"


def has_only_its_words(sentence, entry):
    stems = {word.stem for word in words_of(fold(entry))}
    return all(word.stem in stems or word.is_stop for word in words_of(fold(sentence)))


def labelled():
    for path in sorted(SETS.glob("retellings*.jsonl")):
        total, passed, baseline = Counter(), Counter(), Counter()
        for case in read_lines(path):
            group = (case["language"], case["kind"] if case["faithful"] else "unfaithful")
            total[group] += 1
            passed[group] += is_grounded(case["sentence"], case["entry"], languages()[case["language"]])
            baseline[group] += has_only_its_words(case["sentence"], case["entry"])
        for group, count in sorted(total.items()):
            print(
                f"{path.stem} {' '.join(group):14} passed {passed[group]}/{count}, baseline {baseline[group]}"
            )


def questions(data, count, scratch):
    """Yields each diary with its questions: long days of Pepys, and why and how in LoCoMo."""
    days = [entry for entry in read_lines(data / "diaries/pepys/entries.jsonl") if len(entry["text"]) > 900]
    days = evenly(days, 2 * count // 3)
    (scratch / "entries.jsonl").write_text("\n".join(map(json.dumps, days)))
    yield scratch / "entries.jsonl", [f"What did I do on {entry['time'][:10]}?" for entry in days]
    for path in sorted(SETS.glob("*/en-entries.jsonl")):
        names = Counter(
            word for entry in read_lines(path) for word in entry["text"].split()[1:] if word.istitle()
        )
        topics = (
            word.strip(".,!")
            for word, times in names.most_common()
            if times > 1 and word.isalpha() and word != "I"
        )
        yield path, [f"Tell me about {topic}" for topic in islice(topics, count // 10)]
    for folder in sorted((data / "recall/locomo").iterdir()):
        asked = (it["question"] for it in read_lines(folder / "questions.jsonl"))
        yield folder / "entries.jsonl", [text for text in asked if text.startswith(("Why", "How"))]


def from_model(data, count, keep_in):
    drafts, asked, draft = [], 0, Reteller.draft
    Reteller.draft = lambda *arguments: drafts.append(draft(*arguments)) or drafts[-1]
    with tempfile.TemporaryDirectory() as scratch:
        for entries, texts in questions(data, count, Path(scratch)):
            with diary_of(entries, keep_in if "locomo" in entries.parts else None) as session:
                for text in texts:
                    before = len(drafts)
                    assert ask(session, text, at("2026-12-31T20:00")).text
                    asked += len(drafts) > before
            if asked >= count:
                break
    for each in drafts:
        if each.grounded:
            print(f"entry: {each.source.text}\n said: {each.sentence}\n")
    baseline = sum(has_only_its_words(each.sentence, each.source.entry.text) for each in drafts)
    passed = sum(each.grounded for each in drafts)
    print(f"{asked} questions; {passed} of {len(drafts)} sentences passed, baseline {baseline}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--questions", type=int, default=100)
    parser.add_argument("--keep", type=Path, help="keep the indexed diaries here between runs")
    arguments = parser.parse_args()
    labelled()
    if arguments.data:
        from_model(arguments.data, arguments.questions, arguments.keep)


if __name__ == "__main__":
    main()
