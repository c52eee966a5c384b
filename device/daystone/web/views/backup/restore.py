"""The first run, from a backup."""

import threading
from contextlib import closing, suppress
from dataclasses import dataclass, field

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from daystone.app.station import Station
from daystone.backup.address import Access
from daystone.backup.restoring import finding
from daystone.backup.restoring.finding import Choice, FoundDiary
from daystone.backup.restoring.restore import Restore
from daystone.backup.target import Target, UntrustedError
from daystone.base.errors import DaystoneError, explained
from daystone.repair.outcome import RepairOutcome
from daystone.repair.repair import Repair
from daystone.web.context import Notice, go, new_passphrase, page, refused, rule, say, site, visit
from daystone.web.views.backup import login
from daystone.web.views.repair import told_of
from daystone.web.views.setup import become_owner

routes = Blueprint("restore", __name__, url_prefix="/setup/restore")


@dataclass
class RestoreJob:
    """It goes on if the phone goes away, and the diary then opens with its passphrase."""

    access: Access
    keys: list[finding.Key]
    suggested: FoundDiary
    snapshots: list[FoundDiary]
    fuller: FoundDiary | None
    choice: Choice | None = None
    thread: threading.Thread | None = None
    bytes_read: int = 0
    error: DaystoneError | None = None
    losses: list[str] = field(default_factory=list)
    repaired: RepairOutcome | None = None

    def run(self, station: Station, wanted: str, salvage: bool, passphrase: str | None) -> None:
        try:
            with _ONE_RESTORE, explained(), closing(Target(self.access)) as target:
                self.choice = finding.choose(self.keys, target, wanted)
                work = Restore(
                    self.choice, station.device.places.home, station.device.clock, salvage, self._count
                )
                work.run(self.access, passphrase, is_serving=True)
            self.losses, root = work.losses, self.choice.snapshot.key.root
            # The diary is in place by now, and its Box page says so if this is still to be done.
            with suppress(DaystoneError), explained():
                repair = Repair(station.device.vault, root, station.device.clock)
                self.repaired = repair.finish_after_restore(self.access)
            station.founded(root)
        except DaystoneError as error:
            self.error = error

    def _count(self, size: int) -> None:
        self.bytes_read += size


_ONE_RESTORE = threading.Lock()


@routes.route("", methods=["GET", "POST"])
@rule("claimant")
def find() -> ResponseReturnValue:
    if "is restoring" in visit().kept:
        return go("restore.progress")
    if request.method != "POST":
        return page("restore.html")
    try:
        access, fields = login.submitted()
        with closing(Target(access)) as target:
            keys = finding.keys_for(fields.get("secret", ""), target)
            choice = finding.choose(keys, target)
            snapshots = [
                each for each in finding.every_snapshot(keys, target) if isinstance(each, FoundDiary)
            ]
    except UntrustedError as unknown:
        return page("fingerprint.html", **login.ask_about(unknown, access, fields))
    except DaystoneError as error:
        return refused("restore.html", error)
    job = visit().kept["restore"] = RestoreJob(access, keys, choice.snapshot, snapshots, choice.fuller)
    for message in choice.damage:
        site().station.tell(message)
    damage = Notice(say("restore-newer-damaged"), is_trouble=True) if choice.damage else None
    return page("restore_choose.html", job=job, notice=damage)


@routes.post("/start")
@rule("claimant")
def start() -> ResponseReturnValue:
    job: RestoreJob | None = visit().kept.get("restore")
    if job is None or "is restoring" in visit().kept:
        return go("restore.find")
    try:
        passphrase = None if job.suggested.key.wrapped else new_passphrase()
    except DaystoneError as error:
        return refused("restore_choose.html", error, job=job)
    details = (
        site().station,
        request.form.get("snapshot", job.suggested.id),
        "salvage" in request.form,
        passphrase,
    )
    job.error, job.thread = None, threading.Thread(target=job.run, args=details, name="restore", daemon=True)
    job.thread.start()
    visit().kept["is restoring"] = True
    return go("restore.progress")


@routes.get("/progress")
@rule("restorer")
def progress() -> ResponseReturnValue:
    job: RestoreJob = visit().kept["restore"]
    assert job.thread
    job.thread.join(1)
    if job.thread.is_alive():
        return page("restore_progress.html", megabytes=job.bytes_read // 10**6)
    if "X-Unattended" in request.headers:
        return "", 205
    if job.error or job.choice is None:
        del visit().kept["is restoring"]
        return refused("restore_choose.html", job.error or DaystoneError(), job=job)
    for message in job.losses:
        site().station.tell(message)
    repaired = job.repaired
    done = Notice(
        say("restored-in-part" if job.losses else "restored", count=len(job.losses)),
        bool(job.losses),
        tuple(told_of(repaired)) if repaired and (repaired.has_fetched or repaired.awaited) else (),
    )
    return become_owner(done)
