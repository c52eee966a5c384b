"""The voices speak and Whisper base listens."""

import re

import numpy as np
import pytest

from daystone.audio import SPEECH_RATE, Sound, join, silence
from daystone.engines.recogniser import Transcript, WhisperRecogniser
from daystone.engines.voice import EspeakVoice, PiperVoice
from daystone.text.speech import spoken_runs
from tests.benchmarks.hearing import errors, hints

pytestmark = pytest.mark.real


@pytest.fixture
def voices(real_models):
    return {"en": PiperVoice(real_models.require("voice-en")), "zh": EspeakVoice("cmn-latn-pinyin")}


@pytest.fixture
def say(voices):
    return lambda text, code="en": join(voices[each].speak(words) for each, words in spoken_runs(text, code))


@pytest.fixture(scope="module")
def quick(real_models):
    return WhisperRecogniser(
        real_models.require("quick-recogniser"), "base", hints("en", "zh"), careful=False
    )


@pytest.fixture(scope="module")
def careful(real_models):
    return WhisperRecogniser(real_models.require("quick-recogniser"), "base", hints("en", "zh"), careful=True)


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("What did I do a year ago today?", "a year ago today"),
        ("On 2025-03-21 you went home.", "march 21(st)?,? 2025"),
        ("The train leaves at 7:45 pm.", r"7\W?45 ?p\.?m"),
        ("The **ticket** cost $12.50.", r"ticket costs? \$12.50"),
        ("Stop.", "^stop"),
        ("Next.", "^next"),
        ("Yes!", "^yes"),
        ("Thank you.", "^thank you"),
    ],
)
def test_english_comes_back(say, quick, text, pattern):
    heard = quick.transcribe([say(text)])
    assert re.search(pattern, heard.text.lower())
    assert heard.language == "en"


def test_words_in_double_brackets_stay_words(voices, quick):
    heard = quick.transcribe([voices["en"].speak("We ate [[chocolate cake]] today.").at_rate(SPEECH_RATE)])
    assert "chocolate cake" in heard.text.lower()


def test_very_quiet_speech_is_heard(say, quick):
    assert "garden" in quick.transcribe([Sound(say("I worked in the garden today.").samples / 300)]).text


def test_mandarin_is_heard_as_mandarin(say, quick):
    heard = quick.transcribe([say("今天下午我和妈妈去公园散步。", "zh")])
    assert heard.language == "zh"
    assert "今天" in heard.text
    assert heard.text.endswith("。")


def test_a_change_of_language_is_not_translated(say, careful):
    english, mandarin = say("This morning I worked in the garden."), say("今天下午我和妈妈去公园散步。", "zh")
    heard = careful.transcribe([english, silence(0.6), mandarin, silence(0.6), english])
    assert re.search("garden.*今天.*garden", heard.text)


def test_a_recording_of_minutes_loses_and_doubles_nothing(say, quick):
    people = ["mother", "brother", "doctor", "teacher", "sister", "father"]
    places = ["station", "market", "garden", "library", "hospital", "office", "museum"]
    pairs = [(person, place) for person in people for place in places]
    parts = []
    for index, (person, place) in enumerate(pairs):
        # Every other run of sentences has no pause to cut at.
        parts += [say(f"Later I walked with my {person} to the {place}."), silence(index // 7 % 2 * 0.7)]
    recording = join(parts)
    heard = quick.transcribe(map(Sound, np.array_split(recording.samples, 997)))
    assert recording.seconds > 120
    assert heard.text.count("Later") == heard.text.count(" to the ") == len(pairs)
    # A word may be misheard; a lost or doubled sentence would fail the count above.
    names = re.findall("|".join(people + places), heard.text.lower())
    assert errors([word for pair in pairs for word in pair], names) <= 3


TIME = np.arange(5 * SPEECH_RATE) / SPEECH_RATE
HISS = np.random.default_rng(0).normal(0, 0.1, len(TIME))
NOISES = {
    "nothing": TIME[:0],
    "silence": TIME * 0,
    "hiss": HISS,
    "faint hiss": HISS / 300,
    "hum": 0.3 * np.sin(2 * np.pi * 50 * TIME) + 0.1 * np.sin(2 * np.pi * 150 * TIME),
    "knocks": 3 * HISS * np.exp(-40 * (TIME % 0.7)),
}


@pytest.mark.parametrize("name", NOISES)
def test_silence_and_noise_give_nothing(quick, name):
    assert quick.transcribe([Sound(NOISES[name].astype(np.float32))]) == Transcript("", "en")
