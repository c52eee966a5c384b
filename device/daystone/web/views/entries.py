"""One entry: hearing it, putting it right, and the trash. And what was said but not kept."""

import hashlib
import io
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from flask import Blueprint, abort, request, send_file, url_for
from flask.typing import ResponseReturnValue

from daystone.errors import BadInputError
from daystone.language import language_of, languages
from daystone.memory.entry import AUDIENCES, Entry, Scope
from daystone.moment import YEARS, Moment
from daystone.sound.decoding import read_recording
from daystone.sound.wav import WAV_RATE, write_wav_to
from daystone.web.context import FormError, Notice, go, opened, page, refused, rule, say, site
from daystone.web.views.talk import LARGEST_TEXT

routes = Blueprint("entries", __name__)

_TRASH_SHOWN = 100


@routes.get("/entry/<entry_id>")
def show(entry_id: str) -> ResponseReturnValue:
    entry = _entry(entry_id)
    return page("entry.html", entry=entry, uncorrected=opened().diary.entries.history(entry)[0].uncorrected)


@routes.route("/entry/<entry_id>/edit", methods=["GET", "POST"])
@rule(body=LARGEST_TEXT)
def edit(entry_id: str) -> ResponseReturnValue:
    diary, entry, form = opened().diary, _entry(entry_id), request.form
    if request.method != "POST":
        return page("edit.html", entry=entry, audiences=AUDIENCES, shown=_digest(entry.text))
    text = _as_typed(form.get("text", ""))
    try:
        if not text or form.get("audience") not in AUDIENCES:
            raise FormError("text-empty")
        day, moment = _when(entry)
        with diary.transaction():
            # Against what the form showed: the careful recogniser may have rewritten the entry since.
            if _digest(text) not in (form.get("shown"), _digest(entry.text)):
                diary.entries.correct(entry, text, language_of(text, languages()[entry.language]).code)
            if (day, moment) != (entry.day, entry.moment):
                diary.entries.move(entry, moment, day)
            diary.entries.set_audience(entry, form["audience"])
    except BadInputError as error:
        return refused("edit.html", error, entry=entry, audiences=AUDIENCES, shown=form.get("shown"))
    site().station.core.do_chores()
    return go("entries.show", Notice(say("entry-saved")), entry_id=entry.id)


def _when(entry: Entry) -> tuple[date, Moment]:
    try:
        day, clock = date.fromisoformat(request.form["day"]), time.fromisoformat(request.form["time"])
    except (KeyError, ValueError):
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
    if not (turn.said if turn else _entry(entry_id)).heard_by:
        abort(404)
    content = io.BytesIO(diary.recordings.read(entry_id))
    if kind == "wav":
        sounds, content = read_recording(content.getvalue(), WAV_RATE), io.BytesIO()
        write_wav_to(content, sounds)
        content.seek(0)
    return send_file(content, f"audio/{kind}", conditional=True, etag=False)


@routes.post("/entry/<entry_id>/trash")
def put_in_trash(entry_id: str) -> ResponseReturnValue:
    entry = _entry(entry_id)
    opened().diary.trash.put(entry, opened().clock.now())
    return go(
        "browse.timeline", Notice(say("trashed"), undo=url_for("entries.bring_back", entry_id=entry.id))
    )


@routes.post("/entry/<entry_id>/bring-back")
def bring_back(entry_id: str) -> ResponseReturnValue:
    trash = opened().diary.trash
    trash.restore(trash.by_id(entry_id) or _entry(entry_id))
    return go("entries.show", Notice(say("brought-back")), entry_id=entry_id)


@routes.get("/trash")
def trash() -> ResponseReturnValue:
    held = opened().diary.trash
    return page("trash.html", entries=held.latest(_TRASH_SHOWN), count=held.count())


@routes.post("/trash/empty")
def empty_trash() -> ResponseReturnValue:
    held = opened().diary.trash
    # What was put there since the page was shown has not been seen, and is not erased unasked.
    if request.form.get("count", type=int) != held.count():
        return go("entries.trash", Notice(say("trash-changed"), is_trouble=True))
    return go("entries.trash", Notice(say("erased", count=held.empty())))


@routes.get("/turns")
def turns() -> ResponseReturnValue:
    return page("turns.html", turns=opened().diary.turns.oldest_first()[::-1])


@routes.post("/turns/<turn_id>/keep")
@rule(body=LARGEST_TEXT)
def keep_turn(turn_id: str) -> ResponseReturnValue:
    diary = opened().diary
    turn, text = diary.turns.by_id(turn_id) or abort(404), _as_typed(request.form.get("text", ""))
    if not text:
        return go("entries.turns", Notice(say("text-empty"), is_trouble=True))
    turn = replace(
        turn, said=replace(turn.said, language=language_of(text, languages()[turn.said.language]).code)
    )
    entry = diary.keep_turn(turn, None if text == _as_typed(turn.said.text) else text)
    site().station.core.do_chores()
    return go("entries.show", Notice(say("entry-saved")), entry_id=entry.id)


def _entry(entry_id: str) -> Entry:
    return opened().diary.entries.by_id(entry_id, Scope.on_screen()) or abort(404)


def _digest(text: str) -> str:
    return hashlib.sha256(_as_typed(text).encode()).hexdigest()


def _as_typed(text: str) -> str:
    return text.replace("\r\n", "\n").strip()
