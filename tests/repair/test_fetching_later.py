"""A repair goes on without its backup, and a later one fetches what was missing."""

from datetime import date, timedelta

import pytest

from daystone.base.cancellation import never
from daystone.base.settings import Places
from daystone.diary.entry import Scope
from daystone.doctor.checks import examine
from daystone.repair.late_recovery import LateRecovery
from daystone.repair.outcome import ranges
from daystone.repair.repair import Repair
from daystone.text.language import languages
from tests.backup.device import restored
from tests.conftest import PASSPHRASE
from tests.fakes import FakeClock
from tests.repair.test_recordings import opened

REMINDER = (
    "INSERT INTO reminders VALUES ('r', 'see Dr Wu', '{}', '{}', 9, '', 0, NULL, NULL, NULL, NULL, NULL)"
)


def repaired_without(box, disk):
    away = disk.rename(disk.with_name("unplugged"))
    assert box.repair().awaited == [str(disk)]
    assert box.repair().awaited == [str(disk)]
    away.rename(disk)
    return box.reopened()


def repaired_again(box):
    box.shut()
    return box.repair(), box.reopened()


def spoken(box):
    return {it.id for it in box.diary.entries.oldest_first(Scope.without_secrets())}


def test_it_ends_as_a_repair_with_the_backup_would_have(box, disk):
    box.add_target(disk).run()
    _, corrected, erased, trashed, untouched = box.withdraw_four()
    box.shut()
    box.lose_pages_with("Entry 0 of", "Entry 1 of", "Entry 3 of", "Entry 4 of")
    again = repaired_without(box, disk)
    again.run()
    findings = examine(Places(box.home, box.home / "no-models"), lambda: PASSPHRASE)
    assert next(it for it in findings if it.check in ("repair", "backup")).status == "fault"
    outcome, again = repaired_again(again)
    assert ([it.id for it in outcome.made_secret], outcome.awaited, outcome.lost) == ([corrected.id], [], [])
    assert spoken(again) == {it.id for it in box.entries[4:]}
    assert (box.entry(erased), bool(box.entry(trashed).trashed)) == (None, True)
    assert again.vault.database.value("SELECT 1 FROM keywords WHERE rowid = ?", (untouched.seq,))
    outcome, again = repaired_again(again)
    assert (outcome.has_losses, outcome.has_fetched, len(again.texts())) == (False, False, 19)


def test_what_the_owner_did_meanwhile_stands(box, disk):
    box.add_target(disk).run()
    box.shut()
    box.lose_roots_of("sqlite_autoindex_entries_1", "entries_by_day", "entries_by_instant")
    box.lose_pages_with("Entry 0 of")
    again = repaired_without(box, disk)
    erased, corrected, hidden = box.entries[-3:]
    again.erase(erased)
    again.diary.scribe.correct(corrected, "Put right.")
    again.diary.scribe.set_audience(hidden, "secret")
    again.wrote(box.entries[0].text, "2026-01-10")
    outcome, again = repaired_again(again)
    assert outcome.from_backup > 0
    assert sorted(again.texts()) == sorted(["Put right.", hidden.text, *(it.text for it in box.entries[:-3])])
    assert hidden.id not in spoken(again)


@pytest.mark.parametrize("is_cut_off", [False, True])
def test_after_the_whole_file_was_lost_new_entries_keep_their_numbers(box, disk, monkeypatch, is_cut_off):
    box.diary.resurfacing.tiers.set_tier(box.entries[0], "unforgettable", date(2026, 3, 1))
    box.vault.database.rows(REMINDER)
    sound = box.vault.recordings.read((said := box.spoke("Spoken.", "2026-03-05")).id)
    box.add_target(disk).run()
    box.shut()
    box.path.write_bytes(b"")
    box.vault.recordings.erase(said.id)
    again = repaired_without(box, disk)
    new = again.wrote("A new start.")
    if is_cut_off:
        with monkeypatch.context() as cutting:
            cutting.setattr(LateRecovery, "_take_recordings", lambda *_: 1 / 0)
            with pytest.raises(ZeroDivisionError):
                repaired_again(again)
        again = box.reopened()
    outcome, again = repaired_again(again)
    rows = again.vault.database.rows
    assert (len(outcome.made_secret), spoken(again), len(again.texts())) == (21, {new.id}, 23)
    assert rows("SELECT id FROM keepings JOIN entries ON seq = entry") == [(box.entries[0].id,)]
    assert (rows("SELECT due FROM reminders"), list(outcome.kept_as_secrets)) == ([(9,)], ["reminders"])
    assert again.vault.recordings.read(said.id) == sound
    again.run()


def test_an_entry_that_was_heard_again_gets_its_correction_back_and_is_not_doubled(box, disk):
    box.diary.scribe.correct(said := box.spoke("Met Anne.", "2026-03-05"), "Met Ann.")
    box.add_target(disk).run()
    box.shut()
    box.lose_pages_with("Met Ann")
    again = repaired_without(box, disk)
    with opened(again) as session:
        assert list(session.chores.file_and_carry_out(never)) == []
    _, again = repaired_again(again)
    assert (box.entry(said).text, box.entry(said).audience, len(again.texts())) == ("Met Ann.", "secret", 21)


def test_restoring_a_snapshot_from_in_between_fetches_the_rest_too(box, disk, tmp_path):
    box.add_target(disk).run()
    box.diary.scribe.set_audience(box.entries[7], "secret")
    box.shut()
    box.lose_pages_with("Entry 7 of")
    again = repaired_without(box, disk)
    again.wrote("Since the repair.")
    again.run()
    new = restored(disk.rename(tmp_path / "elsewhere"), tmp_path / "blank", box.root)
    assert new.choice.fuller.manifest.entries == 20 > len(new.texts())
    assert Repair(new.closed, box.root, FakeClock()).finish_after_restore(new.access).awaited == []
    assert (len(new.texts()), len(spoken(new))) == (21, 20)


def test_a_target_that_was_removed_is_not_asked_for(box, disk):
    box.add_target(disk).run()
    box.shut()
    box.lose_pages_with("Entry 7 of")
    again = repaired_without(box, disk)
    again.backups.remove(again.backups.targets.all()[0])
    assert not repaired_again(again)[0].has_losses


def test_a_loss_that_cannot_be_counted_is_told_first(box):
    box.shut()
    box.path.write_bytes(b"")
    outcome = box.repair()
    for language in languages().values():
        told = outcome.told_in(language)
        assert told[0] == language.page["repair-uncounted"].format(count=0)
        assert {language.page["repair-missing-reminders"], language.page["repair-missing-facts"]} <= set(told)


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        ([], []),
        ([3, 1, 2, 2, 9], [(1, 3), (9, 9)]),
        ([0, 2, 4, 10, 20, 30, 40, 50, 52], [(0, 4), (10, 10), (20, 20), (30, 30), (40, 40), (50, 52)]),
    ],
)
def test_days_are_told_as_a_few_ranges(days, expected):
    def day(number):
        return date(2026, 1, 1) + timedelta(number)

    assert ranges(map(day, days)) == [(day(first), day(last)) for first, last in expected]
