import pytest

from daystone.text.language import languages
from tests.appliance.conftest import eventually
from tests.repair.damaging import copy_of, fill_up, needs_root, overwrite, repaired, root_page, small_disk


@pytest.mark.parametrize("lost", ["the first page", "entries_by_day"])
def test_a_damaged_box_records_and_files_it_after_the_repair(box, lost):
    overwrite(box.home / "diary.db", 1 if lost == "the first page" else root_page(box.home, box.root, lost))
    box.start()
    assert box.turn("Planted a plum tree.").endswith(languages()["en"].say("safe-until-repair")[-20:])
    eventually(lambda: box.light.shown[-1] == "trouble")
    assert not box.order("put down").locked
    box.turn()
    assert not repaired(box.home, box.root).has_losses
    assert not box.order("take up").error
    eventually(lambda: len(box.entries()) == 2 and box.light.shown[-1] == "off")
    assert [entry.text for entry in box.entries_at_end()] == ["Planted a plum tree."] * 2


def test_it_takes_the_diary_up_by_itself_unless_it_was_locked_meanwhile(box, monkeypatch):
    monkeypatch.setattr("daystone.appliance.lock_state._TRY_AGAIN_SECONDS", 0)
    box.start()
    box.order("put down")
    eventually(lambda: box.service.lock_state.session)
    assert "Saved" in box.turn("Planted a plum tree.")
    box.order("lock")
    assert box.order("take up").locked


@needs_root
def test_a_box_that_started_on_a_full_disk_writes_again_once_there_is_room(box, tmp_path):
    with small_disk(tmp_path / "small", "40m") as disk:
        box.home = copy_of(box.home, disk / "diary")
        filler = fill_up(disk)
        box.start()
        filler.unlink()
        assert "Saved" in box.turn("Planted a plum tree.")
        box.running.close()
