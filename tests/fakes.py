"""Stand-ins for models and hardware, for tests of logic."""

import threading
import zlib
from functools import cache
from zoneinfo import ZoneInfo

import numpy as np

from daystone.audio import Sound, join, silence
from daystone.base.cancellation import never, raise_if
from daystone.base.errors import HardwareError, ModelMissingError
from daystone.base.moment import Moment
from daystone.engines.recogniser import Transcript
from daystone.insight import mood_direction
from daystone.text.folding import fold
from daystone.text.words import words_of

ZONE = ZoneInfo("Europe/London")
NOW = "2026-12-31T20:00"


def at(time=NOW):
    return Moment.parse(time, ZONE)


def tone(seconds, rate=48_000, frequency=440):
    times = np.arange(round(seconds * rate)) / rate
    return Sound((0.3 * np.sin(2 * np.pi * frequency * times)).astype(np.float32), rate)


class FakeClock:
    zone = ZONE

    def now(self):
        return at()

    def starts(self):
        return {}


class FakeEmbedder:
    """Texts are close when they share words. Like the real one, it reads only so many tokens."""

    max_tokens = 128

    def __init__(self, identity="fake"):
        self.identity = identity

    def count_tokens(self, text):
        return len(words_of(fold(text))) + 2

    def embed(self, texts):
        vectors = [_remembered(it) if it in _mood_examples() else _word_counts(it) for it in texts]
        return np.array(vectors).reshape(-1, 384)


def _word_counts(text):
    vector = np.full(384, 1e-3, dtype=np.float32)
    for word in words_of(fold(text))[: FakeEmbedder.max_tokens - 2]:
        vector[zlib.crc32(word.stem.encode()) % 384] += not word.is_stop
    return vector / np.linalg.norm(vector)


_remembered = cache(_word_counts)


@cache
def _mood_examples():
    """Every new diary embeds all of them. Other texts depend on the words that a diary has taught."""
    return {text for text, _ in mood_direction._examples()}


class FakeRecogniser:
    """Reads the whole recording, then hears the next of its texts, or the last one again."""

    def __init__(self, *texts, name="fake"):
        self.name = name
        self.texts = list(texts)
        self.seconds_heard = []

    def transcribe(self, sounds, cancelled=never):
        self.seconds_heard.append(join(sounds).seconds)
        raise_if(cancelled)
        text = self.texts.pop(0) if len(self.texts) > 1 else self.texts[0]
        if isinstance(text, Exception):
            raise text
        return text if isinstance(text, Transcript) else Transcript(text, "en")


class FakeVoice:
    def __init__(self):
        self.said = []

    def speak(self, text, pace=1.0):
        self.said.append(text)
        self.pace = pace
        return tone(0.01)


class FakeLanguageModel:
    """Writes what `answer` makes of each request, a few characters at a time."""

    identity = "fake"

    def __init__(self, answer):
        self.answer = answer
        self.requests = []

    def write(self, prompt, seconds, cancelled=never):
        self.requests.append(prompt.request)
        text = self.answer(prompt.request)
        yield from (text[start : start + 3] for start in range(0, len(text), 3))

    def close(self):
        pass


class FakeEngines:
    def __init__(self):
        self.words = ()
        self.embedder, self.language_models = FakeEmbedder(), {}
        self.quick_one, self.careful_one = FakeRecogniser("Planted a pear tree.", name="quick"), None
        self.the_voice = FakeVoice()

    def quick(self):
        return self.quick_one

    def listener(self):
        raise ModelMissingError("There is nothing to listen along with.")

    def careful(self):
        return self.careful_one

    second_opinion = careful

    def voice(self, code):
        return self.the_voice

    def is_stand_in(self, code):
        return False

    def use(self, models, preferred):
        pass

    def warm(self):
        return []

    def forget(self):
        self.words = ()


class FakeLight:
    def __init__(self):
        self.shown = ["off"]

    def show(self, signal):
        if signal != self.shown[-1]:
            self.shown.append(signal)


class FakeButton:
    def watch(self, report):
        self.report = report

    def tap(self):
        self.report("down")
        self.report("up")

    def close(self):
        pass


class FakeMicrophone:
    def __init__(self):
        self.plugged_in = True
        self._deliver = None

    @property
    def is_open(self):
        return self._deliver is not None

    def open(self, deliver):
        if not self.plugged_in:
            raise HardwareError("No working microphone was found.")
        self._deliver = deliver

    def deliver(self, sound):
        if deliver := self._deliver:
            deliver(sound)

    def hear(self, seconds, speech=True):
        """Speech is a tone that comes and goes."""
        for block in range(round(seconds * 10)):
            self.deliver(tone(0.1) if speech and block % 3 else silence(0.1, 48_000))

    def close(self):
        self._deliver = None


class FakeSpeaker:
    """While `busy` is set, it takes for ever over anything but a chime."""

    def __init__(self):
        self.played = []
        self.busy = threading.Event()
        self.plugged_in = True

    def play(self, sounds, stopped):
        if not self.plugged_in:
            raise HardwareError("No working speaker was found.")
        for sound in sounds:
            self.played.append(sound)
            while self.busy.is_set() and sound.seconds < 0.02 and not stopped():
                threading.Event().wait(0.002)
