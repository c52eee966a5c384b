"""The recogniser's decisions, with a scripted Whisper. test_hearing_real.py runs the real one."""

from dataclasses import replace

import numpy as np
import pytest

from daystone.audio import SPEECH_RATE, Sound, join, silence
from daystone.base.cancellation import Interrupted
from daystone.base.errors import ModelMissingError
from daystone.engines import recogniser, speech_gate
from daystone.engines.recogniser import Hints, Transcript, WhisperRecogniser
from daystone.engines.whisper import Decoded
from daystone.text.language import languages

HINTS = Hints(("en", "zh"), {"zh": "这是一段普通话。"}, lambda text: text == "Credits.")


def said(text, confidence=-0.3, no_speech=0.1, cut_off=False, end_seconds=30):
    return Decoded(text, confidence, no_speech, cut_off, end_seconds)


def talk(seconds=3, score=1.0):
    """The scripted gate reads a frame's level as its score."""
    return join([Sound(np.full(int(seconds * SPEECH_RATE), score, dtype=np.float32)), silence(2)])


class ScriptedWhisper:
    def __init__(self, odds, answers):
        self.odds, self.answers, self.windows, self.asked = odds, list(answers), [], []

    def encode(self, samples, seconds):
        self.windows.append(seconds)

    def languages(self, encoded):
        return self.odds

    def decode(self, encoded, language, prompt, beams, most_tokens):
        self.asked.append((language, prompt))
        answer = self.answers.pop(0)
        return answer if isinstance(answer, list) else [answer]


@pytest.fixture
def scripted(monkeypatch, tmp_path):
    def build(*answers, en=0.9, zh=0.01):
        whisper = ScriptedWhisper({"en": en, "zh": zh, "la": 1 - en - zh}, answers)
        monkeypatch.setattr(recogniser, "Whisper", lambda path: whisper)
        monkeypatch.setattr(
            speech_gate, "silero", lambda: lambda samples: samples.reshape(-1, speech_gate.FRAME).max(axis=1)
        )
        return WhisperRecogniser(tmp_path, "scripted", HINTS, careful=False), whisper

    return build


def test_only_the_given_languages_are_chosen_from_one_short_encoding(scripted):
    ears, whisper = scripted(said("你好,再见"), en=0.001, zh=0.1)
    assert ears.transcribe([talk()]) == Transcript("你好，再见。", "zh")
    assert whisper.windows == [15]


def test_a_doubtful_language_is_decided_by_the_words(scripted):
    ears, _ = scripted(said("Oh.", confidence=-1.2), said("好。", confidence=-0.4), en=0.3, zh=0.1)
    assert ears.transcribe([talk()]) == Transcript("好。", "zh")


def test_a_confident_echo_does_not_decide_the_language(scripted):
    ears, _ = scripted(said("Family.", confidence=-1.2), said("这是一段普通话。"), en=0.3, zh=0.3)
    assert ears.transcribe([talk()]) == Transcript("Family.", "en")


@pytest.mark.parametrize(
    "derailed", [said("啊" * 30), said("这是一段普通话"), said(""), said("今", cut_off=True)]
)
def test_a_derailed_decoding_is_retried_at_full_length_without_the_prompt(scripted, derailed):
    ears, whisper = scripted(derailed, said("下雨了。"), en=0.001, zh=0.9)
    assert ears.transcribe([talk()]).text == "下雨了。"
    assert (whisper.windows, whisper.asked[-1]) == ([15, 30], ("zh", ""))


@pytest.mark.parametrize(
    ("sound", "answer", "text"),
    [
        (talk(0.1, score=0.5), said("Ha!"), ""),
        (talk(score=0.85), said("Ah!", no_speech=0.6), ""),
        (talk(), said("Credits."), ""),
        (talk(score=0.85), said("Whispered."), "Whispered."),
        (talk(0.2), said("Stop.", no_speech=0.6), "Stop."),
        (talk(0.4, score=0.93), said("Yes!", confidence=-0.9), "Yes!"),
        (talk(0.4, score=0.85), said("Choo!", confidence=-0.9, no_speech=0.35), ""),
    ],
    ids=[
        *("blip", "both models doubt", "phantom", "only the gate doubts", "only Whisper doubts"),
        *("a word that both lean towards", "a sneeze that neither is sure of"),
    ],
)
def test_noise_is_told_from_speech(scripted, sound, answer, text):
    assert scripted(answer)[0].transcribe([sound]) == Transcript(text, "en")


@pytest.mark.parametrize(("end_seconds", "text"), [(3.0, "One. Two."), (5.5, "One."), (0.02, "One.")])
def test_speech_after_the_last_timestamp_is_heard_too(scripted, end_seconds, text):
    ears, _ = scripted(said("One.", end_seconds=end_seconds), said("Two."))
    assert ears.transcribe([talk(6)]).text == text


def test_long_speech_with_no_closing_timestamp_is_heard_in_halves(scripted):
    ears, _ = scripted(said("One.", end_seconds=None), said("One."), said("Two."))
    assert ears.transcribe([talk(8)]).text == "One. Two."


def test_cancelling_stops_before_the_next_window(scripted):
    ears, whisper = scripted(said("One."), said("Two."))
    with pytest.raises(Interrupted):
        ears.transcribe([join([talk(5), talk(5)])], cancelled=lambda: bool(whisper.asked))
    assert len(whisper.asked) == 1


@pytest.mark.parametrize(
    "files", [(), ("model.bin", "config.json"), ("model.bin", "config.json", "tokenizer.json")]
)
def test_a_missing_or_broken_model_is_reported_when_first_used(tmp_path, files):
    for name in files:
        (tmp_path / name).write_bytes(b"")
    ears = WhisperRecogniser(tmp_path, "broken", HINTS, careful=False)
    with pytest.raises(ModelMissingError, match="models fetch"):
        ears.transcribe([silence(1)])


@pytest.mark.parametrize(("confidence", "heard"), [(-0.35, "他得了脊髓炎。"), (-1.5, "他得了几随言。")])
def test_real_words_win_among_beams_that_are_nearly_as_likely(scripted, confidence, heard):
    beams = [
        Decoded("他得了几随言。", -0.3, 0.0, False, None, tokens=10),
        Decoded("他得了脊髓炎。", confidence, 0.0, False, None, tokens=10),
    ]
    ours, _ = scripted(beams, en=0.001, zh=0.99)
    ours._hints = replace(
        HINTS, familiarity=lambda code, text: languages()[code].morphology.familiarity(text)
    )
    assert ours.transcribe([talk(2)]).text == heard
