from contextlib import closing

import pytest

from daystone.diary.entry import Utterance
from daystone.vault.keys import RootKey
from daystone.vault.vault import Vault
from daystone.whole_diary import Diary
from tests.backup.device import Device, restored
from tests.conftest import PASSPHRASE
from tests.fakes import at
from tests.repair.damaging import (
    copy_of,
    fill_up,
    flip_bit,
    needs_root,
    overwrite,
    pages_holding,
    root_page,
    small_disk,
)


def diary_in(home):
    """Left open, with its entry still in the log."""
    (closed := Vault(home)).create(root := RootKey.generate(), PASSPHRASE)
    vault = closed.open(root)
    Diary(vault, None).scribe.add(Utterance("Picked the first quince.", "en", at("2026-03-05")))
    return vault


def test_repair_exits_0_when_nothing_was_lost_and_4_when_something_was(terminal):
    (vault := diary_in(home := terminal.home)).database.close()
    flip_bit(home / "diary.db", root_page(home, vault.root, "entries"))
    assert "daystone repair" in terminal.run("list", exit_code=4).stderr
    assert "not saved" in terminal.run("add", "Pruned the quince.", exit_code=4).stderr
    before = terminal.files()
    assert "--yes" in terminal.run("repair", exit_code=2).stderr
    assert terminal.files() == before
    assert str(home / "damaged") in terminal.run("repair", "--yes").stdout
    overwrite(home / "diary.db", *pages_holding(home, vault.root, "Picked the"))
    [outcome] = terminal.json("repair", "--yes", exit_code=4)
    assert [entry["day"] for entry in outcome["lost"]] == ["2026-03-05"]
    assert terminal.json("list") == []


@needs_root
@pytest.mark.parametrize("has_log", [False, True])
def test_with_no_byte_free_it_reads_and_exports_and_writing_exits_6(terminal, tmp_path, has_log):
    with small_disk(tmp_path / "small", "4m") as disk:
        with closing(diary_in(terminal.home).database) as database:
            if not has_log:
                database.close()
            home = copy_of(terminal.home, disk / "diary")
        (home / "diary.db-shm").unlink(missing_ok=True)
        terminal.environment["DAYSTONE_HOME"] = str(home)
        filler = fill_up(disk)
        terminal.run("add", "No room for this.", exit_code=6)
        assert terminal.json("search", "quince")[0]["hits"]
        assert terminal.json("recap", "2026-03", "--now", "2026-04-01")[0]["sources"]
        for hour in ("09", "23"):
            assert terminal.json(
                "talk", "When did I write about the quince?", "--now", f"2027-03-01T{hour}:00"
            )[0]["sources"]
        terminal.run("talk", "Remember that my safe code is 4821", exit_code=6)
        assert terminal.json("people") == []
        terminal.run("export", tmp_path / "out.jsonl")
        assert "quince" in (tmp_path / "out.jsonl").read_text()
        filler.unlink()
        terminal.run("add", "Room again.")
        assert len(terminal.json("list")) == 2


def test_restore_names_a_fuller_backup_first(terminal, tmp_path):
    old = Device(tmp_path / "old").add_target(disk := tmp_path / "disk")
    entries = [old.wrote(text) for text in ("One.", "Two.")]
    old.run()
    new = restored(disk, tmp_path / "new", old.root, new_passphrase=PASSPHRASE)
    new.wrote("Three.")
    for entry in entries:
        new.erase(entry)
    new.run()
    assert f"--snapshot {new.choice.snapshot.id}" in terminal.run("restore", disk).stdout.splitlines()[0]
