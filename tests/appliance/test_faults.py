import errno
import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest

from daystone.base.errors import DiskFullError, HardwareError, ModelMissingError
from daystone.base.files import write_durably
from tests.appliance.conftest import eventually


def test_a_microphone_that_dies_keeps_what_it_heard(box):
    box.start().begin(1)
    # Only now, or a busy machine might give the microphone up before its first sound.
    box.loop._limits = replace(box.loop._limits, dead_microphone=0.1)
    box.microphone.hear(0.1)
    box.expect("saved", "speaking", "idle")
    assert "microphone" in box.voice.said[0]
    assert (box.troubles, len(box.entries_at_end())) == ([HardwareError], 1)


def test_an_unplugged_microphone_is_spoken_of_and_works_again_when_it_is_back(box):
    box.start().microphone.plugged_in = False
    box.button.tap()
    box.expect("speaking", "idle")
    assert "microphone" in box.voice.said[0]
    box.microphone.plugged_in = True
    assert box.turn() == "Saved."


def test_an_unplugged_speaker_shows_on_the_light_and_loses_no_entry(box):
    box.start().speaker.plugged_in = False
    box.begin(1)
    box.button.tap()
    box.expect("saved", "idle")
    eventually(lambda: box.light.shown[-1] == "trouble")
    box.speaker.plugged_in = True
    box.turn()
    eventually(lambda: box.light.shown[-1] == "off")
    assert (len(box.entries_at_end()), box.troubles) == (2, [HardwareError])


@pytest.mark.parametrize("heard", ["", "Why did I quit my job?"])
def test_a_recording_that_made_no_entry_is_kept_until_the_owner_has_been_told(box, heard):
    box.start().speaker.plugged_in = False
    box.recogniser.texts = [heard]
    box.begin(1)
    box.button.tap()
    box.expect("saved", "idle")
    box.speaker.plugged_in = True
    eventually(lambda: box.recogniser.seconds_heard)
    assert "set aside one recording" in box.turn("Planted a pear tree.")
    assert "didn't hear any words" in box.turn("")
    assert box.turn("Planted a plum tree.") == "Saved."


@pytest.mark.parametrize("failure", [ModelMissingError("No model."), RuntimeError("An engine crashed.")])
def test_a_failed_recogniser_is_spoken_of_and_the_recording_is_filed_later(box, failure):
    box.start().recogniser.texts = [failure, "Planted a pear tree."]
    assert "recording is safe" in box.turn()
    assert len(box.entries_at_end()) == 1


def test_a_disk_that_is_getting_full_is_shown_and_spoken_of_once(box, monkeypatch):
    monkeypatch.setattr("daystone.vault.reserve.LOW_SPACE_BYTES", 500_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=400_000_000))
    box.start()
    eventually(lambda: box.light.shown[-1] == "trouble")
    assert ["nearly full" in box.turn() for _ in range(2)] == [True, False]


def full_disk(monkeypatch, has_room):
    def write(path, content):
        if not has_room():
            raise OSError(errno.ENOSPC, "No space left on device")
        write_durably(path, content)

    monkeypatch.setattr("daystone.vault.reserve.write_durably", write)


def test_a_disk_that_fills_in_mid_sentence_gives_up_its_reserve_and_keeps_it_all(box, monkeypatch):
    reserve = box.start().home / "reserve"
    eventually(reserve.exists)
    monkeypatch.setattr("daystone.vault.reserve.Reserve.hold", lambda _: None)
    box.begin(1)
    full_disk(monkeypatch, lambda: not reserve.exists())
    box.microphone.hear(2)
    box.button.tap()
    box.expect("saved", "speaking", "idle")
    assert box.recogniser.seconds_heard == [pytest.approx(3, abs=0.03)]


def test_with_no_room_at_all_it_never_says_saved_and_keeps_what_was_sealed(box, monkeypatch):
    box.start().begin(1.5)
    eventually(lambda: any(box.home.glob("spool/*/0*.age")))
    with monkeypatch.context() as patch:
        full_disk(patch, lambda: False)
        box.button.tap()
        box.expect("speaking", "idle")
    assert "disk is full" in box.voice.said[0]
    assert (box.troubles, len(box.entries_at_end())) == ([DiskFullError], 1)
