"""One entry: hearing it and putting it right. And the turns that did not become entries."""

import io
import re
from datetime import date, time

from flask import Blueprint, abort, request, send_file
from flask.typing import ResponseReturnValue

from daystone.audio.decoding import read_recording
from daystone.audio.wav import WAV_RATE, write_wav_to
from daystone.base.errors import DaystoneError
from daystone.base.moment import YEARS
from daystone.diary.entry import AUDIENCES, Entry, Scope
from daystone.insight.noticing.reading import FEELINGS
from daystone.insight.teacher import marked_feeling
from daystone.resurfacing.fading import LIFETIMES, SHELVES
from daystone.web.context import LARGEST_TEXT, opened, rule, service, today
from daystone.web.edit_forms import as_shown, as_typed, edits_to
from daystone.web.responses import FormError, go, news, page, refused, trouble

routes = Blueprint("entries", __name__)


@routes.get("/entry/<entry_id>")
def show(entry_id: str) -> ResponseReturnValue:
    diary, entry, scope = opened().diary, entry_with(entry_id), Scope.on_screen()
    insight = opened().editor.reading_of(entry)
    life = diary.resurfacing.tiers.lifespan(entry)
    return page(
        "entry.html",
        entry=entry,
        uncorrected=diary.entries.history(entry)[0].uncorrected,
        cuts=diary.recaps.day_pages.cuts.of(entry),
        insight=insight,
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
            apply_edits(entry, _fields_of(entry), guards_text=is_corrected)
    except DaystoneError as error:
        return refused("edit.html", error, entry=entry, audiences=AUDIENCES, shown=shown)
    service().do_chores()
    return go("entries.show", news("entry-saved-back" if was_in_trash else "entry-saved"), entry_id=entry.id)


def apply_edits(entry: Entry, fields: dict[str, str], guards_text: bool = True) -> None:
    """From a form that has these of an entry's fields."""
    if "audience" in fields and request.form.get("audience") not in AUDIENCES:
        abort(400)
    edits = edits_to(fields, guarded=["audience", "text"] if guards_text else ["audience"])
    if edits.get("text") == "":
        raise FormError("text-empty")
    when = _when(fields | edits) if "day" in fields else None
    opened().editor.correct(entry, text=edits.get("text"), audience=edits.get("audience"), when=when)


def _fields_of(entry: Entry) -> dict[str, str]:
    clock = f"{entry.moment.time:%H:%M}"
    return {"text": entry.text, "day": str(entry.day), "time": clock, "audience": entry.audience}


def _when(wanted: dict[str, str]) -> tuple[date, time]:
    try:
        day, clock = date.fromisoformat(wanted["day"]), time.fromisoformat(wanted["time"])
    except ValueError:
        raise FormError("date-wrong") from None
    if day.year not in YEARS or clock.tzinfo:
        raise FormError("date-wrong")
    return day, clock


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


@routes.get("/turns")
def turns() -> ResponseReturnValue:
    with opened().editor.showing_turns() as shown:
        return page("turns.html", turns=shown[::-1], unseen=set(opened().diary.turns.unseen()))


@routes.post("/turns/<turn_id>/keep")
@rule(body=LARGEST_TEXT)
def save_turn(turn_id: str) -> ResponseReturnValue:
    diary = opened().diary
    if not (text := as_typed(request.form.get("text", ""))):
        return go("entries.turns", trouble("text-empty"))
    with diary.transaction():
        if turn := diary.turns.by_id(turn_id):
            entry = opened().editor.save_turn(turn, None if text == as_typed(turn.said.text) else text)
        else:
            # It has been saved elsewhere meanwhile.
            entry = entry_with(turn_id)
            apply_edits(entry, {"text": entry.text})
    service().do_chores()
    return go("entries.show", news("entry-saved"), entry_id=entry.id)


def entry_with(entry_id: str) -> Entry:
    return opened().diary.entries.by_id(entry_id, Scope.on_screen()) or abort(404)


@routes.post("/entry/<entry_id>/tend")
@rule(body=LARGEST_TEXT)
def change(entry_id: str) -> ResponseReturnValue:
    session, entry, form = opened(), entry_with(entry_id), request.form
    diary, value = session.diary, as_typed(form.get("value", ""))
    match form.get("change"):
        case "mood":
            mood = next((it for it in range(1, 11) if it == form.get("mood", type=int)), None)
            if value == "own":
                diary.insight.teacher.set_mood(entry, mood)
            else:
                diary.insight.teacher.set_feeling(entry, value if value in FEELINGS else None, mood)
        case "add-person" | "remove-person":
            diary.insight.teacher.set_appearance(entry, value, form["change"] == "add-person")
        case "tags":
            with diary.transaction():
                current = {"value": ", ".join(entry_with(entry_id).marks.tags)}
                for written in edits_to(current, guarded=current).values():
                    tags = filter(None, map(str.strip, re.split("[,，\n]", written)))
                    diary.scribe.set_tags(entry, list(dict.fromkeys(tags)))
        case "tier":
            for tier in (it for it in LIFETIMES if it == value):
                diary.resurfacing.tiers.set_tier(entry, tier, today())
        case "shelf":
            diary.resurfacing.tiers.shelve(entry, next((it for it in SHELVES if it == value), None), today())
        case "keep":
            diary.resurfacing.tiers.keep(entry, today())
        case "afterthought":
            session.editor.correct(entry, afterthought=as_typed(form.get("text", "")))
    service().do_chores()
    return go("entries.show", news("choice-saved"), entry_id=entry.id)
