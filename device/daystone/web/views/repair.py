"""Checking and repairing. Nothing here opens the database, which may be what is damaged."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from daystone.base.errors import DaystoneError, UnreachableError
from daystone.engines.models import upkeep
from daystone.repair.outcome import RepairOutcome
from daystone.web.context import Notice, go, language, notice_of, page, say, site
from daystone.web.showing import day_name

routes = Blueprint("repair", __name__, url_prefix="/box/repair")

_PATIENCE_SECONDS = 2


@routes.get("")
def show() -> ResponseReturnValue:
    repairing = site().repairing
    is_running = not repairing.has_ended(_PATIENCE_SECONDS)
    result = None if is_running else repairing.result
    if not is_running and "X-Unattended" in request.headers:
        return "", 205
    return page(
        "repair.html",
        is_running=is_running,
        told=told_of(result) if isinstance(result, RepairOutcome) else [],
        notice=notice_of(result) if isinstance(result, DaystoneError) else None,
        lacks_backup=isinstance(result, UnreachableError),
        has_damaged_model=bool(upkeep.known_damaged(site().station.device.models)),
    )


@routes.post("")
def start() -> ResponseReturnValue:
    site().repairing.start(without_backup="without-backup" in request.form)
    return go("repair.show")


def told_of(outcome: RepairOutcome) -> list[str]:
    return outcome.told_in(language(), lambda day: day_name(day, "short"))


def send_to_repair() -> ResponseReturnValue:
    if not site().repairing.has_ended(0):
        return go("repair.show")
    if isinstance(site().repairing.result, RepairOutcome):
        site().repairing.result = None
    return go("repair.show", Notice(say("trouble-needs-repair"), is_trouble=True))
