import os
from itertools import count
from pathlib import Path

import pytest

from daystone.base.errors import DamagedError
from daystone.repair.repair import InUseError, Repair
from daystone.vault.database import Database
from daystone.vault.vault import Vault
from tests.fakes import FakeClock
from tests.repair.damaging import copy_of, overwrite, owned_rows, pages_holding, repaired


class PowerCut(BaseException):
    pass


def test_a_repair_cut_off_before_any_sync_or_move_ends_the_same_and_still_tells_the_loss(
    box, tmp_path, monkeypatch
):
    monkeypatch.setattr("daystone.repair.bit_flips._MOST_PAGES_MISSED", 0)
    box.vault.database.erase_history()
    box.wrote("Only the log holds this.")
    damaged = copy_of(box.home, tmp_path / "damaged")
    overwrite(damaged / "diary.db", pages_holding(damaged, box.root, "Entry 3 of")[0])
    told = repaired(whole := copy_of(damaged, tmp_path / "whole"), box.root)
    rows = owned_rows(whole, box.root)
    assert told.lost
    assert any("the log" in row[16] for row in rows["entries"])

    def failing(step, steps, last):
        def call(*arguments):
            if next(steps) == last:
                raise PowerCut
            return step(*arguments)

        return call

    for last in count():
        home, steps = copy_of(damaged, tmp_path / "trial"), count()
        with monkeypatch.context() as cutting:
            for name in ("rename", "replace"):
                cutting.setattr(Path, name, failing(getattr(Path, name), steps, last))
            cutting.setattr(os, "fsync", failing(os.fsync, steps, last))
            try:
                Repair(Vault(home), box.root, FakeClock()).replace_database(pytest.fail)
                break
            except PowerCut:
                pass
        assert repaired(home, box.root) == told
        assert owned_rows(home, box.root) == rows
        assert (home / "damaged/1/diary.db").exists()
    assert last > 8


def test_a_repair_and_another_program_never_have_the_database_at_once(box, monkeypatch):
    monkeypatch.setattr("daystone.repair.repair._WAIT_FOR_OTHERS_SECONDS", 0)
    monkeypatch.setattr("daystone.vault.database._WAIT_FOR_REPAIR_SECONDS", 0)
    work = Repair(Vault(box.home), box.root, FakeClock())
    with pytest.raises(InUseError):
        work.replace_database(pytest.fail)
    box.shut()
    monkeypatch.setattr("daystone.repair.repair.copy_with_log", lambda path, _, key: Database(path, key))
    with pytest.raises(DamagedError, match="being repaired"):
        work.replace_database(pytest.fail)
