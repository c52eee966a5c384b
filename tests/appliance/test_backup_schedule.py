import os
from datetime import timedelta
from types import SimpleNamespace

import pytest

from daystone.appliance import backup_schedule
from daystone.appliance.backup_schedule import BackupSchedule
from daystone.backup.address import Access
from daystone.backup.locked import Outbox
from daystone.base.errors import DaystoneError
from tests.appliance.conftest import eventually
from tests.backup.device import Device, restored, snapshots


class Scheduled:
    """The schedule, with backups run in this process as soon as they are launched."""

    def __init__(self, tmp_path, monkeypatch):
        self.seconds, self.runs = 1000.0, 0
        monkeypatch.setattr(backup_schedule, "monotonic", lambda: self.seconds)
        self.device = device = Device(tmp_path / "home").add_target(tmp_path / "disk")
        locked = SimpleNamespace(outbox=Outbox(device.home), spool=device.vault.spool, clock=device.clock)
        self.schedule = BackupSchedule(self.launch, locked)
        self.schedule.unlock(device.root, device.backups)
        assert self.runs_within(60) == 1

    def launch(self, address, root):
        self.runs, self.exit_code = self.runs + 1, 0
        try:
            self.device.backups.run(address)
        except DaystoneError as error:
            self.exit_code = error.exit_code
        return self

    def poll(self):
        return self.exit_code

    def runs_within(self, seconds, step=10):
        before = self.runs
        for _ in range(seconds // step):
            self.schedule.look()
            self.seconds += step
            self.device.clock.wait(seconds=step)
        return self.runs - before


@pytest.fixture
def scheduled(tmp_path, monkeypatch):
    return Scheduled(tmp_path, monkeypatch)


def test_a_backup_follows_a_pause_in_the_changes_and_each_night(scheduled):
    for _ in range(3):
        scheduled.device.wrote("Another thought.")
        assert scheduled.runs_within(10) == 0
    assert scheduled.runs_within(30) == 1
    assert scheduled.runs_within(6 * 3600, step=600) == 0
    assert scheduled.runs_within(48 * 3600, step=600) == 2


def test_changes_that_never_pause_are_backed_up_too(scheduled):
    for _ in range(70):
        scheduled.device.wrote("On and on.")
        scheduled.runs_within(10)
    assert scheduled.runs == 2


def test_failures_are_tried_less_and_less_often_unless_the_owner_asks(scheduled, tmp_path):
    (tmp_path / "disk").rename(tmp_path / "unplugged")
    scheduled.device.wrote("Meanwhile.")
    assert scheduled.runs_within(600) == 4
    assert scheduled.runs_within(4 * 3600, step=60) == 5
    (tmp_path / "unplugged").rename(tmp_path / "disk")
    scheduled.device.backups.targets.request()
    assert scheduled.runs_within(600) == 1
    assert scheduled.device.backups.targets.all()[0].trouble == ""


@pytest.fixture
def disk(box, tmp_path, monkeypatch):
    monkeypatch.setattr(backup_schedule, "_TICK_SECONDS", 0.05)
    monkeypatch.setattr(backup_schedule, "QUIET_SECONDS", 0.1)
    with box.opened() as session:
        session.backups.add(Access(str(tmp_path / "disk")), holds_key=True)
        session.backups.run(str(tmp_path / "disk"))
    return tmp_path / "disk"


def test_the_appliance_backs_up_by_itself_locked_or_not(box, disk, tmp_path):
    box.start().turn("Planted a pear tree.")
    eventually(lambda: snapshots(disk, box.root)[0].manifest.entries == 1)
    box.order("lock")
    box.turn()
    eventually(lambda: list(disk.rglob("*.tar")))
    twin = restored(disk, tmp_path / "twin")
    assert (twin.texts(), len(twin.vault.spool.waiting())) == (["Planted a pear tree."], 1)
    box.order("unlock")
    eventually(lambda: snapshots(disk, box.root)[0].manifest.entries == 2 and not list(disk.rglob("*.tar")))


def test_a_share_that_hangs_holds_up_neither_a_turn_nor_the_lock(box, disk):
    [manifest] = disk.rglob("snapshots/*.age")
    manifest.unlink()
    os.mkfifo(manifest)
    assert "starting a backup" in box.start().turn("Back up now.")
    # Opening it waits for the backup to be reading it, which then waits for data that never comes.
    with manifest.open("wb", buffering=0) as pipe:
        assert box.turn("Planted a pear tree.") == "Saved."
        assert box.order("lock").locked

        def reader_has_gone():
            try:
                return not pipe.write(b"x")
            except BrokenPipeError:
                return True

        eventually(reader_has_gone)


def test_the_light_and_the_next_reply_tell_of_three_days_without(box, disk, tmp_path):
    disk.rename(tmp_path / "unplugged")
    with box.opened() as session:
        [standing] = session.backups.targets.all()
        session.backups.targets.update(
            standing.id, succeeded=standing.succeeded - timedelta(days=3.1).total_seconds()
        )
    box.start()
    eventually(lambda: box.light.shown[-1] == "trouble")
    assert "three days" in box.turn("Planted a pear tree.")
