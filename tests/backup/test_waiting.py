import pytest

from daystone.backup.format import to_tar
from daystone.backup.locked import Outbox
from daystone.base.errors import DamagedError, UnreachableError
from daystone.vault.spool import TakeInfo
from tests.backup.device import restored
from tests.fakes import at, tone


def record_and_copy_while_locked(device):
    spool, outbox = device.closed.spool(), Outbox(device.home)
    take = spool.seal([tone(0.5)], TakeInfo(at()))
    take.release()
    assert [outbox.copy_takes(folder, spool) for folder in outbox.folders() * 2] == [1, 0]
    return take


def test_a_locked_device_copies_its_takes_and_a_restore_finds_them(device, disk, blank):
    device.run()
    record_and_copy_while_locked(device)
    replacement = restored(disk, blank())
    assert replacement.everything() == device.everything()
    assert len(replacement.vault.spool.waiting()) == 1


def test_so_does_a_restored_device_that_has_made_no_snapshot_yet(device, disk, blank):
    device.run()
    record_and_copy_while_locked(replacement := restored(disk, blank()))
    assert restored(disk, blank()).everything() == replacement.everything()


def test_the_copy_goes_once_the_take_is_filed_and_backed_up(device, disk):
    take = record_and_copy_while_locked(device)
    device.run()
    assert len(list(disk.rglob("*.tar"))) == 1
    take.discard()
    device.run()
    assert list(disk.rglob("*.tar")) == []


def test_a_take_that_is_still_being_spoken_is_left_for_later(device, disk):
    recorder = device.vault.spool.record(TakeInfo(at()))
    recorder.write(tone(1.5))
    device.run()
    assert list(disk.rglob("*.tar")) == []


def test_a_target_cannot_invent_a_take_and_a_damaged_one_is_sent_again(device, disk, blank):
    device.run()
    record_and_copy_while_locked(device)
    [copy] = disk.rglob("*.tar")
    copy.write_bytes(to_tar({"about.age": device.root.public.seal(b"{}"), "../outside": b""}))
    with pytest.raises(DamagedError, match="forged"):
        restored(disk, blank())
    assert len(device.verify().damage) == 1
    device.run()
    assert restored(disk, blank()).everything() == device.everything()


def test_a_locked_device_does_not_fill_an_unmounted_folder(device, disk, tmp_path):
    disk.rename(tmp_path / "unplugged")
    disk.mkdir()
    with pytest.raises(UnreachableError):
        record_and_copy_while_locked(device)
    assert list(disk.iterdir()) == []


def test_a_take_on_a_dead_devices_device_folder_is_brought_back_only_once(device, disk, blank):
    device.run()
    record_and_copy_while_locked(device)
    successor = restored(disk, blank())
    for take in successor.vault.spool.left_behind():
        take.discard()
    successor.wrote("Erased that one, and went on.")
    successor.run()
    assert restored(disk, blank()).vault.spool.waiting() == []
