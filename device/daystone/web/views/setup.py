"""The first run: claiming the device, and starting a diary on it."""

import hmac
import re
import unicodedata
import zoneinfo

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from daystone.base.errors import DaystoneError, WrongKeyError
from daystone.base.settings import change_settings
from daystone.vault.keys import RootKey
from daystone.vault.passphrases import suggest
from daystone.web.context import language, rule, service, visit, visits
from daystone.web.responses import Banner, FormError, go, page, refused
from daystone.web.views.sign_in import begin_visit, guessing, new_passphrase

routes = Blueprint("setup", __name__, url_prefix="/setup")

_GROUP = 5


@routes.route("", methods=["GET", "POST"])
@rule("newcomer")
def claim() -> ResponseReturnValue:
    if request.method != "POST":
        return page("claim.html")
    typed = re.sub(r"\W", "", unicodedata.normalize("NFKC", request.form.get("code", "")))
    try:
        with guessing("code-wrong"):
            if not hmac.compare_digest(typed.encode(), service().first_run.claim_code.encode()):
                raise WrongKeyError
    except DaystoneError as error:
        return refused("claim.html", error)
    return begin_visit("setup.choose", {}, is_owner=False)


@routes.get("/choose")
@rule("claimant")
def choose() -> ResponseReturnValue:
    return page("choose.html")


@routes.route("/new", methods=["GET", "POST"])
@rule("claimant")
def new() -> ResponseReturnValue:
    state, zone = visit().state, request.form.get("zone")
    shown = {"suggested": state.setdefault("suggested", suggest()), "zones": zones(), "zone": zone}
    if request.method != "POST":
        return page("new.html", **shown)
    try:
        state["zone"], state["passphrase"] = chosen_zone(), new_passphrase()
    except FormError as error:
        return refused("new.html", error, **shown)
    state.setdefault("root", RootKey.generate())
    return go("setup.sheet")


@routes.get("/sheet")
@rule("claimant")
def sheet() -> ResponseReturnValue:
    if (root := visit().state.get("root")) is None:
        return go("setup.new")
    opening, _, body = root.recovery_key.rpartition("-")
    groups = [body[start : start + _GROUP] for start in range(0, len(body), _GROUP)]
    today = service().device.clock.now().time.date()
    return page("sheet.html", opening=f"{opening}-", groups=groups, today=today)


@routes.route("/confirm", methods=["GET", "POST"])
@rule("claimant")
def confirm() -> ResponseReturnValue:
    """There is no diary until the owner has shown that they have a right copy of its key."""
    state, device = visit().state, service().device
    if (root := state.get("root")) is None:
        return go("setup.new")
    if request.method != "POST":
        return page("confirm.html")
    try:
        is_right = RootKey.from_recovery_key(request.form.get("key", "")).recovery_key == root.recovery_key
    except WrongKeyError:
        is_right = False
    if not is_right:
        return refused("confirm.html", FormError("recovery-key-differs"))
    device.vault.require_absent()
    change_settings(device.places.home, {"language": language().code, "time-zone": state["zone"]})
    device.vault.create(root, state["passphrase"])
    service().first_run.diary_is_ready(root)
    return become_owner()


def become_owner(notice: Banner | None = None) -> ResponseReturnValue:
    """Under a new cookie. Any other claim ends."""
    visits().end_all()
    return begin_visit("models.show", {"welcoming": True, "notice": notice}, is_owner=True)


def zones() -> list[str]:
    return sorted(name for name in zoneinfo.available_timezones() if "/" in name or name == "UTC")


def chosen_zone() -> str:
    if (zone := request.form.get("zone", "")) not in zones():
        raise FormError("zone-unknown")
    return zone
