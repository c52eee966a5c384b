"""Backup targets."""

from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from daystone.backup.address import check_folder
from daystone.backup.target import UntrustedError
from daystone.base.errors import DaystoneError
from daystone.web.context import opened, say, visit
from daystone.web.responses import Banner, FormError, go, news, page, refused
from daystone.web.views.backup import credentials

routes = Blueprint("backups", __name__, url_prefix="/box/backup")


@routes.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    session = opened()
    shown: dict[str, Any] = {"targets": session.targets.all(), "now": session.clock.now()}
    if request.method != "POST":
        return page("backups.html", **shown)
    try:
        access, fields = credentials.submitted()
        known = session.targets.at(access.address)
        holds_key = "recovery-key-only" not in fields and (known is None or known.holds_key)
        if holds_key and visit().state.get("has weak passphrase"):
            raise FormError("passphrase-too-weak-for-backup")
        is_on_own_disk = check_folder(access, session.device.places.home)
        session.backups.add(access, holds_key)
    except UntrustedError as unknown:
        return credentials.ask_about(unknown, access, fields)
    except DaystoneError as error:
        return refused("backups.html", error, **shown)
    session.targets.request()
    text = say("target-on-own-disk" if is_on_own_disk else "target-added")
    return go("backups.show", Banner(text, is_on_own_disk, needs_change=False))


@routes.post("/now")
def back_up() -> ResponseReturnValue:
    opened().targets.request()
    return go("backups.show", Banner(say("backup-started"), needs_change=False))


@routes.post("/<target_id>/remove")
def remove(target_id: str) -> ResponseReturnValue:
    backups = opened().backups
    backups.remove(next((each for each in backups.targets.all() if each.id == target_id), None) or abort(404))
    return go("backups.show", news("target-removed"))
