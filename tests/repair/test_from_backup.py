import pytest

from daystone.base.errors import UnreachableError
from daystone.diary.entry import Scope
from tests.backup.device import restored, snapshots
from tests.repair.damaging import clear_pages

INDEXES = ("sqlite_autoindex_entries_1", "entries_by_day", "entries_by_instant")


@pytest.fixture
def box(box, disk):
    box.add_target(disk).run()
    return box


def test_a_current_backup_fills_every_gap_and_backups_go_on(box, disk, tmp_path):
    folder = box.device_folder(disk)
    box.shut()
    box.lose_pages_with("Entry 7 of")
    outcome = box.repair()
    assert (outcome.has_losses, outcome.from_backup > 0) == (False, True)
    assert box.rows() == box.before
    again = box.reopened()
    again.diary.scribe.correct(box.entries[7], "Changed after the repair.")
    again.run()
    assert (again.device_folder(disk), again.verify().damage) == (folder, [])
    assert restored(disk, tmp_path / "blank", box.root).everything() == again.everything()


def test_an_earlier_snapshot_stands_in_for_a_month_that_is_damaged_in_the_backup_too(box, disk):
    box.wrote("One more.", "2026-02-11")
    box.run()
    month = snapshots(disk, box.root)[0].manifest.parts["entries/2026-02"]
    next(disk.rglob(f"{month}.age")).write_bytes(b"spoilt")
    box.shut()
    box.lose_pages_with("Entry 7 of")
    assert not box.repair().has_losses
    assert box.rows() == box.before


@pytest.mark.parametrize("lost", ["backup_files", "backup_packed", "backup_state", "targets", "changes"])
def test_backups_go_on_after_their_own_records_were_lost(box, disk, tmp_path, lost):
    box.shut()
    box.lose_roots_of(lost)
    assert box.repair().has_new_device_folder == (lost == "backup_files")
    again = box.reopened()
    again.wrote("After the repair.")
    again.run()
    assert restored(disk, tmp_path / "blank", box.root).everything() == again.everything()


@pytest.mark.parametrize("indexes_too", [False, True])
def test_nothing_comes_back_wider_than_the_owner_left_it(box, indexes_too):
    hidden, corrected, erased, trashed, untouched = box.withdraw_four()
    box.shut()
    box.lose_roots_of(*INDEXES * indexes_too)
    box.lose_pages_with("Entry 0 of", "Entry 1 of", "Entry 3 of", "Entry 4 of")
    outcome = box.repair()
    spoken = {it.id for it in box.reopened().diary.entries.oldest_first(Scope.without_secrets())}
    assert spoken.isdisjoint(it.id for it in (hidden, corrected, erased, trashed))
    told = {it.id for it in outcome.made_secret}
    if indexes_too:
        assert told >= {it.id for it in box.entries[:5]}
    else:
        assert (told, box.entry(erased), untouched.id in spoken) == ({corrected.id}, None, True)
        assert box.entry(trashed).trashed


def test_facts_and_reminders_that_may_have_changed_keep_their_words_only_as_secrets(box):
    database = box.vault.database
    for name in ("safe code 4821", "tea at four"):
        database.rows("INSERT INTO facts VALUES (?1, 739000, 'en', ?1, NULL, NULL)", (name,))
    reminder = (
        "INSERT INTO reminders VALUES ('r', 'see Dr Wu', '{}', '{}', 9, '', 0, NULL, NULL, NULL, NULL, NULL)"
    )
    database.rows(reminder)
    box.run()
    database.rows("DELETE FROM facts WHERE id = 'safe code 4821'")
    database.rows("UPDATE reminders SET text = 'Reminder'")
    box.shut()
    box.lose_roots_of("facts", "reminders")
    outcome, rows = box.repair(), box.rows()
    assert (rows["facts"], rows["reminders"]) == (set(), box.before["reminders"])
    added = {(row[10], row[16]) for row in rows["entries"] - box.before["entries"]}
    assert added == {("secret", "tea at four"), ("secret", "see Dr Wu")}
    assert set(outcome.incomplete) == {"facts", "reminders"}
    assert outcome.made_secret == []
    assert {name: len(it) for name, it in outcome.kept_as_secrets.items()} == {"facts": 1, "reminders": 1}


def test_with_the_whole_file_gone_a_folder_backup_is_still_found(box):
    box.shut()
    box.path.unlink()
    outcome = box.repair()
    assert {(row[10], row[16]) for row in box.rows()["entries"]} == {
        ("secret", it.text) for it in box.entries
    }
    assert len(outcome.made_secret) == 20
    assert box.rows()["targets"] == box.before["targets"]


def test_a_backup_out_of_reach_is_asked_about_and_then_never_thinned(box, disk, tmp_path):
    def refuse(targets):
        raise UnreachableError(*targets)

    box.shut()
    box.lose_pages_with("Entry 7 of")
    damaged = box.path.read_bytes()
    disk.rename(tmp_path / "unplugged")
    with pytest.raises(UnreachableError, match="disk"):
        box.repair(go_on_without=refuse)
    assert box.path.read_bytes() == damaged
    assert box.repair().unreachable == [str(disk)]
    (tmp_path / "unplugged").rename(disk)
    again = box.reopened()
    for _ in range(2):
        again.run()
        again.clock.wait(days=40)
    assert max(it.manifest.entries for it in snapshots(disk, box.root)) == 20


def test_erasing_for_good_takes_the_kept_file_too(box):
    box.shut()
    box.lose_roots_of("entries_by_day")
    box.repair()
    assert (box.home / "damaged/1/diary.db").exists()
    again = box.reopened()
    again.erase(box.entries[0])
    again.shut()
    assert not (box.home / "damaged").exists()
    assert not any(b"Entry 0 of" in page for page in clear_pages(box.home, box.root))
