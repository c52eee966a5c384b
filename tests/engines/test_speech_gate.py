import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daystone.audio import SPEECH_RATE, Sound, join, silence
from daystone.engines import speech_gate
from daystone.engines.speech_gate import FRAME, LONGEST_SECONDS


def by_loudness(samples):
    return (np.abs(samples.reshape(-1, FRAME)).max(axis=1) > 0).astype(np.float32)


def talk(seconds):
    return Sound(np.random.default_rng(0).uniform(0.2, 0.9, round(seconds * SPEECH_RATE)).astype(np.float32))


def recording(*seconds):
    """Speech and silence by turns."""
    return join((silence if index % 2 else talk)(length) for index, length in enumerate(seconds))


def windows_of(sounds, together_seconds=0):
    def brief(first, second):
        return first.spoken_seconds + second.spoken_seconds <= together_seconds

    return list(speech_gate.windows(speech_gate.phrases(sounds, by_loudness), brief))


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    st.lists(st.sampled_from([0.1, 0.3, 0.5, 1.5, 4, 11.5, 31]), min_size=1, max_size=8), st.integers(1, 50)
)
def test_every_spoken_sample_is_heard_once_in_order_whatever_the_blocks(seconds, blocks):
    sound = recording(*seconds)
    windows = windows_of(map(Sound, np.array_split(sound.samples, blocks)))
    heard = np.concatenate([window.samples for window in windows])
    assert np.array_equal(heard[heard > 0], sound.samples[sound.samples > 0])
    assert max(window.seconds for window in windows) <= LONGEST_SECONDS
    assert [window.seconds for window in windows] == [window.seconds for window in windows_of([sound])]


@pytest.mark.parametrize(
    ("seconds", "together", "spoken"),
    [
        ((3, 0.6, 2), 0, [3, 2]),
        ((3, 0.6, 2), 6, [5]),
        ((3, 0.2, 2), 0, [5]),
        ((0.3, 60, 2), 0, [2]),
        ((3, 1, 0.8, 1, 2), 0, [3, 3]),
        ((3, 1, 0.8), 0, [4]),
        ((7, 0.2, 8), 0, [7, 8]),
        ((0, 30), 0, []),
    ],
    ids=[
        "pause",
        "one question",
        "breath",
        "fragment",
        "joins the next",
        "last",
        "too long without a pause",
        "silence",
    ],
)
def test_where_a_recording_is_cut(seconds, together, spoken):
    assert [round(window.spoken_seconds) for window in windows_of([recording(*seconds)], together)] == spoken


def test_an_endless_recording_is_read_only_as_far_as_needed():
    blocks = iter([recording(3, 1)] * 1000)
    next(speech_gate.windows(speech_gate.phrases(blocks, by_loudness), lambda first, second: False))
    assert len(list(blocks)) > 980


def test_samples_that_are_no_numbers_count_as_silence():
    assert windows_of([Sound(np.array([np.nan, np.inf] * 9000, dtype=np.float32))]) == []
