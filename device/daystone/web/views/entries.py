"""One entry: hearing it, putting it right, and the trash. And what was said but not kept."""

import io
from datetime import date, datetime, time, timedelta

from flask import Blueprint, abort, request, send_file, url_for
from flask.typing import ResponseReturnValue

from daystone.audio.decoding import read_recording
from daystone.audio.wav import WAV_RATE, write_wav_to
from daystone.base.errors import DaystoneError
from daystone.base.moment import YEARS, Moment
from daystone.diary.entry import AUDIENCES, Entry, Scope
from daystone.insight.noticing import FEELINGS
from daystone.insight.teacher import marked_feeling
from daystone.resurfacing.fading import LIFETIMES
from daystone.web.context import (
    FormError,
    Notice,
    go,
    opened,
    page,
    refused,
    rule,
    say,
    service,
    today,
)
from daystone.web.editing import as_shown, as_typed, edits_to
from daystone.web.paging import stretch_of
from daystone.web.views.talk import LARGEST_TEXT

routes = Blueprint("entries", __name__)


@routes.get("/entry/<entry_id>")
def show(entry_id: str) -> ResponseReturnValue:
    diary, entry, scope = opened().diary, entry_with(entry_id), Scope.on_screen()
    if diary.insight.readings.of(entry) is None:
        with opened().diary.if_there_is_room():
            diary.insight.reader.read_now([entry.seq])
    life = diary.resurfacing.tiers.lifespan(entry)
    return page(
        "entry.html",
        entry=entry,
        uncorrected=diary.entries.history(entry)[0].uncorrected,
        cuts=diary.recaps.day_pages.cuts.of(entry),
        insight=diary.insight.readings.of(entry),
        subjects=diary.insight.subjects.of(entry),
        afterthoughts=diary.afterthoughts.on(entry, scope),
        about=diary.afterthoughts.subject_of(entry, scope),
        life=life,
        days_left=life.days_left(today()),
        can_be_kept=life.can_be_kept(today()),
        feelings=FEELINGS,
        marked=marked_feeling(entry),
        tiers=LIFETIMES,
    )


@routes.route("/entry/<entry_id>/edit", methods=["GET", "POST"])
@rule(body=LARGEST_TEXT)
def edit(entry_id: str) -> ResponseReturnValue:
    diary = opened().diary
    # If it was put in the trash meanwhile, editing it brings it back.
    entry = (request.method == "POST" and diary.trash.by_id(entry_id)) or entry_with(entry_id)
    shown = request.form.get("shown") or as_shown(_fields_of(entry))
    if request.method != "POST":
        return page("edit.html", entry=entry, audiences=AUDIENCES, shown=shown)
    try:
        with diary.transaction():
            entry = diary.entries.anywhere(entry_id) or abort(404)
            was_in_trash = diary.scribe.restore(entry)
            # A better hearing gives way to the owner's text without a question.
            is_corrected = diary.entries.history(entry)[0].uncorrected is not None
            edits = apply_edits(entry, _fields_of(entry), guards_text=is_corrected)
            day, moment = _when(entry, _fields_of(entry) | edits)
            if (day, moment) != (entry.day, entry.moment):
                diary.scribe.move(entry, moment, day)
    except DaystoneError as error:
        return refused("edit.html", error, entry=entry, audiences=AUDIENCES, shown=shown)
    service().do_chores()
    notice = Notice(say("entry-saved-back" if was_in_trash else "entry-saved"))
    return go("entries.show", notice, entry_id=entry.id)


def apply_edits(entry: Entry, fields: dict[str, str], guards_text: bool = True) -> dict[str, str]:
    """Takes the text and the audience from a form that has these fields. Returns all that it changes."""
    diary = opened().diary
    if "audience" in fields and request.form.get("audience") not in AUDIENCES:
        abort(400)
    edits = edits_to(fields, guarded=["audience", "text"] if guards_text else ["audience"])
    if edits.get("text") == "":
        raise FormError("text-empty")
    if "audience" in edits:
        diary.scribe.set_audience(entry, edits["audience"])
    if "text" in edits:
        diary.scribe.correct(entry, edits["text"])
    return edits


def _fields_of(entry: Entry) -> dict[str, str]:
    return {
        "text": entry.text,
        "day": str(entry.day),
        "time": f"{entry.moment.time:%H:%M}",
        "audience": entry.audience,
    }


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
    if (skip := request.args.get("skip", type=int)) is None:
        return go("entries.show", Notice(say("brought-back")), entry_id=entry_id)
    # The owner may be working through the trash, and keeps their place in it.
    notice = Notice(say("brought-back"), link=url_for(".show", entry_id=entry_id))
    return go("entries.trash", notice, skip=skip)


@routes.get("/trash")
def trash() -> ResponseReturnValue:
    diary = opened().diary
    leftovers = bool(diary.facts.former() or diary.reminders.finished())
    stretch = stretch_of(range(diary.trash.count()))
    entries = diary.trash.latest(len(stretch.items), stretch.skipped)
    return page("trash.html", entries=entries, stretch=stretch, count=stretch.count, leftovers=leftovers)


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
    shown = page("turns.html", turns=found, unseen=set(held.unseen()))
    # Looking must still work on a full disk.
    with opened().diary.if_there_is_room():
        held.start_expiry([turn.said.id for turn in found], opened().clock.now())
    return shown


@routes.post("/turns/<turn_id>/keep")
@rule(body=LARGEST_TEXT)
def keep_turn(turn_id: str) -> ResponseReturnValue:
    diary = opened().diary
    if not (text := as_typed(request.form.get("text", ""))):
        return go("entries.turns", Notice(say("text-empty"), is_trouble=True))
    with diary.transaction():
        if turn := diary.turns.by_id(turn_id):
            entry = diary.scribe.save_turn(turn_id, None if text == as_typed(turn.said.text) else text)
        else:
            # It has been kept elsewhere meanwhile.
            entry = entry_with(turn_id)
            apply_edits(entry, {"text": entry.text})
    service().do_chores()
    return go("entries.show", Notice(say("entry-saved")), entry_id=entry.id)


def entry_with(entry_id: str) -> Entry:
    return opened().diary.entries.by_id(entry_id, Scope.on_screen()) or abort(404)
