"""The device: how it is doing, its settings, its sound and its passphrase."""

import shutil
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from daystone.audio import chimes, join
from daystone.base.cancellation import never
from daystone.base.errors import BadInputError, DaystoneError, HardwareError
from daystone.base.preferences import LEVELS
from daystone.base.settings import change_settings
from daystone.diary.choices import LEVELS as OFFER_LEVELS
from daystone.diary.entry import Scope
from daystone.engines.models.catalogue import SET_NAMES
from daystone.hardware.microphone import PortAudioMicrophone, listen_for
from daystone.repair.shortfall import Shortfalls
from daystone.text.language import languages
from daystone.vault.passphrases import suggest
from daystone.web.context import LANGUAGE_COOKIE, language, opened, say, service, visit, visits
from daystone.web.edit_forms import edits_to
from daystone.web.responses import Banner, FormError, go, news, notice_of, page, refused, trouble
from daystone.web.template_values import disks
from daystone.web.views.setup import chosen_zone, zones
from daystone.web.views.sign_in import guessing, new_passphrase

routes = Blueprint("device", __name__, url_prefix="/box")

_CHECK_SECONDS, _SILENT = 3, 1e-3


@routes.get("")
def status() -> ResponseReturnValue:
    session = opened()
    device, diary, now = session.device, session.diary, session.clock.now()
    targets = session.targets.all()
    return page(
        "box.html",
        now=now,
        entries=diary.entries.count(Scope.on_screen()),
        targets=targets,
        awaited=Shortfalls(session.vault.database).awaited(),
        free=shutil.disk_usage(device.places.home).free,
        is_space_low=session.vault.spool.reserve.is_space_low(),
        takes=len(session.vault.spool.waiting()),
        unindexed=diary.search.vectors.waiting(),
        is_listening_again=bool(device.models.find("careful-recogniser") and diary.entries.heard_in_haste()),
        models=device.models.listing(),
        is_behind=any(each.trouble or each.is_overdue(now.time.timestamp()) for each in targets),
    )


@routes.route("/settings", methods=["GET", "POST"])
def settings() -> ResponseReturnValue:
    device, form = service().device, request.form

    def shown() -> dict[str, object]:
        levels = {knob: device.preferences.level(knob) for knob in ("volume", "speed")}
        return {"settings": device.settings, "zone": str(device.clock.zone), "levels": levels}

    before = shown()
    if request.method != "POST":
        return page("settings.html", 200, zones=zones(), **before)
    if form.get("language") not in languages() or form.get("script") not in ("simplified", "traditional"):
        abort(400)
    changes = {"language": form["language"], "script": form["script"], "time-zone": chosen_zone()}
    if form.get("models") in SET_NAMES:
        changes["models.set"] = form["models"]
    change_settings(device.places.home, changes)
    for knob in ("volume", "speed"):
        device.preferences.set(knob, form.get(knob, LEVELS[0], type=int))
    service().reload()
    is_same = shown() == before and language() == device.language
    notice = Banner(device.language.page["nothing-changed" if is_same else "settings-saved"], is_same)
    response = go("device.status", notice)
    response.delete_cookie(LANGUAGE_COOKIE, secure=True)
    return response


@routes.route("/passphrase", methods=["GET", "POST"])
def passphrase() -> ResponseReturnValue:
    vault = service().device.vault
    if request.method != "POST":
        return page("passphrase.html", suggested=suggest())
    try:
        with guessing("passphrase-wrong"):
            vault.set_passphrase(vault.unlock(request.form.get("passphrase", "")), new_passphrase())
    except DaystoneError as error:
        return refused("passphrase.html", error, suggested=suggest())
    visits().end_all(but=visit())
    visit().state["has weak passphrase"] = False
    opened().targets.request()
    return go("device.status", Banner(say("passphrase-changed"), needs_change=False))


@routes.route("/key-stick", methods=["GET", "POST"])
def key_stick() -> ResponseReturnValue:
    stick = service().device.key_stick
    backups = [Path(target.access.address) for target in opened().targets.all()]
    sticks = [disk for disk in disks() if not any(folder.is_relative_to(disk) for folder in backups)]
    if request.method != "POST":
        return page("key_stick.html", sticks=sticks, has_stick=stick.exists())
    if "disk" not in request.form:
        stick.revoke()
        return go("device.key_stick", Banner(say("key-stick-revoked"), needs_change=False))
    if request.form["disk"] not in sticks:
        raise FormError("key-stick-none")
    stick.make(opened().vault.root, Path(request.form["disk"]))
    return go("device.key_stick", Banner(say("key-stick-made"), needs_change=False))


@routes.get("/sound")
def sound() -> ResponseReturnValue:
    device = service().device
    try:
        devices = {"microphone": device.sound.names("input"), "speaker": device.sound.names("output")}
    except HardwareError:
        devices = {"microphone": [], "speaker": []}
    return page("sound.html", devices=devices, chosen=device.settings.sound)


@routes.post("/sound")
def check_sound() -> ResponseReturnValue:
    """A chime, three seconds of listening, and what was heard played back. None of it is kept."""
    device = service().device
    if not service().has_button or service().worker.owner_is_waiting.is_set():
        return go("device.sound", trouble("sound-busy"))
    chosen = {f"sound.{name}": request.form.get(name, "") for name in ("microphone", "speaker")}
    change_settings(device.places.home, chosen)
    service().reload()
    try:
        device.speaker.play([chimes.LISTENING], never)
        heard = listen_for(PortAudioMicrophone(device.sound), _CHECK_SECONDS)
        device.speaker.play([chimes.SAVED, *heard], never)
    except HardwareError as error:
        return go("device.sound", notice_of(error))
    return go("device.sound", trouble("sound-silent") if join(heard).peak < _SILENT else news("sound-heard"))


@routes.route("/choices", methods=["GET", "POST"])
def choices() -> ResponseReturnValue:
    diary, form = opened().diary, request.form
    chosen = diary.choices.get().by_name()
    shown: dict[str, Any] = {"chosen": chosen, "fields": _as_fields(chosen), "levels": OFFER_LEVELS}
    if request.method != "POST":
        return page("choices.html", **shown)
    try:
        with diary.transaction():
            edits = edits_to(_as_fields(diary.choices.get().by_name()), guarded=["helpline"])
            # A browser leaves out a box that is not ticked.
            unticked = {name: "off" for name in edits if isinstance(chosen[name], bool)}
            given = {name: " ".join(it.split()) for name, it in edits.items() if name in form}
            diary.choose(unticked | given)
    except BadInputError as error:
        return refused("choices.html", error, **shown)
    service().do_chores()
    return go("device.status", news("settings-saved"))


def _as_fields(chosen: dict[str, bool | str]) -> dict[str, str]:
    """As the form would send them."""
    fields = {}
    for name, value in chosen.items():
        if isinstance(value, bool):
            fields[name] = "on" if value else ""
        else:
            fields[name] = value.zfill(5) if name.startswith("quiet") else value
    return fields
