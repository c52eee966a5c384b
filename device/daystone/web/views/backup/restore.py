"""The first run, from a backup."""

import threading
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from daystone.appliance.background import BackgroundTask
from daystone.appliance.service import Service
from daystone.backup.address import Access
from daystone.backup.restore import Restore
from daystone.backup.retrieval import finding
from daystone.backup.retrieval.finding import FoundDiary
from daystone.backup.target import Target, UntrustedError
from daystone.base.errors import DaystoneError, explained
from daystone.repair.outcome import RepairOutcome
from daystone.repair.repair import Repair
from daystone.web.context import rule, say, service, visit
from daystone.web.responses import Banner, go, page, refused, trouble
from daystone.web.views.backup import credentials
from daystone.web.views.repair import told_of
from daystone.web.views.setup import become_owner
from daystone.web.views.sign_in import new_passphrase

routes = Blueprint("restore", __name__, url_prefix="/setup/restore")

_ONE_RESTORE = threading.Lock()


@dataclass
class RestoreJob:
    """It goes on if the phone goes away, and the diary then opens with its passphrase."""

    access: Access
    keys: list[finding.Key]
    suggested: FoundDiary
    snapshots: list[FoundDiary]
    fuller: FoundDiary | None
    task: BackgroundTask[None] = field(default_factory=lambda: BackgroundTask("restore"))
    bytes_read: int = 0
    losses: list[str] = field(default_factory=list)
    repaired: RepairOutcome | None = None

    def run(self, running: Service, wanted: str, salvage: bool, passphrase: str | None) -> None:
        device = running.device
        with _ONE_RESTORE, closing(Target(self.access)) as target:
            choice = finding.choose(self.keys, target, wanted)
            work = Restore(choice, device.places.home, device.clock, salvage, self._count)
            work.run(self.access, passphrase, is_serving=True)
        self.losses, root = work.losses, choice.snapshot.key.root
        # The diary is in place by now, and its Box page says so if this is still to be done.
        with suppress(DaystoneError), explained():
            self.repaired = Repair(device.vault, root, device.clock).finish_after_restore(self.access)
        running.first_run.diary_is_ready(root)

    def _count(self, size: int) -> None:
        self.bytes_read += size


@routes.route("", methods=["GET", "POST"])
@rule("claimant")
def find() -> ResponseReturnValue:
    if "is restoring" in visit().state:
        return go("restore.progress")
    if request.method != "POST":
        return page("restore.html")
    try:
        access, fields = credentials.submitted()
        with closing(Target(access)) as target:
            keys = finding.keys_for(fields.get("secret", ""), target)
            choice = finding.choose(keys, target)
            snapshots = [it for it in finding.every_snapshot(keys, target) if isinstance(it, FoundDiary)]
    except UntrustedError as unknown:
        return credentials.ask_about(unknown, access, fields)
    except DaystoneError as error:
        return refused("restore.html", error)
    job = visit().state["restore"] = RestoreJob(access, keys, choice.snapshot, snapshots, choice.fuller)
    for message in choice.damage:
        service().device.tell(message)
    damage = trouble("restore-newer-damaged") if choice.damage else None
    return page("restore_choose.html", job=job, notice=damage)


@routes.post("/start")
@rule("claimant")
def start() -> ResponseReturnValue:
    job: RestoreJob | None = visit().state.get("restore")
    if job is None or "is restoring" in visit().state:
        return go("restore.find")
    try:
        passphrase = None if job.suggested.key.wrapped else new_passphrase()
    except DaystoneError as error:
        return refused("restore_choose.html", error, job=job)
    wanted = request.form.get("snapshot", job.suggested.id)
    job.task.start(partial(job.run, service(), wanted, "salvage" in request.form, passphrase))
    visit().state["is restoring"] = True
    return go("restore.progress")


@routes.get("/progress")
@rule("restorer")
def progress() -> ResponseReturnValue:
    job: RestoreJob = visit().state["restore"]
    if not job.task.has_ended(1):
        return page("restore_progress.html", megabytes=job.bytes_read // 10**6)
    if "X-Unattended" in request.headers:
        return "", 205
    if job.task.result:
        del visit().state["is restoring"]
        return refused("restore_choose.html", job.task.result, job=job)
    for message in job.losses:
        service().device.tell(message)
    repaired = job.repaired
    done = Banner(
        say("restored-in-part" if job.losses else "restored", count=len(job.losses)),
        bool(job.losses),
        tuple(told_of(repaired)) if repaired and (repaired.has_fetched or repaired.awaited) else (),
    )
    return become_owner(done)
