"""Targets that go away, hang or fill up, and power cuts."""

import errno
import shutil
import threading
from itertools import count

import pytest

from daystone.backup import restore
from daystone.backup.target import CutListingError, TargetFullError
from daystone.base.errors import UnreachableError
from daystone.cli.opening import this_device
from daystone.vault.spool import TakeInfo
from daystone.vault.vault import Vault
from tests.backup.device import Device, Wire, restored, snapshots
from tests.fakes import at, tone


def failing_at(number, after_sending):
    """From that request on, as when the cable is pulled."""
    numbers = count()

    def meddle(request, send):
        if (this := next(numbers)) < number:
            return send()
        if after_sending and this == number:
            send()
        raise ConnectionResetError

    return meddle


@pytest.mark.parametrize("after_sending", [False, True])
def test_a_backup_cut_off_at_every_request(tmp_path, disk, blank, after_sending):
    original = Device(tmp_path / "home").add_target(disk)
    doomed = original.wrote("Doomed.", audio=100)
    original.wrote("Packed with it.", audio=100)
    for text in ("Old.", "Newer."):
        original.wrote(text, "2026-01-05")
        original.run()
    original.clock.wait(days=40)
    before = original.everything()
    original.erase(doomed)
    original.wrote("New.", "2026-06-01", audio=100)
    original.vault.spool.seal([tone(0.1)], TakeInfo(at())).release()
    after = original.everything()
    shutil.copytree(disk, tmp_path / "as it was")
    for number in count():
        shutil.rmtree(disk)
        shutil.copytree(tmp_path / "as it was", disk)
        device = original.clone(blank())
        device.wire.meddle = failing_at(number, after_sending)
        try:
            device.run()
            break
        except UnreachableError:
            device.wire.meddle = Wire().meddle
        assert restored(disk, blank(), device.root).everything() in (
            before,
            before | {"takes": after["takes"]},
            after,
        )
        for found in snapshots(disk, device.root):
            assert restored(disk, blank(), device.root, found.id).texts()
        report = device.run()
        assert (report.damage, report.warnings, device.verify().damage) == ([], [], [])
        assert restored(disk, blank(), device.root).everything() == after
    assert number > 12


def test_a_restore_cut_off_at_every_request_leaves_no_diary_and_goes_on(backed_up, disk, blank):
    for number in count():
        wire, home = Wire(), blank()
        wire.meddle = failing_at(number, False)
        try:
            restored(disk, home, wire=wire)
            break
        except UnreachableError:
            assert not Vault(home).exists()
        assert restored(disk, home, wire=(again := Wire())).everything() == backed_up.everything()
        assert not list(home.glob(".restor*"))
    assert len(again.requests) < len(wire.requests)


@pytest.mark.parametrize("moved", range(4))
def test_a_power_cut_while_the_diary_is_moved_in(backed_up, disk, blank, monkeypatch, moved):
    home, syncs = blank(), count()
    monkeypatch.setattr(restore, "sync", lambda _: 1 / (next(syncs) != moved))
    with pytest.raises(ZeroDivisionError):
        restored(disk, home)
    monkeypatch.setenv("DAYSTONE_HOME", str(home))
    assert this_device().vault.exists()
    assert Device(home, backed_up.root).everything() == backed_up.everything()


def test_an_unmounted_folder_is_not_filled_and_counts_as_no_damage(backed_up, disk, tmp_path):
    disk.rename(tmp_path / "unplugged")
    disk.mkdir()
    backed_up.wrote("Meanwhile.")
    for work in (backed_up.run, backed_up.verify):
        with pytest.raises(UnreachableError, match="mounted"):
            work()
    assert list(disk.iterdir()) == []
    (tmp_path / "unplugged").replace(disk)
    assert (backed_up.run().damage, len(backed_up.wire.written())) == ([], 2)


def test_a_full_target_keeps_what_it_has(backed_up, disk, blank):
    def full(request, send):
        if request[0] == "write":
            raise OSError(errno.ENOSPC, "")
        return send()

    before = backed_up.everything()
    backed_up.wrote("No room.")
    backed_up.wire.meddle = full
    backed_up.clock.wait(days=100)
    with pytest.raises(TargetFullError, match="is full"):
        backed_up.run()
    assert restored(disk, blank()).everything() == before
    assert "is full" in backed_up.backups.targets.all()[0].trouble


def test_a_listing_that_ends_early_without_saying_so(backed_up, disk, blank):
    def cut(request, send):
        return sorted(send())[:1] if request[0] == "names" else send()

    backed_up.wire.meddle = (wire := Wire()).meddle = cut
    for text in ("Second.", "Third."):
        backed_up.wrote(text)
        report = backed_up.run()
    assert ("cut its list" in report.warnings[0], report.damage) == (True, [])
    with pytest.raises(CutListingError, match="latest snapshot is unknown"):
        restored(disk, blank(), wire=wire)
    latest = snapshots(disk, backed_up.root)[0].id
    assert restored(disk, blank(), snapshot=latest, wire=wire).everything() == backed_up.everything()


def test_a_share_that_hangs_is_given_up_on(backed_up, monkeypatch):
    monkeypatch.setattr("daystone.backup.target._FOLDER_SECONDS", 0.05)
    back = threading.Event()
    backed_up.wire.meddle = lambda request, send: back.wait()
    with pytest.raises(UnreachableError, match="stopped answering"):
        backed_up.run()
    back.set()


def test_a_file_whose_removal_went_unanswered_is_sent_again_when_it_is_needed(backed_up, disk, blank):
    def lose_the_answer(request, send):
        answer = send()
        if request[0] == "remove" and "/data/" in request[1]:
            raise ConnectionResetError
        return answer

    diary = backed_up.diary
    diary.scribe.trash(entry := diary.entries.select("1")[0], at())
    backed_up.run()
    backed_up.clock.wait(days=31)
    backed_up.wire.meddle = lose_the_answer
    with pytest.raises(UnreachableError):
        backed_up.run()
    backed_up.wire.meddle = Wire().meddle
    diary.scribe.restore(entry)
    backed_up.run()
    assert restored(disk, blank()).everything() == backed_up.everything()
