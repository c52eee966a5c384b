"""Mean share of a question's evidence in the top ten, beside plain keyword, vector and hybrid search.

    python -m tests.benchmarks.recall DATA_FOLDER [--keep FOLDER]

DATA_FOLDER holds recall/SET/DIARY/{entries,questions}.jsonl.
"""

import argparse
import logging
import re
import sqlite3
from collections import defaultdict
from datetime import timedelta
from pathlib import Path
from statistics import mean

import jieba

from daystone.base.moment import Moment
from daystone.diary.entry import Scope
from daystone.search.question import Question
from tests.benchmarks.diaries import diary_of, read_lines

TOP = 10
LEFT_OUT = ("adversarial", "unanswerable")


class Baselines:
    """BM25 on jieba and Porter terms, the same vectors alone, and their reciprocal rank fusion."""

    def __init__(self, session, entries):
        self._vectors = session.diary.search.vectors
        self._refs = {entry.seq: entry.ref for entry in entries}
        self._index = sqlite3.connect(":memory:")
        self._index.execute("CREATE VIRTUAL TABLE t USING fts5(words, tokenize='porter unicode61')")
        rows = [(entry.seq, " ".join(self._terms(entry.text))) for entry in entries]
        self._index.executemany("INSERT INTO t (rowid, words) VALUES (?, ?)", rows)

    def rankings(self, text):
        query = " OR ".join(f'"{term}"' for term in self._terms(text))
        keywords = [
            seq for (seq,) in self._index.execute("SELECT rowid FROM t(?) ORDER BY rank LIMIT 100", (query,))
        ]
        vectors = [
            seq for seq, _ in sorted(self._vectors.similarities(text), key=lambda pair: -pair[1])[:100]
        ]
        fused = defaultdict(float)
        for ranking in (keywords, vectors):
            for rank, seq in enumerate(ranking):
                fused[seq] += 1 / (60 + rank)
        found = {
            "keywords": keywords,
            "vectors": vectors,
            "hybrid": sorted(fused, key=fused.get, reverse=True),
        }
        return {name: [self._refs[seq] for seq in seqs[:TOP]] for name, seqs in found.items()}

    @staticmethod
    def _terms(text):
        return [term for term in jieba.cut_for_search(text) if re.fullmatch(r"\w+", term)]


def shares(folder, keep_in):
    questions = [
        it for it in read_lines(folder / "questions.jsonl") if it["evidence"] and it["kind"] not in LEFT_OUT
    ]
    if not questions:
        return
    with diary_of(folder / "entries.jsonl", keep_in) as session:
        entries = list(session.diary.entries.oldest_first(Scope.on_screen()))
        baselines = Baselines(session, entries)
        now = Moment(entries[-1].moment.time + timedelta(days=1), "UTC")
        for asked in questions:
            text = asked["question"]
            question = Question.of_query(text, session.device.language, now.diary_day)
            hits = session.diary.search.hits(question, Scope.on_screen(now), TOP)
            for name, refs in {"daystone": [hit.ref for hit in hits], **baselines.rankings(text)}.items():
                yield name, len(set(refs) & set(asked["evidence"])) / len(set(asked["evidence"]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep", type=Path, help="keep the indexed diaries here between runs")
    arguments = parser.parse_args()
    jieba.setLogLevel(logging.ERROR)
    for collection in sorted(path for path in (arguments.data / "recall").iterdir() if path.is_dir()):
        results = defaultdict(list)
        for folder in sorted(path for path in collection.iterdir() if path.is_dir()):
            for name, share in shares(folder, arguments.keep):
                results[name].append(share)
        if results:
            figures = "  ".join(f"{name} {mean(values):.3f}" for name, values in results.items())
            print(f"{collection.name} ({len(results['daystone'])} questions): {figures}", flush=True)


if __name__ == "__main__":
    main()
