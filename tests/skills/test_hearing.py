import pytest

from daystone.appliance.chores import Chores
from daystone.engines.recogniser import never
from daystone.errors import DamagedError, ModelMissingError
from daystone.memory.entry import Scope
from daystone.skills.hearing import Hearing, Recognisers
from daystone.vault.spool import About, Take
from tests.fakes import FakeRecogniser, at, tone


class Box:
    def __init__(self, owner, vault):
        self.vault, self.diary = vault, owner.diary
        self.quick, self.careful = FakeRecogniser("Planted a pear tree.", name="quick"), None
        recognisers = Recognisers(lambda: self.quick, lambda: self.careful)
        self.hearing = Hearing(vault.root, owner.diary, owner.conversation, recognisers)

    def take(self, time="2026-12-31T19:00"):
        return self.vault.spool.seal([tone(1)], About(at(time)))

    def catch_up(self):
        return list(Chores(self.vault.spool, self.diary, self.hearing).catch_up(at(), never))

    def entries(self):
        return list(self.diary.entries.oldest_first(Scope.on_screen()))


@pytest.fixture
def box(owner, vault):
    return Box(owner, vault)


def test_an_entry_is_stored_in_simplified_script_with_its_recording(box):
    box.quick.texts = ["今天種了一棵梨樹。"]
    entry = box.hearing.answer(box.take()).reply.kept
    assert (entry.text, entry.language) == ("今天种了一棵梨树。", "zh")
    assert box.diary.recordings.read(entry.id).startswith(b"OggS")
    assert box.vault.spool.waiting() == []


def test_no_speech_adds_no_entry_and_the_recording_is_kept_for_a_while(box):
    box.quick.texts = [""]
    assert box.hearing.answer(box.take()).reply.intent == "nothing"
    [turn] = box.diary.turns.oldest_first()
    assert box.diary.recordings.read(turn.said.id)
    assert box.entries() == []


def test_a_recording_made_without_a_model_is_filed_later_under_its_own_time(box):
    box.quick.texts = [ModelMissingError("No model."), ModelMissingError("No model."), "Planted a pear tree."]
    with pytest.raises(ModelMissingError):
        box.hearing.answer(box.take("2026-12-01T09:00"))
    assert [type(error) for error in box.catch_up()] == [ModelMissingError]
    assert box.catch_up() == []
    assert [entry.moment for entry in box.entries()] == [at("2026-12-01T09:00")]


def test_a_cut_after_the_commit_does_not_file_it_twice(box, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Take, "discard", lambda _: None)
        box.hearing.answer(box.take())
    assert box.catch_up() == []
    assert (len(box.entries()), box.vault.spool.waiting()) == (1, [])


def test_of_the_commands_that_waited_only_keep_that_secret_is_run(box):
    box.quick.texts = ["Bought a ring.", "Keep that secret.", "Planted a pear tree.", "Delete that."]
    for minute in range(4):
        box.take(f"2026-12-31T19:0{minute}").release()
    box.catch_up()
    assert [entry.audience for entry in box.entries()] == ["secret", "owner"]


def test_a_damaged_or_troublesome_take_is_left_and_holds_up_no_other(box):
    box.quick.texts = [RuntimeError("private words"), "Planted a pear tree."]
    takes = [box.take(f"2026-12-31T19:0{minute}") for minute in range(3)]
    takes[0].pieces()[0].write_bytes(b"rot")
    for take in takes:
        take.release()
    damaged, fault = box.catch_up()
    assert isinstance(damaged, DamagedError)
    assert "private" not in str(fault)
    assert (len(box.entries()), len(box.vault.spool.waiting())) == (1, 2)


@pytest.mark.parametrize(
    ("careful", "stored"),
    [("Planted a plum tree.", "Planted a plum tree."), ("Plum.", "Planted a pear tree.")],
)
def test_the_careful_recogniser_rewrites_an_entry_once_unless_it_heard_far_less(box, owner, careful, stored):
    box.hearing.answer(box.take())
    box.careful = FakeRecogniser(careful, name="careful")
    assert box.catch_up() == box.catch_up() == []
    assert [entry.text for entry in box.entries()] == [stored]
    assert len(box.careful.seconds_heard) == 1
    assert bool(owner.says("When did I plant the plum tree?").sources) == (careful == stored)
