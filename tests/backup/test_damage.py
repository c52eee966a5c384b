"""Backups and recordings that have rotted, or been forged or rolled back."""

import shutil

import msgspec
import pytest

from daystone.backup.device_folder import DeviceFolder, data_path, snapshot_path
from daystone.backup.format import to_lines
from daystone.backup.target import Target
from daystone.base.errors import DamagedError, NewerFormatError
from daystone.vault.vault import Vault
from tests.backup.device import files_in, restored, snapshots


def flip(path):
    content = bytearray(path.read_bytes())
    content[-20] ^= 1
    path.write_bytes(content)


HARMS = {
    "altered": flip,
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-5]),
    "empty": lambda path: path.write_bytes(b""),
    "missing": lambda path: path.unlink(),
}


@pytest.mark.parametrize("harm", HARMS)
def test_harm_to_any_file_is_named_and_repaired(backed_up, disk, blank, harm):
    device = backed_up
    for index in range(len(files_in(disk))):
        path = sorted(files_in(disk))[index]
        HARMS[harm](path)
        harmed = files_in(disk)
        [message] = device.verify().damage
        assert harm in message or path.name == "key.json"
        assert files_in(disk) == harmed
        if path.name != "key.json":
            with pytest.raises(DamagedError):
                restored(disk, home := blank())
            assert not Vault(home).exists()
        device.run()
        assert device.verify().damage == []
        assert restored(disk, blank()).everything() == device.everything()


def test_the_nightly_sample_comes_round_to_every_file(backed_up, disk, monkeypatch):
    monkeypatch.setattr("daystone.backup.checking.SAMPLE_BYTES", 1)
    data = sorted(backed_up.device_folder(disk).glob("data/*/*"))
    for path in data:
        flip(path)
    found = [message for _ in range(2 * len(data)) for message in backed_up.run().damage]
    assert len(found) == len(data)
    assert backed_up.verify().damage == []


def test_an_earlier_snapshot_that_cannot_be_repaired_is_dropped(backed_up, disk, blank):
    old_month = snapshots(disk, backed_up.root)[0].manifest.parts["entries/2026-01"]
    backed_up.wrote("More in January.", "2026-01-06")
    backed_up.run()
    flip(backed_up.device_folder(disk) / data_path(old_month))
    assert "were dropped: 1" in backed_up.run().warnings[0]
    assert (len(snapshots(disk, backed_up.root)), backed_up.verify().damage) == (1, [])


def test_salvage_takes_what_is_whole_and_an_earlier_copy_of_the_rest(backed_up, disk, blank):
    backed_up.wrote("More in January.", "2026-01-06")
    backed_up.wrote("March.", "2026-03-06")
    backed_up.run()
    flip(
        backed_up.device_folder(disk)
        / data_path(snapshots(disk, backed_up.root)[0].manifest.parts["entries/2026-01"])
    )
    with pytest.raises(DamagedError, match="--salvage"):
        restored(disk, home := blank())
    replacement = restored(disk, home, salvage=True)
    assert (replacement.texts(), len(replacement.losses)) == (["January.", "February.", "March."], 2)


def test_a_recording_that_rots_on_the_device_is_not_lost_from_the_backup(device, disk, blank):
    rotting, doomed = (device.wrote(text, audio=100) for text in ("Rotting.", "Doomed."))
    opus = device.vault.recordings.read(rotting.id)
    device.run()
    flip(next(device.home.glob(f"recordings/*/{rotting.id}*")))
    device.erase(doomed)
    lost = device.wrote("Never readable.", audio=100)
    device.vault.recordings.erase(lost.id)
    assert "only as text: 1" in device.run().warnings[0]
    replacement = restored(disk, blank())
    assert (replacement.vault.recordings.read(rotting.id), replacement.texts()) == (
        opus,
        ["Rotting.", "Never readable."],
    )


@pytest.mark.parametrize("generation", [1, 2, 99_999_999])
def test_a_manifest_forged_with_the_public_key(backed_up, disk, blank, generation):
    folder, root = backed_up.device_folder(disk), backed_up.root
    real = root.unseal((folder / snapshot_path(1)).read_bytes())
    forged = real.replace(b'"entries":2', b'"entries":0').replace(
        b'"generation":1', b'"generation":%d' % generation
    )
    (folder / snapshot_path(generation)).write_bytes(root.public.seal(forged))
    with pytest.raises(DamagedError, match="forged"):
        restored(disk, blank())
    assert "forged" in backed_up.verify().damage[0]
    backed_up.run()
    assert restored(disk, blank()).everything() == backed_up.everything()


def test_an_old_manifest_under_a_new_name_and_a_file_under_anothers(backed_up, disk, blank):
    folder = backed_up.device_folder(disk)
    shutil.copy(folder / snapshot_path(1), folder / snapshot_path(2))
    with pytest.raises(DamagedError, match="forged"):
        restored(disk, blank())
    (folder / snapshot_path(2)).unlink()
    shutil.copy(*sorted(folder.glob("data/*/*"))[:2])
    with pytest.raises(DamagedError, match="replaced"):
        restored(disk, blank())


def resign(device, disk, parts=None, **changes):
    """As only someone with the root key could."""
    [found] = snapshots(disk, device.root)
    folder = DeviceFolder(Target(device.access), device.root, found.device_folder.name)
    names = {}
    for part, rows in (parts or {}).items():
        names[part] = folder.signer.name(to_lines(rows))
        folder.write(data_path(names[part]), to_lines(rows))
    manifest = msgspec.structs.replace(found.manifest, parts=found.manifest.parts | names, **changes)
    folder.write(snapshot_path(1), folder.signer.signed(manifest))


def test_names_in_a_backup_write_nothing_outside_the_diary(backed_up, disk, blank, tmp_path):
    resign(
        backed_up,
        disk,
        {"files": [{"name": "../../outside", "text": "x"}, {"name": "key.json", "text": "x"}]},
    )
    assert restored(disk, blank()).texts() == ["January.", "February."]
    [row] = backed_up.backups._contents.rows("entries/2026-01")
    resign(backed_up, disk, {"entries/2026-01": [row | {"id": "../../../../outside", "pack": "0" * 32}]})
    with pytest.raises(DamagedError, match="never does"):
        restored(disk, blank())
    assert not list(tmp_path.rglob("*outside*"))


@pytest.mark.parametrize("field", ["format", "database_format"])
def test_a_backup_from_a_newer_daystone_is_refused(backed_up, disk, blank, field):
    resign(backed_up, disk, **{field: 1000})
    with pytest.raises(NewerFormatError):
        restored(disk, blank())


def test_a_target_rolled_back_is_noticed_refilled_and_cleared_of_what_was_erased(
    backed_up, disk, blank, tmp_path
):
    device = backed_up
    shutil.copytree(disk, tmp_path / "last year")
    device.erase(device.diary.entries.select("1")[0])
    device.wrote("March.", "2026-03-05", audio=100)
    for _ in range(2):
        device.run()
        device.clock.wait(days=31)
    shutil.rmtree(disk)
    shutil.copytree(tmp_path / "last year", disk)
    assert "rolled back" in device.run().damage[0]
    assert device.verify().damage == []
    assert restored(disk, blank()).everything() == device.everything()
    assert not any(b"January" in device.root.unseal(path.read_bytes()) for path in disk.rglob("*.age"))


def test_a_recording_that_could_not_be_read_once_is_tried_again(device, disk, blank, tmp_path):
    device.wrote("Flaky.", audio=100)
    [path] = device.home.glob("recordings/*/*")
    path.rename(tmp_path / "away")
    device.run()
    assert "only as text" in device.backups.targets.all()[0].trouble
    (tmp_path / "away").rename(path)
    assert device.run().warnings == []
    assert restored(disk, blank()).everything() == device.everything()


def test_a_rotten_recording_follows_its_entry_to_another_month(backed_up, disk, blank):
    recordings = backed_up.everything()["recordings"]
    for path in backed_up.home.glob("recordings/*/*"):
        flip(path)
    backed_up.vault.database.rows("UPDATE entries SET day = day + 31")
    backed_up.run()
    assert restored(disk, blank()).everything()["recordings"] == recordings


def test_a_new_key_that_is_stored_badly_does_not_cost_the_old_one(backed_up, disk, blank):
    backed_up.closed.set_passphrase(backed_up.root, "violet kettle under nine bridges")
    backed_up.wire.meddle = lambda request, send: send(request[1], b"") if request[0] == "write" else send()
    with pytest.raises(DamagedError, match="zero bytes"):
        backed_up.run()
    assert restored(disk, blank()).texts() == backed_up.texts()


def test_a_file_that_is_damaged_on_one_device_folder_is_taken_from_another(backed_up, disk, blank):
    successor = restored(disk, blank())
    successor.wrote("March.", "2026-03-05")
    successor.run()
    flip(
        successor.device_folder(disk) / data_path(successor.choice.snapshot.manifest.parts["entries/2026-01"])
    )
    assert restored(disk, blank()).everything() == successor.everything()
