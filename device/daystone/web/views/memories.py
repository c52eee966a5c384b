"""Tending memories: what was understood of one, its tier and shelf, the day's pages, and clean-up."""

import re
from typing import Any

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from daystone.base.errors import BadInputError
from daystone.diary.choices import LEVELS
from daystone.diary.entry import Scope
from daystone.insight.noticing import FEELINGS
from daystone.recaps.day_pages import SCOPES
from daystone.recaps.highlights import evenly
from daystone.resurfacing import clean_up
from daystone.resurfacing.fading import LIFETIMES, SHELVES
from daystone.text.language import language_of
from daystone.web.context import (
    FormError,
    Notice,
    date_in,
    go,
    language,
    opened,
    page,
    refused,
    rule,
    say,
    service,
    today,
)
from daystone.web.editing import as_typed, edits_to, was_shown
from daystone.web.paging import stretch_of
from daystone.web.views.entries import entry_with
from daystone.web.views.life import SCOPE
from daystone.web.views.talk import LARGEST_TEXT

routes = Blueprint("memories", __name__)

_PREVIEWED = 20


@routes.get("/life/memories")
def show() -> ResponseReturnValue:
    diary = opened().diary
    taught, tiers = diary.insight.teachings, diary.resurfacing.tiers
    fading = stretch_of(tiers.in_keywords(today(), SCOPE))
    return page(
        "memories.html",
        fading=fading,
        hints=[diary.resurfacing.hints.of(it, today()) for it in fading.items],
        shelved=stretch_of(tiers.shelved(Scope.on_screen()), "skip-shelved"),
        unforgettable=stretch_of(tiers.in_tier("unforgettable", SCOPE), "skip-unforgettable"),
        muted=taught.values("muted").values(),
        not_people=taught.values("not-person").values(),
        meanings=taught.values("meaning"),
        feelings=FEELINGS,
    )


@routes.post("/life/memories")
def teach() -> ResponseReturnValue:
    teacher, words, feeling = (
        opened().diary.insight.teacher,
        request.form.get("words", ""),
        request.form.get("feeling"),
    )
    match request.form.get("change"):
        case "unmute":
            teacher.mute(words, False)
        case "person":
            teacher.count_as_person(words, True)
        case "meaning":
            teacher.define(words, feeling if feeling in FEELINGS else None)
    return go("memories.show", Notice(say("choice-saved")))


@routes.post("/entry/<entry_id>/tend")
@rule(body=LARGEST_TEXT)
def tend(entry_id: str) -> ResponseReturnValue:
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
                standing = {"value": ", ".join(entry_with(entry_id).marks.tags)}
                for written in edits_to(standing, guarded=standing).values():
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
    return go("entries.show", Notice(say("choice-saved")), entry_id=entry.id)


@routes.post("/day/<written>/page")
@rule(body=LARGEST_TEXT)
def edit_page(written: str) -> ResponseReturnValue:
    diary, day, notice = opened().diary, date_in(written), Notice(say("choice-saved"))
    kind = next((kind for kind in SCOPES if kind == request.form.get("kind")), None) or abort(400)
    with diary.transaction():
        standing = diary.recaps.day_pages.of(day, kind)
        # A page that Daystone wrote holds nothing that could be lost.
        own_text = standing.text if standing and standing.is_edited else ""
        if request.form.get("change") != "discard":
            text = edits_to({"text": own_text}, guarded=["text"]).get("text", own_text)
            if not as_typed(request.form.get("text", "")):
                raise FormError("text-empty")
            if text:
                diary.recaps.day_pages.edit(day, kind, text)
        elif was_shown("text", own_text):
            diary.recaps.day_pages.discard_edit(day, kind)
        else:
            notice = Notice(say("page-changed"), is_trouble=True)
    return go("browse.day", notice, written=written)


@routes.route("/trash/clean-up", methods=["GET", "POST"])
def sweep() -> ResponseReturnValue:
    """The first post previews. The second moves, but only exactly what was shown."""
    session, words = opened(), request.form.get("words", "").strip()
    diary, scope = session.diary, Scope.on_screen()
    if request.method != "POST":
        return page("clean_up.html")
    diary.insight.reader.hurry()
    try:
        planned = diary.resurfacing.clean_up.plan(words, language_of(words, language()), today(), scope)
    except clean_up.NotUnderstoodError:
        return refused("clean_up.html", FormError("clean-up-unclear"))
    if request.form.get("shown") == planned.digest:
        diary.scribe.clean_up(planned.going, session.clock.now())
        return go(
            "entries.trash", Notice(say("cleaned-up", count=len(planned.going)), undo=url_for(".unsweep"))
        )
    going, spared = (
        diary.entries.by_seq(evenly(it, _PREVIEWED), scope) for it in (planned.going, planned.spared)
    )
    return page("clean_up.html", sweep=planned, going=going, spared=spared)


@routes.post("/trash/clean-up/undo")
def unsweep() -> ResponseReturnValue:
    opened().diary.scribe.undo_clean_up()
    return go("browse.timeline", Notice(say("brought-back")))


@routes.route("/box/choices", methods=["GET", "POST"])
def choices() -> ResponseReturnValue:
    diary, form = opened().diary, request.form
    chosen = diary.choices.get().by_name()
    shown: dict[str, Any] = {"chosen": chosen, "fields": _as_fields(chosen), "levels": LEVELS}
    if request.method != "POST":
        return page("choices.html", **shown)
    try:
        with diary.transaction():
            edits = edits_to(_as_fields(diary.choices.get().by_name()), guarded=["helpline"])
            # A browser leaves out a box that is not ticked.
            unticked = {name: "off" for name in edits if isinstance(chosen[name], bool)}
            diary.choose(
                unticked | {name: " ".join(it.split()) for name, it in edits.items() if name in form}
            )
    except BadInputError as error:
        return refused("choices.html", error, **shown)
    service().do_chores()
    return go("box.status", Notice(say("settings-saved")))


def _as_fields(chosen: dict[str, bool | str]) -> dict[str, str]:
    """As the form would send them."""
    return {
        name: "on" * it if isinstance(it, bool) else it.zfill(5) if name.startswith("quiet") else it
        for name, it in chosen.items()
    }
