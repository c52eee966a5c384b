import os
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daystone.audio import SPEECH_RATE, Sound, join
from daystone.base.cancellation import Interrupted
from daystone.engines.live import LiveListener
from daystone.engines.recogniser import Transcript
from daystone.engines.speech_gate import FRAME
from daystone.engines.yielding import Yielding, load_at_lowest_priority


def word(number, seconds=0.4):
    """A word is a steady level, from which its number can be read back."""
    return Sound(np.full(round(seconds * SPEECH_RATE), 0.2 + number / 1000, np.float32))


def pause(seconds):
    return Sound(np.zeros(round(seconds * SPEECH_RATE), np.float32))


class LevelReader:
    name = "levels"

    def __init__(self):
        self.seconds_heard = []

    def transcribe(self, sounds):
        sound = join(sounds)
        self.seconds_heard.append(sound.seconds)
        levels, counts = np.unique(np.round(sound.samples * 1000), return_counts=True)
        return Transcript(
            " ".join(str(int(level) - 200) for level in levels[(levels > 0) & (counts > 2000)]), "en"
        )


def listen(sounds, every=1):
    reader = LevelReader()
    listener = LiveListener(
        reader, lambda samples: (samples.reshape(-1, FRAME).max(axis=1) > 0.1).astype(np.float32)
    )
    samples = join(sounds).samples
    for block, start in enumerate(range(0, len(samples), 1600)):
        listener.feed(Sound(samples[start : start + 1600]))
        if block % every == 0:
            listener.advance()
    return listener, reader


def test_after_a_pause_nothing_is_left_to_do_at_the_release():
    listener, reader = listen([pause(1), word(1), word(2), pause(0.5)])
    passes = len(reader.seconds_heard)
    assert listener.finish().text == "1 2"
    assert len(reader.seconds_heard) == passes == 1


def test_a_question_with_a_long_pause_in_it_is_still_heard_whole():
    listener, reader = listen([word(1), pause(20), word(2)])
    assert listener.finish().text == "1 2"
    assert reader.seconds_heard[-1] < 4


@settings(max_examples=25)
@given(st.lists(st.sampled_from([0.06, 0.06, 0.25, 0.6, 3]), min_size=1, max_size=120), st.integers(1, 30))
def test_no_word_is_lost_or_doubled_and_little_is_held(pauses, every):
    listener, reader = listen(
        [sound for number, seconds in enumerate(pauses) for sound in (word(number), pause(seconds))], every
    )
    assert listener.finish().text.split() == [str(number) for number in range(len(pauses))]
    assert max(reader.seconds_heard) < 30


@pytest.mark.parametrize(
    ("sounds", "every"), [([pause(3)], 1), ([word(1, seconds=130)], 10_000)], ids=["silence", "far behind"]
)
def test_in_doubt_it_leaves_the_whole_recording_to_be_heard(sounds, every):
    assert listen(sounds, every)[0].finish() is None


def test_a_yielding_recogniser_returns_while_its_model_is_still_in_a_pass():
    in_pass, may_end = threading.Event(), threading.Event()

    class Stuck:
        name = "stuck"

        def transcribe(self, sounds, cancelled):
            in_pass.set()
            may_end.wait(30)
            self.was_told_to_stop = cancelled()

    stuck = Stuck()
    with ThreadPoolExecutor(1) as executor:
        with pytest.raises(Interrupted):
            Yielding(stuck, executor).transcribe([], in_pass.is_set)
        may_end.set()
    assert stuck.was_told_to_stop


def test_only_threads_started_by_the_load_have_the_lowest_priority():
    may_end = threading.Event()
    of_the_model = threading.Thread(target=may_end.wait, daemon=True)
    load_at_lowest_priority(of_the_model.start)
    policies = [os.sched_getscheduler(thread) for thread in (of_the_model.native_id, 0)]
    may_end.set()
    assert policies == [os.SCHED_IDLE, os.SCHED_OTHER]
