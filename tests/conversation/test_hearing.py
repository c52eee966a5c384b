import pytest

from daystone.app.chores import Chores
from daystone.base.cancellation import never
from daystone.base.errors import DamagedError, ModelMissingError
from daystone.conversation.hearing import Hearing
from daystone.diary.entry import Scope
from daystone.engines.models.store import ModelStore
from daystone.engines.recogniser import Transcript
from daystone.repair.idle_checks import IdleChecks
from daystone.text.folding import simplified, traditional
from daystone.vault.spool import Take, TakeInfo
from tests.fakes import FakeClock, FakeEngines, FakeRecogniser, at, tone


class Box:
    def __init__(self, owner, vault):
        self.vault, self.diary = vault, owner.diary
        self.engines = FakeEngines()
        self.quick = self.engines.quick_one
        self.hearing = Hearing(
            vault.root, owner.diary, owner.conversation, self.engines, simplified, owner.stand_in
        )

    def take(self, time="2026-12-31T19:00"):
        return self.vault.spool.seal([tone(1)], TakeInfo(at(time)))

    def catch_up(self, patient=False):
        home = self.vault.database.path.parent
        idle_checks = IdleChecks(self.vault, ModelStore(home / "no-models", "demo"))
        parts = (
            self.vault.spool,
            self.diary,
            self.hearing,
            FakeClock(),
            self.diary.insight.second_reader({}),
        )
        return list(Chores(*parts, idle_checks).catch_up(at(), never, patient))

    def entries(self):
        return list(self.diary.entries.oldest_first(Scope.on_screen()))


@pytest.fixture
def box(owner, vault):
    return Box(owner, vault)


def test_an_entry_is_stored_in_simplified_script_with_its_recording(box):
    box.quick.texts = ["今天種了一棵梨樹。"]
    entry = box.hearing.answer(box.take()).reply.saved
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


def test_keep_that_secret_is_obeyed_after_waiting_and_delete_that_is_not(box):
    box.quick.texts = ["Delete that.", "Planted a pear tree.", "Keep that secret.", "Bought a ring."]
    for minute in range(4):
        box.take(f"2026-12-31T19:0{minute}").release()
    box.catch_up()
    assert [entry.audience for entry in box.entries()] == ["secret", "owner"]


def test_a_damaged_or_troublesome_take_is_left_and_holds_up_no_other(box):
    box.quick.texts = [RuntimeError("private words"), "Planted a pear tree."]
    takes = [box.take(f"2026-12-31T19:0{minute}") for minute in range(3)]
    takes[-1].pieces()[0].write_bytes(b"rot")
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
    box.engines.careful_one = FakeRecogniser(careful, name="careful")
    assert box.catch_up() == box.catch_up() == []
    assert [entry.text for entry in box.entries()] == [stored]
    assert len(box.engines.careful_one.seconds_heard) == 1
    assert bool(owner.says("When did I plant the plum tree?").sources) == (careful == stored)


def test_a_correction_is_never_overwritten_even_by_a_pass_that_was_already_running(box):
    entry = box.hearing.answer(box.take()).reply.saved

    class CorrectedMeanwhile(FakeRecogniser):
        def transcribe(self, sounds, cancelled):
            box.diary.entries.correct(entry, "Planted a Conference pear.", "en")
            return super().transcribe(sounds, cancelled)

    box.engines.careful_one = CorrectedMeanwhile("Planted a pair of trees.")
    assert box.catch_up() == []
    assert [entry.text for entry in box.entries()] == ["Planted a Conference pear."]
    assert box.vault.database.value("SELECT uncorrected FROM entries") == "Planted a pear tree."


@pytest.mark.parametrize(
    ("quick", "heard"),
    [
        (Transcript("Water died today.", "en", doubt=1.5), "What did I do today?"),
        (Transcript("Water died today.", "en", doubt=0.2), "Water died today."),
        (Transcript("Long words. " * 20, "en", doubt=1.5), "Long words. " * 20),
    ],
    ids=["unsure", "sure", "long"],
)
def test_only_a_short_utterance_in_doubt_is_heard_again_at_once(box, quick, heard):
    box.quick.texts, box.engines.careful_one = [quick], FakeRecogniser("What did I do today?")
    assert box.hearing.answer(box.take()).heard == heard


def test_the_owners_script_is_stored_and_found_by_either(box, owner):
    box.quick.texts = ["今天去理发了，买了面包。"]
    hearing = Hearing(box.vault.root, box.diary, owner.conversation, box.engines, traditional, owner.stand_in)
    entry = hearing.answer(box.take()).reply.saved
    assert entry.text == "今天去理髮了，買了麵包。"
    assert owner.says("我什么时候买的面包").sources[0].id == entry.id


def test_the_word_list_reaches_the_recogniser_and_the_segmenter(box, owner):
    entry = owner.wrote("2026-12-01", "今天和乐高兴去了公园。")
    box.diary.insight.vocabulary.add("乐高兴")
    box.hearing.answer(box.take())
    assert box.engines.words == ["乐高兴"]
    indexed = "SELECT words FROM keywords WHERE rowid = ?"
    assert "乐高兴" in box.vault.database.value(indexed, (entry.seq,)).split()
    box.diary.insight.vocabulary.remove("乐高兴")
    assert "乐高兴" not in box.vault.database.value(indexed, (entry.seq,)).split()


def test_a_take_that_always_fails_rests_in_the_service_but_not_when_asked_for(box):
    box.quick.texts = [RuntimeError()]
    box.take().release()
    assert all(len(box.catch_up(patient=True)) == 1 for _ in range(6))
    assert len(box.quick.seconds_heard) == 3
    box.quick.texts = ["At last."]
    assert box.catch_up() == []
    assert [entry.text for entry in box.entries()] == ["At last."]


def test_an_entry_that_the_careful_recogniser_always_fails_on_keeps_its_text_and_blocks_no_other(box):
    for _ in range(2):
        box.hearing.answer(box.take())
    box.engines.careful_one = FakeRecogniser(*[RuntimeError()] * 3, "Planted a plum tree.")
    assert [len(box.catch_up()) for _ in range(4)] == [1, 1, 1, 0]
    assert [entry.text for entry in box.entries()] == ["Planted a pear tree.", "Planted a plum tree."]


def test_a_waiting_secret_is_never_speakable_whatever_came_between(box):
    box.quick.texts = ["Keep that secret.", "", "Bought a ring."]
    for time in ("2026-12-01T09:00", "2026-12-31T19:00", "2026-12-31T19:01"):
        box.take(time).release()
    for take in box.vault.spool.left_behind():
        box.hearing.file(take)
        assert all(entry.audience == "secret" for entry in box.entries())
    assert len(box.entries()) == 1


def test_after_a_failed_hearing_that_is_the_recording_which_waits(box):
    box.quick.texts = ["Planted a pear tree.", RuntimeError(), "Keep that secret.", "Bought a ring."]
    box.hearing.answer(box.take("2026-12-31T19:00"))
    with pytest.raises(RuntimeError):
        box.hearing.answer(box.take("2026-12-31T19:01"))
    box.hearing.answer(box.take("2026-12-31T19:02"))
    box.catch_up()
    assert [entry.audience for entry in box.entries()] == ["owner", "secret"]


def test_a_request_for_secrecy_that_fails_half_way_is_honoured_later(box, monkeypatch):
    box.quick.texts = ["Bought a ring.", "Keep that secret."]
    box.hearing.answer(box.take())
    with monkeypatch.context() as patch:
        patch.setattr(box.diary.entries, "set_audience", None)
        with pytest.raises(TypeError):
            box.hearing.answer(box.take())
    box.catch_up()
    assert [entry.audience for entry in box.entries()] == ["secret"]


def test_a_misheard_request_for_secrecy_is_honoured_by_the_careful_pass(box):
    box.quick.texts = ["Bought a ring.", "Keep that sacred."]
    for minute in range(2):
        box.hearing.answer(box.take(f"2026-12-31T19:0{minute}"))
    box.engines.careful_one = FakeRecogniser("Bought a ring.", "Keep that secret.")
    box.catch_up()
    assert box.entries()[0].audience == "secret"


def test_a_failed_second_opinion_leaves_the_first(box):
    box.quick.texts = [Transcript("Lock my diary.", "en", doubt=1.5)]
    box.engines.careful_one = FakeRecogniser(RuntimeError())
    assert box.hearing.answer(box.take()).reply.locks


def test_with_nothing_to_do_the_chores_write_nothing(box):
    box.hearing.answer(box.take())
    box.catch_up()
    before = box.vault.database.value("SELECT total_changes()")
    assert box.catch_up() == []
    assert box.vault.database.value("SELECT total_changes()") == before
