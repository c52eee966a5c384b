"""Error rates, noise let through and time, for Daystone's recognisers beside stock faster-whisper.

    python -m tests.benchmarks.hearing DATA_FOLDER [--clips N]

DATA_FOLDER holds the folders zh, en and noise. Each has recordings and a manifest.jsonl of
{"file": ..., "text": ...} lines.
"""

import argparse
import json
import random
import re
import time
from pathlib import Path

import jellyfish
import platformdirs

from daystone.audio import SPEECH_RATE, Sound
from daystone.engines.models.store import ModelStore
from daystone.engines.recogniser import Hints, Transcript, WhisperRecogniser
from daystone.text.folding import fold, simplified
from daystone.text.language import languages
from daystone.text.speech import spoken_runs

UNIT = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff_]+")
PASSES = {"quick": "quick-recogniser", "careful": "careful-recogniser"}


def hints(*codes):
    hearing = {code: languages()[code].recogniser_words for code in codes}
    return Hints(
        languages=codes,
        prompts={code: each.PROMPT for code, each in hearing.items()},
        phantoms=lambda text: any(each.is_phantom(text) for each in hearing.values()),
        familiarity=lambda code, text: languages()[code].morphology.familiarity(fold(text)),
    )


def units(text, code):
    """Characters of Chinese and words of English, with numbers written out and no punctuation."""
    spoken = " ".join(words for _, words in spoken_runs(simplified(text), code))
    return UNIT.findall(re.sub("['’]", "", spoken.casefold()))


def errors(said, heard):
    """The edit distance between two lists of units."""
    letters = {unit: chr(0x4E00 + index) for index, unit in enumerate({*said, *heard})}
    return jellyfish.levenshtein_distance(*("".join(map(letters.get, each)) for each in (said, heard)))


def read_clips(folder, most):
    from faster_whisper import decode_audio

    rows = [json.loads(line) for line in (folder / "manifest.jsonl").read_text("utf-8").splitlines()]
    random.Random(0).shuffle(rows)
    return [(Sound(decode_audio(str(folder / row["file"]), SPEECH_RATE)), row["text"]) for row in rows[:most]]


class Stock:
    """faster-whisper with every default."""

    def __init__(self, path):
        from faster_whisper import WhisperModel

        self.model = WhisperModel(str(path), device="cpu", compute_type="int8", local_files_only=True)

    def transcribe(self, sounds):
        segments, info = self.model.transcribe(sounds[0].samples)
        return Transcript("".join(segment.text for segment in segments), info.language)


def measure(recogniser, clips):
    cells, wrong_language, seconds = [], 0, 0.0
    for code in ("zh", "en"):
        wrong = total = 0
        for sound, text in clips[code]:
            started = time.perf_counter()
            heard = recogniser.transcribe([sound])
            seconds += time.perf_counter() - started
            wrong += errors(units(text, code), units(heard.text, code))
            total += len(units(text, code))
            wrong_language += heard.language != code
        cells.append(f"{wrong / total:.1%} ({wrong}/{total})")
    let_through = sum(bool(units(recogniser.transcribe([sound]).text, "en")) for sound, _ in clips["noise"])
    spoken = len(clips["zh"]) + len(clips["en"])
    noise = f"{let_through} of {len(clips['noise'])}"
    return [*cells, f"{wrong_language} of {spoken}", noise, f"{seconds / spoken:.2f}"]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("--clips", type=int, metavar="N", help="at most this many from each folder")
    parser.add_argument("--only", choices=PASSES, help="measure one pass")
    parser.add_argument("--no-stock", action="store_true", help="leave out the baseline, which is slow")
    parser.add_argument("--models", type=Path, default=platformdirs.user_data_path("daystone") / "models")
    options = parser.parse_args()
    clips = {name: read_clips(options.data / name, options.clips) for name in ("zh", "en", "noise")}
    store = ModelStore(options.models, "pi")
    print("| | zh characters wrong | en words wrong | wrong language | noise let through | seconds a clip |")
    print("| --- " * 6 + "|")
    for kind in [options.only] if options.only else PASSES:
        path = store.require(PASSES[kind])
        ours = WhisperRecogniser(path, path.name, hints("en", "zh"), careful=kind == "careful")
        ours.warm()
        for label, recogniser in [(kind, ours), *([] if options.no_stock else [("stock", Stock(path))])]:
            print(f"| {path.name}, {label} | {' | '.join(measure(recogniser, clips))} |", flush=True)


if __name__ == "__main__":
    main()
