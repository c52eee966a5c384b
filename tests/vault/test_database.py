import shutil

import pytest

from daystone.base.errors import DamagedError, DaystoneError, DiskFullError, NewerFormatError
from daystone.vault.database import Database, stored_version
from daystone.vault.migrations import MIGRATIONS

KEY = bytes(range(32))
NEXT = ("CREATE TABLE later (a)",)


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "a folder?#" / "diary.db"
    path.parent.mkdir()
    database = Database.create(path, KEY)
    database.run_many("INSERT INTO notes VALUES (?, ?)", [(str(n), "x" * 500) for n in range(60)])
    database.close()
    return path


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if not file.name.endswith("-shm")}


def test_it_is_encrypted_private_and_fully_synced(path):
    database = Database(path, KEY)
    assert [database.value(f"PRAGMA {name}") for name in ("journal_mode", "synchronous")] == ["wal", 2]
    assert all(file.stat().st_mode & 0o077 == 0 for file in path.parent.iterdir())
    assert not any(b"SQLite" in content or b"xxxx" in content for content in contents(path.parent).values())


def test_a_migration_keeps_the_data(path):
    database = Database(path, KEY, [*MIGRATIONS, NEXT])
    assert database.value("PRAGMA user_version") == len(MIGRATIONS) + 1
    assert database.value("SELECT count(*) FROM notes") == 60


def test_a_migration_that_fails_leaves_the_old_format_whole(path):
    with pytest.raises(DaystoneError):
        Database(path, KEY, [*MIGRATIONS, ("DELETE FROM notes", "DROP TABLE absent")])
    assert stored_version(path, KEY) == len(MIGRATIONS)
    assert Database(path, KEY).value("SELECT count(*) FROM notes") == 60


@pytest.mark.parametrize("closed", [True, False])
def test_a_newer_database_is_refused_unwritten_even_with_a_leftover_log(path, tmp_path, closed):
    newer = Database(path, KEY, [*MIGRATIONS, NEXT])
    if closed:
        newer.close()
    copy = shutil.copytree(path.parent, tmp_path / "copy")
    before = contents(copy)
    with pytest.raises(NewerFormatError):
        Database(copy / "diary.db", KEY)
    assert contents(copy) == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"",
        lambda whole: whole[: len(whole) // 2],
        lambda whole: bytes(100) + whole[100:],
        lambda whole: whole[:-3000] + bytes(100) + whole[-2900:],
    ],
)
def test_damage_is_reported_and_made_no_worse(path, damage, capfd):
    path.write_bytes(damage(path.read_bytes()))
    before = path.read_bytes()
    with pytest.raises(DamagedError):
        Database(path, KEY).rows("SELECT * FROM notes")
    with pytest.raises(DamagedError):
        Database(path, KEY).check()
    assert path.read_bytes() == before
    assert capfd.readouterr().err == ""


def test_a_missing_database_is_not_replaced_by_an_empty_one(path):
    path.unlink()
    with pytest.raises(DamagedError):
        Database(path, KEY)
    assert not path.exists()


def test_a_full_disk_has_its_own_error_and_loses_nothing(path):
    database = Database(path, KEY)
    database.rows(f"PRAGMA max_page_count={database.value('PRAGMA page_count')}")
    with pytest.raises(DiskFullError), database.transaction():
        database.rows("INSERT INTO notes VALUES ('big', ?)", ("y" * 100_000,))
    assert database.value("SELECT count(*) FROM notes") == 60
