"""Routing, the leading entry and declining, beside a plain baseline.

    python -m tests.benchmarks.turns [FOLDER...] [--misses]

Each FOLDER holds LANGUAGE-entries.jsonl and LANGUAGE-turns.jsonl; the default is the sets beside this file.
The baseline takes whatever has a question mark or opens with a question word as a question, leads with the
nearest vector, and declines when its cosine is under 0.4.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from daystone.diary.entry import Scope
from tests.benchmarks.diaries import ask, at, diary_of, read_lines

NOW = at("2026-12-31T20:00")
MEASURES = ("routed", "led", "led or offered", "declined")
PLAIN_QUESTION = re.compile(r"[?？]|^(what|when|where|who|why|how|did)\b|什么|哪|谁|吗", re.IGNORECASE)


def daystone_answer(session, text):
    reply = ask(session, text, NOW)
    if reply.saved:
        session.diary.scribe.trash(reply.saved, NOW)
        session.diary.scribe.empty_trash()
    offered = reply.state.others[0].entry.ref if reply.state.asking and reply.state.others else None
    return reply.intent, reply.sources[0].ref if reply.sources else None, offered


def baseline_answer(session, text):
    if not PLAIN_QUESTION.search(text):
        return "entry", None
    seq, cosine = max(session.diary.search.vectors.similarities(text), key=lambda pair: pair[1])
    return "question", session.diary.entries.by_seq([seq], Scope.on_screen())[
        0
    ].ref if cosine >= 0.4 else None


def marks(turn, intent, lead, offered=None):
    yield "routed", intent == turn["intent"]
    if turn.get("sources"):
        yield "led", lead == turn["sources"][0]
        yield "led or offered", turn["sources"][0] in (lead, offered)
    elif turn.get("found") is False:
        yield "declined", intent == "question" and lead is None


def measure(turns_file, show_misses):
    right, total = Counter(), Counter()
    with diary_of(turns_file.with_name(turns_file.name.replace("turns", "entries"))) as session:
        for turn in read_lines(turns_file):
            for name, answer in (("daystone", daystone_answer), ("baseline", baseline_answer)):
                got = answer(session, turn["text"])
                judged = dict(marks(turn, *got))
                total.update((name, mark) for mark in judged)
                right.update((name, mark) for mark, is_right in judged.items() if is_right)
                if show_misses and name == "daystone" and not all(judged.values()):
                    print(
                        f"  miss: {turn['text']} -> {got}, wanted {turn['intent']} {turn.get('sources', '')}"
                    )
    return right, total


def report(title, right, total):
    for name in ("daystone", "baseline"):
        counts = ((mark, right[name, mark], total[name, mark]) for mark in MEASURES if total[name, mark])
        print(f"{title:16}{name:10}" + "  ".join(f"{mark} {n}/{of} ({n / of:.0%})" for mark, n, of in counts))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="*")
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    all_right, all_total = Counter(), Counter()
    for folder in arguments.folders or sorted((Path(__file__).parent / "sets").glob("*/")):
        for turns_file in sorted(folder.glob("*-turns.jsonl")):
            right, total = measure(turns_file, arguments.misses)
            report(f"{folder.name} {turns_file.name[:2]}", right, total)
            all_right, all_total = all_right + right, all_total + total
    report("all", all_right, all_total)


if __name__ == "__main__":
    main()
