"""Checking and repairing. Nothing here opens the database, which may be what is damaged."""

from functools import partial

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from daystone.appliance.repairing import repair
from daystone.base.errors import DaystoneError, UnreachableError
from daystone.engines.models import integrity
from daystone.repair.outcome import RepairOutcome
from daystone.web.context import language, service
from daystone.web.responses import go, notice_of, page, trouble
from daystone.web.template_values import day_name

routes = Blueprint("repair", __name__, url_prefix="/box/repair")

_PATIENCE_SECONDS = 2


@routes.get("")
def show() -> ResponseReturnValue:
    task = service().repair
    is_running = not task.has_ended(_PATIENCE_SECONDS)
    result = None if is_running else task.result
    if not is_running and "X-Unattended" in request.headers:
        return "", 205
    return page(
        "repair.html",
        is_running=is_running,
        told=told_of(result) if isinstance(result, RepairOutcome) else [],
        notice=notice_of(result) if isinstance(result, DaystoneError) else None,
        lacks_backup=isinstance(result, UnreachableError),
        has_damaged_model=bool(integrity.known_damaged(service().device.models)),
    )


@routes.post("")
def start() -> ResponseReturnValue:
    root = service().lock_state.require_key()
    service().repair.start(partial(repair, service(), root, "without-backup" in request.form))
    return go("repair.show")


def told_of(outcome: RepairOutcome) -> list[str]:
    return outcome.told_in(language(), lambda day: day_name(day, "short"))


def send_to_repair() -> ResponseReturnValue:
    if not service().repair.has_ended():
        return go("repair.show")
    if isinstance(service().repair.result, RepairOutcome):
        service().repair.forget()
    return go("repair.show", trouble("trouble-needs-repair"))
