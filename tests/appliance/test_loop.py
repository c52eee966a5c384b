import random
import threading
import time

import pytest

from daystone.appliance.states import Limits, State
from daystone.base.errors import DaystoneError
from tests.appliance.conftest import PATIENCE, eventually
from tests.fakes import FakeRecogniser


def test_every_state_has_a_timeout():
    assert all(0 < Limits().of(state) < 600 for state in State)


def test_tap_speak_tap(box, monkeypatch):
    monkeypatch.setattr("daystone.appliance.loop._SAVED_LIGHT_SECONDS", PATIENCE)
    box.start()
    assert not box.microphone.is_open
    box.begin(2.5)
    box.button.tap()
    box.expect("saved", "speaking", "idle")
    assert not box.microphone.is_open
    assert box.light.shown[:3] == ["off", "listening", "saved"]
    assert len(box.entries_at_end()) == 1
    assert box.recogniser.seconds_heard == [pytest.approx(2.5, abs=0.03)]
    assert box.voice.said == ["Saved."]


def test_hold_speak_release(box):
    box.start(hold=0).button.report("down")
    box.expect("listening")
    box.microphone.hear(1)
    box.button.report("up")
    box.expect("saved", "speaking", "idle")
    assert len(box.entries_at_end()) == 1


def test_the_microphone_is_open_before_the_start_sound(box):
    was_open = []
    box.speaker.play = lambda sounds, stopped: was_open.append(box.microphone.is_open)
    box.start().begin(0)
    eventually(lambda: was_open)
    assert was_open == [True]


def test_a_pause_does_not_end_a_recording_but_a_forgotten_one_ends_and_is_kept(box):
    box.start(forgotten=5).begin(1)
    box.microphone.hear(4, speech=False)
    box.microphone.hear(1)
    box.microphone.hear(5.5, speech=False)
    box.expect("saved", "speaking", "idle")
    assert len(box.entries_at_end()) == 1
    assert box.recogniser.seconds_heard[0] > 10


def test_at_the_limit_it_says_so_and_keeps_everything(box):
    box.start(recording=1).begin(1.2)
    box.expect("saved", "speaking", "idle")
    assert "longest entry" in box.voice.said[0]
    assert len(box.entries_at_end()) == 1


def test_a_tap_during_speech_stops_it_and_records_nothing(box):
    box.start().speaker.busy.set()
    box.begin(1)
    box.button.tap()
    box.expect("saved", "speaking")
    box.button.tap()
    box.expect("idle")
    assert len(box.entries_at_end()) == 1


def test_a_hold_during_speech_stops_it_and_listens(box):
    box.start(hold=0.05).speaker.busy.set()
    for _ in range(2):
        box.button.report("down")
        box.expect("listening")
        box.microphone.hear(1)
        time.sleep(0.06)
        box.button.report("up")
        box.expect("saved", "speaking")
    assert len(box.entries_at_end()) == 2


@pytest.fixture
def asked(box):
    box.start().turn("Took my first guitar lesson.")
    assert box.turn("When was my piano lesson?", then="listening").endswith("closest entry?")
    assert box.microphone.is_open
    eventually(lambda: box.light.shown[-1] == "listening")
    box.voice.said.clear()
    return box


def answer(box, text):
    box.recogniser.texts = [text]
    box.microphone.hear(1)
    box.microphone.hear(1.2, speech=False)


def test_after_a_question_yes_needs_no_press(asked):
    answer(asked, "Yes, please.")
    asked.expect("speaking", "idle")
    assert "guitar" in " ".join(asked.voice.said)


def test_after_a_question_silence_is_dropped_without_a_word(asked):
    asked.recogniser.texts = [""]
    asked.microphone.hear(5.2, speech=False)
    asked.expect("idle")
    assert (asked.voice.said, len(asked.entries_at_end())) == ([], 1)
    assert len(list((asked.home / "recordings").rglob("*.age"))) == 2


def test_talk_overheard_after_a_question_is_no_entry_unless_the_owner_says_so(asked):
    answer(asked, "The kettle is boiling.")
    asked.expect("speaking", "idle")
    assert len(asked.entries()) == 1
    asked.turn("That was for the diary.")
    assert asked.entries()[1].text == "The kettle is boiling."


def test_nothing_overheard_after_a_question_changes_the_diary(asked):
    answer(asked, "Delete the last entry.")
    asked.expect("speaking", "idle")
    assert len(asked.entries()) == 1


def test_volume_and_speed_are_set_by_voice_and_last(box):
    box.start().turn("Hello there, diary of mine.")
    usual = max(sound.samples.max() for sound in box.speaker.played if sound.seconds < 0.02)
    assert box.turn("Turn it down") == "Volume seven of ten."
    box.turn("慢一点")
    box.running.close()
    box.speaker.played.clear()
    box.start().turn("Hello again, diary of mine.")
    assert max(sound.samples.max() for sound in box.speaker.played if sound.seconds < 0.02) == pytest.approx(
        usual / 2**0.5, rel=0.02
    )
    assert box.voice.pace < 1


def test_words_spoken_when_the_service_is_stopped_are_kept(box):
    box.start().begin(1.5)
    assert len(box.entries_at_end()) == 1
    assert box.recogniser.seconds_heard == [pytest.approx(1.5, abs=0.03)]


def test_the_end_of_keyboard_input_ends_the_loop_after_the_reply(box):
    box.start().begin(1)
    box.button.report("gone")
    box.expect("saved", "speaking", "idle")
    box.thread.join(PATIENCE)
    assert not box.thread.is_alive()


def test_thinking_that_takes_too_long_frees_the_button_and_loses_nothing(box, monkeypatch):
    monkeypatch.setattr("daystone.appliance.loop._SAVED_LIGHT_SECONDS", 0)
    may_finish = threading.Event()

    class Slow(FakeRecogniser):
        def transcribe(self, sounds, cancelled):
            may_finish.wait(PATIENCE)
            return super().transcribe(sounds, cancelled)

    box.engines.quick_one = Slow("Planted a pear tree.")
    box.start(thinking=0.1).begin(1)
    box.button.tap()
    box.expect("saved", "idle")
    may_finish.set()
    assert "thinking" in box.light.shown
    assert (box.troubles, len(box.entries_at_end())) == ([DaystoneError], 1)


def test_background_work_gives_way_in_the_middle_of_a_job(box):
    started = threading.Event()

    class Endless(FakeRecogniser):
        def transcribe(self, sounds, cancelled):
            started.set()
            eventually(cancelled)
            return super().transcribe(sounds, cancelled)

    box.start().turn()
    box.engines.careful_one = Endless("Never reached.")
    box.order("unlock")
    assert started.wait(PATIENCE)
    assert box.turn() == "Saved."
    assert box.troubles == []


@pytest.mark.parametrize("seed", range(5))
def test_however_the_button_is_mashed_nothing_saved_is_lost_or_doubled(box, seed, monkeypatch):
    chance, visited = random.Random(seed), set()
    box.start(hold=0.02).turn("Took my first guitar lesson.")
    box.recogniser.texts = [
        chance.choice(["Planted a pear tree.", "When was my piano lesson?"]) for _ in range(200)
    ]
    enter = box.loop._enter
    monkeypatch.setattr(box.loop, "_enter", lambda state: (visited.add(state), enter(state)))

    def await_reply():
        """However busy the machine is, or it might never get a word in."""
        box.loop._post((caught_up := threading.Event()).set)
        assert caught_up.wait(PATIENCE)
        passing = {State.THINKING} if box.speaker.busy.is_set() else {State.THINKING, State.SPEAKING}
        eventually(lambda: box.loop.state not in passing)

    moves = [
        box.button.tap,
        lambda: box.button.report("down"),
        lambda: box.button.report("up"),
        lambda: box.microphone.hear(0.2),
        lambda: time.sleep(0.04),
        await_reply,
        box.speaker.busy.set,
        box.speaker.busy.clear,
    ]
    for count in range(3000):
        chance.choice(moves)()
        if count >= 80 and visited == set(State):
            break
    assert visited == set(State)
    entries = box.entries_at_end()
    with box.opened() as session:
        pressed_for = [turn for turn in session.diary.turns.oldest_first() if turn.intent != "nothing"]
    assert len(entries) + len(pressed_for) == box.history.count("saved")
    assert box.troubles == []
