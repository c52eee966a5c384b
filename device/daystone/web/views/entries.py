"""One entry: hearing it, putting it right, and the trash. And what was said but not kept."""

import hashlib
import io
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from flask import Blueprint, abort, request, send_file, url_for
from flask.typing import ResponseReturnValue

from daystone.errors import DaystoneError, DiskFullError
from daystone.language.noticing import FEELINGS
from daystone.memory.entry import AUDIENCES, Entry, Scope
from daystone.memory.offering.fading import LIFETIMES
from daystone.moment import YEARS, Moment
from daystone.sound.decoding import read_recording
from daystone.sound.wav import WAV_RATE, write_wav_to
from daystone.web.context import FormError, Notice, go, opened, page, refused, rule, say, site, today
from daystone.web.views.talk import LARGEST_TEXT

routes = Blueprint("entries", __name__)

_TRASH_SHOWN = 100


@routes.get("/entry/<entry_id>")
def show(entry_id: str) -> ResponseReturnValue:
    diary, entry, scope = opened().diary, entry_with(entry_id), Scope.on_screen()
    if diary.readings.of(entry) is None:
        diary.reader.read_now([entry.seq])
    life = diary.keepings.life(entry)
    return page(
        "entry.html",
        entry=entry,
        uncorrected=diary.entries.history(entry)[0].uncorrected,
        insight=diary.readings.of(entry),
        subjects=diary.subjects.of(entry),
        afterthoughts=diary.afterthoughts.on(entry, scope),
        about=diary.afterthoughts.subject_of(entry, scope),
        life=life,
        days_left=life.days_left(today()),
        can_be_kept=life.can_be_kept(today()),
        feelings=FEELINGS,
        tiers=LIFETIMES,
    )


@routes.route("/entry/<entry_id>/edit", methods=["GET", "POST"])
@rule(body=LARGEST_TEXT)
def edit(entry_id: str) -> ResponseReturnValue:
    diary, form = opened().diary, request.form
    if request.method != "POST":
        entry = entry_with(entry_id)
        return page(
            "edit.html",
            entry=entry,
            audiences=AUDIENCES,
            shown=" ".join(_digests(_fields_of(entry)).values()),
        )
    # If it was put in the trash meanwhile, editing it brings it back.
    entry = diary.trash.by_id(entry_id) or entry_with(entry_id)
    typed = {name: as_typed(form.get(name, "")) for name in _fields_of(entry)}
    # Only what was changed in the form. The rest may be newer here, as when it was just made secret.
    changed = {
        name for name, digest in _digests(typed).items() if digest not in form.get("shown", "").split()
    }
    wanted = _fields_of(entry) | {name: typed[name] for name in changed}
    try:
        if not wanted["text"] or wanted["audience"] not in AUDIENCES:
            raise FormError("text-empty")
        day, moment = _when(entry, wanted)
        with diary.transaction():
            diary.scribe.restore(entry)
            if "audience" in changed:
                diary.scribe.set_audience(entry, typed["audience"])
            if "text" in changed:
                diary.scribe.correct(entry, typed["text"])
            if (day, moment) != (entry.day, entry.moment):
                diary.scribe.move(entry, moment, day)
    except DaystoneError as error:
        return refused("edit.html", error, entry=entry, audiences=AUDIENCES, shown=form.get("shown"))
    site().station.core.do_chores()
    return go("entries.show", Notice(say("entry-saved")), entry_id=entry.id)


def _fields_of(entry: Entry) -> dict[str, str]:
    return {
        "text": as_typed(entry.text),
        "day": str(entry.day),
        "time": f"{entry.moment.time:%H:%M}",
        "audience": entry.audience,
    }


def _digests(fields: dict[str, str]) -> dict[str, str]:
    return {name: hashlib.sha256(f"{name} {value}".encode()).hexdigest() for name, value in fields.items()}


def _when(entry: Entry, wanted: dict[str, str]) -> tuple[date, Moment]:
    try:
        day, clock = date.fromisoformat(wanted["day"]), time.fromisoformat(wanted["time"])
    except ValueError:
        raise FormError("date-wrong") from None
    if day.year not in YEARS or clock.tzinfo:
        raise FormError("date-wrong")
    old = entry.moment
    if (day, f"{clock:%H:%M}") == (entry.day, f"{old.time:%H:%M}"):
        return entry.day, old
    # An entry from the small hours belongs to the evening before, and still does when it is moved.
    is_small_hours = old.time.date() > entry.day and Moment(datetime.combine(day, clock), "").diary_day < day
    zone = opened().clock.zone if old.zone == str(opened().clock.zone) else old.time.tzinfo
    return day, Moment(datetime.combine(day + timedelta(days=is_small_hours), clock, zone), old.zone)


@routes.get("/recording/<entry_id>.<any(ogg, wav):kind>")
def recording(entry_id: str, kind: str) -> ResponseReturnValue:
    """Older Safari plays no Ogg."""
    diary = opened().diary
    turn = diary.turns.by_id(entry_id)
    if not (turn.said if turn else entry_with(entry_id)).heard_by:
        abort(404)
    content = io.BytesIO(diary.recordings.read(entry_id))
    if kind == "wav":
        sounds, content = read_recording(content.getvalue(), WAV_RATE), io.BytesIO()
        write_wav_to(content, sounds)
        content.seek(0)
    return send_file(content, f"audio/{kind}", conditional=True, etag=False)


@routes.post("/entry/<entry_id>/trash")
def put_in_trash(entry_id: str) -> ResponseReturnValue:
    entry = entry_with(entry_id)
    opened().diary.scribe.trash(entry, opened().clock.now())
    return go(
        "browse.timeline", Notice(say("trashed"), undo=url_for("entries.bring_back", entry_id=entry.id))
    )


@routes.post("/entry/<entry_id>/bring-back")
def bring_back(entry_id: str) -> ResponseReturnValue:
    diary = opened().diary
    diary.scribe.restore(diary.trash.by_id(entry_id) or entry_with(entry_id))
    return go("entries.show", Notice(say("brought-back")), entry_id=entry_id)


@routes.get("/trash")
def trash() -> ResponseReturnValue:
    diary = opened().diary
    leftovers = bool(diary.facts.former() or diary.reminders.finished())
    return page(
        "trash.html", entries=diary.trash.latest(_TRASH_SHOWN), count=diary.trash.count(), leftovers=leftovers
    )


@routes.post("/trash/empty")
def empty_trash() -> ResponseReturnValue:
    held = opened().diary.trash
    # What was put there since the page was shown has not been seen, and is not erased unasked.
    if request.form.get("count", type=int) != held.count():
        return go("entries.trash", Notice(say("trash-changed"), is_trouble=True))
    return go("entries.trash", Notice(say("erased", count=opened().diary.scribe.empty_trash())))


@routes.get("/turns")
def turns() -> ResponseReturnValue:
    held = opened().diary.turns
    found = held.oldest_first()[::-1]
    shown = page("turns.html", turns=found)
    # Looking must still work on a full disk.
    with suppress(DiskFullError):
        held.start_expiry([turn.said.id for turn in found], opened().clock.now())
    return shown


@routes.post("/turns/<turn_id>/keep")
@rule(body=LARGEST_TEXT)
def keep_turn(turn_id: str) -> ResponseReturnValue:
    diary = opened().diary
    turn, text = diary.turns.by_id(turn_id) or abort(404), as_typed(request.form.get("text", ""))
    if not text:
        return go("entries.turns", Notice(say("text-empty"), is_trouble=True))
    entry = diary.scribe.keep_turn(turn_id, None if text == as_typed(turn.said.text) else text)
    site().station.core.do_chores()
    return go("entries.show", Notice(say("entry-saved")), entry_id=entry.id)


def entry_with(entry_id: str) -> Entry:
    return opened().diary.entries.by_id(entry_id, Scope.on_screen()) or abort(404)


def as_typed(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()
