import errno
import queue
import random
import threading
import time

import pytest

from daystone.appliance.chores import Chores
from daystone.appliance.loop import ButtonLoop, Limits
from daystone.appliance.playback import Playback
from daystone.appliance.worker import Faculties, Worker
from daystone.engines.recogniser import never
from daystone.errors import DiskFullError, HardwareError, ModelMissingError
from daystone.language import languages
from daystone.memory.entry import Scope
from daystone.skills.hearing import Hearing, Recognisers
from daystone.skills.speaking import Speech
from tests.fakes import FakeButton, FakeClock, FakeMicrophone, FakeRecogniser, FakeSpeaker, FakeVoice, at

PATIENCE = 30
NEVER_A_HOLD = Limits(hold_seconds=PATIENCE, dead_microphone_seconds=PATIENCE)


class Appliance:
    def __init__(self, owner, vault, limits):
        self.diary, self.spool = owner.diary, vault.spool
        self.button, self.microphone, self.speaker, self.voice = (
            FakeButton(),
            FakeMicrophone(),
            FakeSpeaker(),
            FakeVoice(),
        )
        self.recogniser = FakeRecogniser("Planted a pear tree.")
        self.events, self.history, self.troubles = queue.Queue(), [], []
        hearing = Hearing(
            vault.root, self.diary, owner.conversation, Recognisers(lambda: self.recogniser, lambda: None)
        )
        self.chores = Chores(vault.spool, self.diary, hearing)
        faculties = Faculties(
            hearing,
            Speech(lambda _: self.voice),
            self.chores,
            vault.recordings,
            languages()["en"],
            FakeClock(),
        )
        self.playback, self.worker = (
            Playback(self.speaker, self),
            Worker(faculties, self, chores_after=PATIENCE),
        )
        self.loop = ButtonLoop(
            self.button, self.microphone, self.playback, self.worker, vault.spool, FakeClock(), self, limits
        )
        self.thread = threading.Thread(target=self.loop.run, daemon=True)
        self.thread.start()
        self.expect("ready")

    def event(self, event):
        self.history.append(event)
        self.events.put(event)

    def answered(self, turn):
        pass

    def trouble(self, error):
        self.troubles.append(type(error))

    def expect(self, *events):
        assert tuple(self.events.get(timeout=PATIENCE) for _ in events) == events

    def begin(self, seconds):
        self.button.tap()
        self.expect("listening")
        self.microphone.hear(seconds)

    def entries_at_end(self):
        self.loop.stop()
        self.thread.join(PATIENCE)
        assert not self.thread.is_alive()
        self.worker.close()
        self.playback.close()
        assert not self.microphone.is_open
        assert list(self.chores.catch_up(at(), never)) == []
        return list(self.diary.entries.oldest_first(Scope.on_screen()))


@pytest.fixture
def start(owner, vault):
    return lambda limits=NEVER_A_HOLD: Appliance(owner, vault, limits)


def test_tap_speak_tap(start):
    box = start()
    assert not box.microphone.is_open
    box.begin(2.5)
    box.button.tap()
    box.expect("saved", "speaking", "idle")
    assert len(box.entries_at_end()) == 1
    assert box.recogniser.seconds_heard == [pytest.approx(2.5, abs=0.03)]
    assert box.voice.said == ["Saved."]


def test_hold_speak_release(start):
    box = start(Limits(hold_seconds=0))
    box.button.report("down")
    box.expect("listening")
    box.microphone.hear(1)
    box.button.report("up")
    box.expect("saved", "speaking", "idle")
    assert len(box.entries_at_end()) == 1


def test_a_tap_during_speech_stops_it_and_records_nothing(start):
    box = start()
    box.speaker.busy.set()
    box.begin(1)
    box.button.tap()
    box.expect("saved", "speaking")
    box.button.tap()
    box.expect("listening", "idle")
    assert len(box.entries_at_end()) == 1


def test_words_spoken_when_the_service_is_stopped_are_kept(start):
    box = start()
    box.begin(1.5)
    assert len(box.entries_at_end()) == 1
    assert box.recogniser.seconds_heard == [pytest.approx(1.5, abs=0.03)]


def test_the_end_of_keyboard_input_ends_the_loop_after_the_reply(start):
    box = start()
    box.begin(1)
    box.button.report("gone")
    box.expect("saved", "speaking", "idle")
    box.thread.join(PATIENCE)
    assert not box.thread.is_alive()


def test_at_the_limit_it_says_so_and_keeps_everything(start):
    box = start(Limits(hold_seconds=PATIENCE, recording_seconds=1))
    box.begin(1.2)
    box.expect("saved", "speaking", "idle")
    assert "longest entry" in box.voice.said[0]
    assert len(box.entries_at_end()) == 1


def test_a_microphone_that_dies_keeps_what_it_heard(start):
    box = start(Limits(hold_seconds=PATIENCE, dead_microphone_seconds=0.5))
    box.begin(1)
    box.expect("saved", "speaking", "idle")
    assert (box.troubles, len(box.entries_at_end())) == ([HardwareError], 1)


def test_an_unplugged_microphone_is_spoken_of_and_works_again_when_it_is_back(start):
    box = start()
    box.microphone.plugged_in = False
    box.button.tap()
    box.expect("speaking", "idle")
    assert "microphone" in box.voice.said[0]
    box.microphone.plugged_in = True
    box.begin(1)
    assert len(box.entries_at_end()) == 1


def test_an_unplugged_speaker_loses_no_entry(start):
    box = start()
    box.speaker.plugged_in = False
    box.begin(1)
    box.button.tap()
    box.expect("saved", "idle")
    assert (len(box.entries_at_end()), box.troubles) == (1, [HardwareError])


@pytest.mark.parametrize("failure", [ModelMissingError("No model."), RuntimeError("An engine crashed.")])
def test_a_failed_recogniser_is_spoken_of_and_the_recording_is_filed_later(start, failure):
    box = start()
    box.recogniser.texts = [failure, "Planted a pear tree."]
    box.begin(1)
    box.button.tap()
    box.expect("saved", "speaking", "idle")
    assert "recording is safe" in box.voice.said[0]
    assert len(box.entries_at_end()) == 1


def test_a_disk_that_fills_is_never_called_saved_and_what_was_sealed_is_kept(start, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    box = start()
    box.begin(1.5)
    while not any(box.spool.waiting()[0].glob("0*.age")):
        time.sleep(0.01)
    with monkeypatch.context() as patch:
        patch.setattr("daystone.vault.spool.write_durably", full)
        box.button.tap()
        box.expect("speaking", "idle")
    assert (box.troubles, len(box.entries_at_end())) == ([DiskFullError], 1)


@pytest.mark.parametrize("seed", range(6))
def test_however_the_button_is_mashed_each_saved_recording_is_one_entry(start, seed):
    chance, box = random.Random(seed), start(Limits(hold_seconds=0.01, dead_microphone_seconds=PATIENCE))
    moves = [
        box.button.tap,
        lambda: box.button.report("down"),
        lambda: box.button.report("up"),
        lambda: box.microphone.hear(0.2),
        lambda: time.sleep(0.03),
        box.speaker.busy.set,
        box.speaker.busy.clear,
    ]
    for _ in range(80):
        chance.choice(moves)()
    assert len(box.entries_at_end()) == box.history.count("saved") > 0
    assert box.troubles == []
