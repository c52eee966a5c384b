"""How a question's time grows from ten years of entries to a hundred years' worth.

    python -m tests.benchmarks.scale DATA_FOLDER

The diaries repeat a pool of entries from recall/, with the real embedder's vectors. The baselines are the
smaller diary, and one pass of the quick recogniser over a spoken question.
"""

import argparse
import tempfile
import time
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path
from statistics import median

import numpy as np

from daystone.base.moment import Moment
from daystone.diary.entry import Utterance
from daystone.recaps.highlights import evenly
from daystone.text.language import language_of
from daystone.whole_diary import Diary
from tests.benchmarks.diaries import ask, at, diary_of, read_lines

SIZES = (11_000, 110_000)
POOL = 2_000
ENTRIES_A_DAY = 3
NOW = at("2026-12-31T20:00")
DAY_QUESTIONS = [
    "What did I do a year ago?",
    "What did I do on 3 March 2021?",
    "前天我做了什么",
    "五年前的今天我在干嘛",
]
TOPIC_QUESTIONS = [
    "What did I say about the pottery class?",
    "When did I last go camping?",
    "When did I go to Reykjavik?",
    "How did the adoption interview go?",
    "我上次体检是什么时候",
    "咖啡品鉴会怎么样",
    "我的望远镜放在哪儿了",
]


class RememberingEmbedder:
    def __init__(self, embedder):
        self.identity, self.max_tokens, self.count_tokens = (
            embedder.identity,
            embedder.max_tokens,
            embedder.count_tokens,
        )
        self._embedder, self._known = embedder, {}

    def embed(self, texts):
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            self._known.update(zip(new, self._embedder.embed(new), strict=True))
        return np.array([self._known[text] for text in texts])


def fill(session, pool, size, embedder):
    diary = Diary(session.vault, embedder)
    with diary.transaction():
        for back in range(size, 0, -1):
            text = pool[back % len(pool)]
            moment = Moment(NOW.time - back * timedelta(days=1) / ENTRIES_A_DAY, "UTC")
            diary.entries.add(Utterance(text, language_of(text, session.device.language).code, moment))
    while diary.search.vectors.embed_some(2_000):
        pass


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def time_to_first_line(diaries, questions):
    """For each diary, the mean of the questions' median times. The diaries take turns, to share any noise."""
    times = {(size, text): [] for size in diaries for text in questions}
    for _ in range(7):
        for size, text in times:
            times[size, text].append(seconds(lambda: next(iter(ask(diaries[size], text, NOW).lines))))  # noqa: B023
    return [np.mean([median(times[size, text]) for text in questions]) for size in diaries]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep", type=Path, help="keep the diaries here between runs")
    arguments = parser.parse_args()
    pool = []
    for name in ("locomo", "lifebench"):
        files = sorted((arguments.data / "recall" / name).glob("*/entries.jsonl"))
        pool.append(evenly([entry["text"] for path in files for entry in read_lines(path)], POOL // 2))
    pool = [text for pair in zip(*pool, strict=True) for text in pair]
    with ExitStack() as stack:
        scratch, diaries, embedder = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}, None
        for size in SIZES:
            seed = scratch / "scale" / f"{size}.jsonl"
            seed.parent.mkdir(exist_ok=True)
            seed.write_text('{"text": "Began this diary.", "time": "1900-01-01"}')
            session = diaries[size] = stack.enter_context(diary_of(seed, arguments.keep))
            embedder = embedder or RememberingEmbedder(session.engines.embedder)
            if session.vault.database.value("SELECT count(*) FROM entries") < size:
                fill(session, pool, size, embedder)
        for name, questions in (("day", DAY_QUESTIONS), ("topic", TOPIC_QUESTIONS)):
            small, large = time_to_first_line(diaries, questions)
            print(f"{name} question: {small * 1000:.1f} ms, then {large * 1000:.1f}: x{large / small:.2f}")
        engines = diaries[SIZES[0]].engines
        spoken = [engines.voice("en").speak(TOPIC_QUESTIONS[0]).at_rate(16_000)]
        hearing = median(seconds(lambda: engines.quick().transcribe(spoken)) for _ in range(7))
        print(f"quick recogniser: {hearing * 1000:.0f} ms; a topic question is {small / hearing:.2f} of it")


if __name__ == "__main__":
    main()
