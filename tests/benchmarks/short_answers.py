"""Answers of one word that are heard as nothing, and short noises that are heard as words.

    python -m tests.benchmarks.short_answers DATA_FOLDER

DATA_FOLDER is the one that `tests.benchmarks.hearing` takes. The answers are synthetic, and every other one
has household noise behind it. The noises are the same clips, cut to the length of a press for one word.
"""

import argparse
from itertools import cycle, product
from pathlib import Path

import numpy as np
import onnxruntime

from daystone.audio import SPEECH_RATE, Sound, join, silence
from daystone.base.settings import Places
from daystone.engines.models.store import ModelStore
from daystone.engines.recogniser import WhisperRecogniser
from daystone.engines.voice import EspeakVoice, PiperVoice
from tests.benchmarks.hearing import hints, read_clips, units

ANSWERS = {
    "en": ["Yes!", "No.", "Stop.", "Next.", "Okay."],
    "zh": ["好。", "对。", "不要。", "是的。", "停。"],
}
PACES = (0.8, 1.0, 1.2, 1.4)
NOISE_SECONDS = (0.6, 1.0, 2.0)
# 20 dB below the voice.
BACKGROUND = 0.1


def answers(store, noises):
    """Each is the name of a voice, a language, the words and their sound."""
    onnxruntime.set_seed(0)
    piper = PiperVoice(store.require("voice-en"))
    voices = {
        "Piper": ("en", [piper] * 2),
        "eSpeak, English": ("en", [EspeakVoice(name) for name in ("en-us", "en-gb+f3")]),
        "eSpeak, Mandarin": ("zh", [EspeakVoice("cmn-latn-pinyin")]),
    }
    backgrounds = cycle(noises)
    for name, (code, speakers) in voices.items():
        for voice, text, pace in product(speakers, ANSWERS[code], PACES):
            word = voice.speak(text, pace).at_rate(SPEECH_RATE)
            padded = join([silence(0.3), word, silence(0.3)]).samples
            noise = np.resize(next(backgrounds).samples, len(padded))
            yield name, code, text, word
            yield name, code, text, Sound(padded + noise * (BACKGROUND * word.samples.std() / noise.std()))


def pieces(noises):
    for noise, seconds in product(noises, NOISE_SECONDS):
        size = round(seconds * SPEECH_RATE)
        for start in range(0, len(noise.samples) - size + 1, size // 2):
            yield Sound(noise.samples[start : start + size])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    noises = [sound for sound, _ in read_clips(parser.parse_args().data / "noise", None)]
    store = ModelStore(Places.from_environment().models, "demo")
    quick = WhisperRecogniser(store.require("quick-recogniser"), "base", hints("en", "zh"), careful=False)
    results = {}
    for name, code, text, sound in answers(store, noises):
        heard = units(quick.transcribe([sound]).text, code)
        results.setdefault(name, []).append((not heard, heard == units(text, code)))
    for name, marks in results.items():
        lost, right = map(sum, zip(*marks, strict=True))
        print(f"{name}: {lost} of {len(marks)} heard as nothing, {right} heard right", flush=True)
    let_through = [bool(quick.transcribe([piece]).text) for piece in pieces(noises)]
    print(f"Noise: {sum(let_through)} of {len(let_through)} heard as words")


if __name__ == "__main__":
    main()
