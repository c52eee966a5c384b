import shutil
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daystone.backup.device_folder import DeviceFolder
from daystone.backup.ledger import Snapshot
from daystone.backup.retrieval.other_devices import count_unknown
from daystone.backup.target import Target
from daystone.backup.thinning import DAY, to_drop
from daystone.base.errors import DamagedError, WrongKeyError
from tests.backup.device import Device, files_in, restored, snapshots
from tests.conftest import PASSPHRASE

ANOTHER = "violet kettle under nine bridges"


def readable(disk, root):
    return b"".join(root.unseal(path.read_bytes()) for path in disk.rglob("*.age"))


def test_an_erased_entry_leaves_after_thirty_days_with_its_recording(device, disk, blank):
    doomed = device.wrote("Doomed.", audio=100)
    device.wrote("Packed with it.", audio=100)
    device.run()
    device.erase(doomed)
    device.run()
    device.clock.wait(days=29)
    device.run()
    assert b"Doomed" in readable(disk, device.root)
    device.clock.wait(days=1)
    device.run()
    assert b"Doomed" not in readable(disk, device.root)
    assert restored(disk, blank()).everything() == device.everything()


@given(st.lists(st.sampled_from([60, 3600, DAY, 3 * DAY, 40 * DAY]), min_size=1, max_size=150))
def test_the_latest_always_stays_and_the_rest_are_few_and_recent(gaps):
    kept, now = [], 0
    for generation, gap in enumerate(gaps):
        older = [Snapshot(it.generation, it.made, it.superseded or now, "") for it in kept]
        kept, now = [Snapshot(generation, now, None, ""), *older], now + gap
        dropped = to_drop(kept, now)
        kept = [it for it in kept if it.generation not in dropped]
        assert kept[0].generation == generation
        assert len(kept) <= 25
        assert all(now - it.superseded < 30 * DAY for it in kept[1:])


def test_a_new_diary_with_the_same_passphrase_neither_prunes_nor_hides_the_old(device, disk, blank):
    device.wrote("Years of it.", audio=100)
    device.wrote("And more.")
    device.run()
    before = files_in(disk)
    fresh = Device(blank()).add_target(disk)
    for _ in range(2):
        fresh.clock.wait(days=100)
        fresh.run()
    fresh.wrote("Is this thing on?")
    fresh.run()
    assert before.items() <= files_in(disk).items()
    replacement = restored(disk, blank())
    assert replacement.everything() == device.everything()
    assert restored(disk, blank(), snapshot=replacement.choice.others[0].id).texts() == ["Is this thing on?"]


@pytest.mark.parametrize("second", ["restored", "cloned"])
def test_two_devices_with_one_diary_never_harm_each_others_backup(device, disk, blank, second):
    shared = device.wrote("Shared.", audio=100)
    device.run()
    other = restored(disk, blank()) if second == "restored" else device.clone(blank())
    other.erase(shared)
    for number in range(3):
        for each in (other, device):
            each.clock.wait(days=31)
            each.wrote(f"{each.home.name} {number}", audio=100)
            each.run()
    for each in (other, device):
        assert each.verify().damage == []
        latest = next(
            it for it in snapshots(disk, each.root) if it.device_folder.name == each.device_folder(disk).name
        )
        assert restored(disk, blank(), snapshot=latest.id).everything() == each.everything()


def test_a_new_passphrase_replaces_every_wrapped_copy(device, disk, blank):
    device.run()
    successor = restored(disk, blank())
    successor.run()
    successor.closed.set_passphrase(successor.root, ANOTHER)
    successor.run()
    assert {path.read_bytes() for path in disk.rglob("key.json")} == {
        (successor.home / "key.json").read_bytes()
    }
    with pytest.raises(WrongKeyError):
        restored(disk, blank(), PASSPHRASE)
    assert restored(disk, blank(), ANOTHER).root.recovery_key == device.root.recovery_key


def test_a_damaged_key_file_on_the_device_never_replaces_the_good_copy(device, disk, blank):
    device.run()
    (device.home / "key.json").write_text("rot")
    with pytest.raises(DamagedError, match="passphrase recover"):
        device.run()
    assert restored(disk, blank()).root.recovery_key == device.root.recovery_key


def test_a_target_can_be_for_the_recovery_key_alone(device, disk, blank):
    device.wrote("Private.")
    device.run()
    device.add_target(disk, holds_key=False).run()
    assert not list(disk.rglob("key.json"))
    with pytest.raises(WrongKeyError, match="holds no key"):
        restored(disk, blank())
    replacement = restored(disk, blank(), device.root, new_passphrase=ANOTHER)
    replacement.run()
    assert (replacement.texts(), list(disk.rglob("key.json"))) == (["Private."], [])
    assert replacement.closed.unlock(ANOTHER).recovery_key == device.root.recovery_key


def test_a_rehearsed_restore_does_not_hide_the_real_device_whatever_its_clock_says(device, disk, blank):
    device.wrote("First.")
    device.run()
    laptop = restored(disk, blank())
    device.wrote("Second.")
    device.run()
    laptop.clock.wait(days=5)
    laptop.run()
    assert restored(disk, blank()).texts() == ["First.", "Second."]
    assert (
        count_unknown(
            DeviceFolder(Target(device.access), device.root, device.device_folder(disk).name), laptop.vault
        )
        == 1
    )


@pytest.mark.parametrize(("days", "kept"), [(-45, 6), (400, 5)])
def test_a_misheard_date_does_not_cost_the_history(device, disk, days, kept):
    for number in range(6):
        device.wrote(f"Entry {number}.")
        device.run()
    device.clock.wait(days=days)
    device.clock.moment = replace(device.clock.moment, clock_trusted=False)
    device.run()
    assert len(snapshots(disk, device.root)) == kept


def test_a_key_that_was_withdrawn_does_not_come_back_with_an_earlier_snapshot(device, disk, blank):
    device.run()
    device.add_target(disk, holds_key=False).run()
    restored(disk, blank(), device.root, snapshots(disk, device.root)[-1].id).run()
    assert not list(disk.rglob("key*"))


def test_restoring_from_a_copy_keeps_the_real_target(device, disk, blank, tmp_path):
    device.run()
    replacement = restored(shutil.copytree(disk, tmp_path / "Downloads"), blank())
    assert [each.access.address for each in replacement.backups.targets.all()] == [str(disk)]
