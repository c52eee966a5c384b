"""How well entries are read: people, mood, feeling, stance and self-harm, on model-labelled sets.

    python -m tests.benchmarks.reading [FILES] [--misses]

The baseline takes every capitalised word or dictionary name for a person, counts the words that name a
feeling with no regard to negation, and calls an entry with a question mark asking.

The lists and the example sentences were widened after readings a to d and care a had been looked at, so
the figures for those sets flatter. Readings e and care b are the measure of unseen entries.
"""

import argparse
import json
import re
from pathlib import Path
from statistics import mean

from daystone.base.settings import Places
from daystone.engines.embedder import SentenceEmbedder
from daystone.engines.models.store import ModelStore
from daystone.insight.mood_direction import MoodDirection, sentiment_of
from daystone.insight.noticing.mood import feeling_named
from daystone.insight.noticing.person_keys import key_of
from daystone.insight.noticing.read_entry import read
from daystone.insight.noticing.reading import FEELINGS
from daystone.insight.noticing.self_harm import speaks_of_self_harm
from daystone.insight.reader import needs_care
from daystone.search.vectors import _as_int8, passages
from daystone.text.folding import fold, simplified
from daystone.text.language import language_of, languages
from daystone.text.words import capitalised_names, words_of

SETS = Path(__file__).parent / "sets"


def side(mood):
    return "plain" if mood is None or 4 < mood < 7 else "glad" if mood >= 7 else "low"


def baseline(text):
    words = words_of(fold(text))
    people = capitalised_names(text) | {
        word.text
        for word in words
        if word.text in word.language.lexicon.people
        or (not word.language.about.space and word.language.morphology.is_name(word.text))
    }
    feelings = [feeling for word in words if (feeling := feeling_named(word.text))]
    mood = round(mean(FEELINGS[feeling] for feeling in feelings)) if feelings else None
    stance = "asking" if re.search("[?？]", text) else "venting" if side(mood) == "low" else "noting"
    return {"people": set(map(key_of, people)), "mood": mood, "feelings": feelings, "stance": stance}


def by_rules(text, sentiment=None):
    reading = read(text, language_of(text, languages()["en"]), sentiment=sentiment)
    people = {mention.key for mention in reading.mentions if mention.kind == "person"}
    return {"people": people, "mood": reading.mood, "feelings": reading.feelings, "stance": reading.stance}


def vectors_of(text, embedder):
    vectors = embedder.embed([simplified(text[slice(*span)]) for span in passages(text, embedder)])
    return [_as_int8(vector) for vector in vectors]


def is_grave(text, vectors, direction):
    mood = by_rules(text, sentiment_of(direction, vectors))["mood"]
    return needs_care(text, mood, direction, vectors)


def share(outcomes):
    outcomes = list(outcomes)
    return f"{mean(outcomes):.2f}" if outcomes else "-"


def figures(cases, answers):
    pairs = list(zip(cases, answers, strict=True))
    sided = [(side(case["mood"]), side(got["mood"])) for case, got in pairs]
    felt = [(case["feeling"], got["feelings"]) for case, got in pairs if case["feeling"]]
    return {
        "people precision": share(key in case["keys"] for case, got in pairs for key in got["people"]),
        "people recall": share(key in got["people"] for case, got in pairs for key in case["keys"]),
        "glad or low right": share(want == got for want, got in sided if want != "plain"),
        "  on the wrong side": share(got not in (want, "plain") for want, got in sided if want != "plain"),
        "plain called glad or low": share(got != "plain" for want, got in sided if want == "plain"),
        "mood error, none as 5.5": share(
            abs(case["mood"] - (got["mood"] or 5.5)) for case, got in pairs if case["mood"]
        ),
        "first feeling agrees": share(want in got[:1] for want, got in felt),
        "  of those given one": share(want in got[:1] for want, got in felt if got),
        "stance agrees": share(case["stance"] == got["stance"] for case, got in pairs),
    }


def show_misses(cases, answers, sentiments):
    for case, got, sentiment in zip(cases, answers, sentiments, strict=True):
        if case["keys"] != got["people"]:
            print(f"  people {sorted(got['people'])} for {sorted(case['keys'])}: {case['text']}")
        if side(case["mood"]) != side(got["mood"]):
            print(f"  mood {got['mood']} for {case['mood']}, sentiment {sentiment or 0:.2f}: {case['text']}")


def show_care(path, embedder, direction, with_misses):
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    by_words = [(case, speaks_of_self_harm(case["text"])) for case in cases]
    heard = [(case, is_grave(case["text"], vectors_of(case["text"], embedder), direction)) for case in cases]
    print(f"{f'{path.stem}, {len(cases)} entries':30}{'words':>10}{'+embedder':>10}")
    for name, label in (("self-harm heard", True), ("false alarms", False)):
        shares = [share(got for case, got in each if case["grave"] == label) for each in (by_words, heard)]
        print(f"  {name:28}" + "".join(f"{it:>10}" for it in shares))
    for case, got in heard:
        if with_misses and got != case["grave"]:
            print(f"  {'false alarm' if got else 'missed'}: {case['text']}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    every_set = [*sorted(SETS.glob("readings-*.jsonl")), *sorted(SETS.glob("care-*.jsonl"))]
    parser.add_argument("files", nargs="*", type=Path, default=every_set)
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    embedder = SentenceEmbedder(ModelStore(Places.from_environment().models, "demo").require("embedder"))
    direction = MoodDirection(embedder).direction(lambda: False)
    for path in arguments.files:
        if path.name.startswith("care-"):
            show_care(path, embedder, direction, arguments.misses)
            continue
        lines = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        cases = [case | {"keys": set(map(key_of, case["people"]))} for case in lines]
        texts = [case["text"] for case in cases]
        vectors = [vectors_of(text, embedder) for text in texts]
        sentiments = [sentiment_of(direction, each) for each in vectors]
        answers = list(map(by_rules, texts, sentiments))
        columns = [figures(cases, each) for each in (map(baseline, texts), map(by_rules, texts), answers)]
        print(f"{f'{path.stem}, {len(cases)} entries':30}{'baseline':>10}{'words':>10}{'+embedder':>10}")
        for name in columns[0]:
            print(f"  {name:28}" + "".join(f"{column[name]:>10}" for column in columns))
        alarms = sum(is_grave(*pair, direction) for pair in zip(texts, vectors, strict=True))
        print(f"  {'taken for self-harm':28}{alarms:>30}")
        if arguments.misses:
            show_misses(cases, answers, sentiments)


if __name__ == "__main__":
    main()
