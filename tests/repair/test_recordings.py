import time
from contextlib import closing
from dataclasses import replace

import pytest

from daystone.app.device import Device
from daystone.app.session import Session
from daystone.base.cancellation import never
from daystone.base.errors import DamagedError
from daystone.base.settings import Places
from daystone.diary.entry import Utterance
from daystone.doctor.checks import examine
from tests.conftest import PASSPHRASE
from tests.fakes import FakeClock, FakeEngines, at
from tests.repair.damaging import flip_at


def opened(box, clock=None):
    device = Device(Places(box.home, box.home / "no-models"))
    device.engines, device.clock = FakeEngines(), clock or FakeClock()
    return closing(Session(device, box.root))


def idles(box, patient=False):
    with opened(box, box.clock) as session:
        return [type(it) for it in session.chores.catch_up(box.clock.now(), never, patient)]


def spoil(box, entry):
    flip_at(next(box.home.glob(f"recordings/*/{entry.id}.*")), 300)


def doctors_word(box):
    findings = examine(Places(box.home, box.home / "no-models"), lambda: PASSPHRASE)
    return next(it for it in findings if it.check == "recordings").status


def test_lost_words_are_heard_again_as_secrets_on_their_day_and_the_trash_stays_the_trash(box):
    kept, deleted = box.spoke("Spoken, one.", "2026-03-05T21:00"), box.spoke("Spoken, two.", "2026-03-06")
    box.diary.scribe.trash(deleted, at())
    question = Utterance("Spoken, three?", "en", at(), box.spoke("Was a turn.", "2026-03-07").id, "fake")
    box.vault.database.rows("DELETE FROM entries WHERE id = ?", (question.id,))
    box.diary.turns.add(question, "question")
    box.shut()
    box.lose_pages_with("Spoken, ")
    assert {(it.id, it.day) for it in box.repair().heard_again} == {(it.id, it.day) for it in (kept, deleted)}
    with opened(box) as session:
        assert list(session.chores.file_and_carry_out(never)) == []
        again, diary = session.diary.entries.anywhere(kept.id), session.diary
        assert (again.text, again.audience) == ("Planted a pear tree.", "secret")
        assert (again.day, again.moment.time) == (kept.day, kept.moment.time)
        assert [it.id for it in diary.trash.contents()] == [deleted.id]
        assert diary.turns.by_id(question.id).said.audience == "secret"


def test_a_recording_that_was_being_erased_is_not_heard_again(box):
    entry = box.spoke("Regretted.", "2026-03-05")
    box.diary.scribe.trash(entry, at())
    box.diary.trash.erase()
    box.shut()
    box.lose_roots_of("erased_recordings")
    assert not box.repair().has_losses
    assert box.reopened().vault.spool.waiting() == []


def test_doctor_mends_a_recording_from_the_backup_and_repair_names_one_that_it_cannot(box, disk):
    backed_up = box.spoke("One.", "2026-03-05")
    sound = box.vault.recordings.read(backed_up.id)
    box.add_target(disk).run()
    later = box.spoke("Two.", "2026-03-06")
    assert doctors_word(box) == "ok"
    spoil(box, backed_up)
    assert (doctors_word(box), box.vault.recordings.read(backed_up.id)) == ("warning", sound)
    spoil(box, later)
    assert doctors_word(box) == "fault"
    assert [(it.id, it.day) for it in box.repair().recordings_lost] == [(later.id, later.day)]
    assert (doctors_word(box), box.repair().has_losses, idles(box)) == ("ok", False, [])


def test_idle_checks_reach_every_recording_in_turn_and_the_next_backup_mends_it(box, disk, monkeypatch):
    monkeypatch.setattr("daystone.repair.idle_checks.RECORDINGS_A_DAY", 2)
    last = max((box.spoke(f"Take {n}.", "2026-03-05") for n in range(3)), key=lambda entry: entry.id)
    box.add_target(disk).run()
    spoil(box, last)
    assert idles(box, patient=True) == idles(box, patient=True) == []
    box.clock.wait(days=1)
    revision = box.backups.revision()
    assert idles(box, patient=True) == [DamagedError]
    assert box.backups.revision() != revision
    box.run()
    assert (box.vault.recordings.is_whole(last.id), idles(box, patient=True)) == (True, [])


@pytest.mark.parametrize(("days", "is_kept"), [(29, True), (31, False)])
def test_the_kept_file_goes_after_thirty_days(box, days, is_kept):
    box.shut()
    box.lose_roots_of("unread")
    box.repair()
    now = box.clock.now()
    box.clock.moment = replace(now, time=now.time.fromtimestamp(time.time() + days * 86400, now.time.tzinfo))
    assert idles(box) == []
    assert (box.home / "damaged").exists() == is_kept
