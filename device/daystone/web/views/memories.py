"""Tending memories: what was understood of one, its tier and shelf, the day's pages, and clean-up."""

import re

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from daystone.errors import BadInputError
from daystone.language import language_of
from daystone.language.noticing import FEELINGS
from daystone.memory import clean_up
from daystone.memory.choices import LEVELS
from daystone.memory.day_pages import SCOPES
from daystone.memory.entry import Scope
from daystone.memory.highlights import evenly
from daystone.memory.offering.fading import LIFETIMES, SHELVES
from daystone.memory.offering.hints import hint_of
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
    site,
    today,
)
from daystone.web.views.entries import as_typed, entry_with
from daystone.web.views.life import SCOPE
from daystone.web.views.talk import LARGEST_TEXT

routes = Blueprint("memories", __name__)

_MOST_SHOWN, _PREVIEWED = 100, 20


@routes.get("/life/memories")
def show() -> ResponseReturnValue:
    diary = opened().diary
    taught, keepings = diary.teachings, diary.keepings
    return page(
        "memories.html",
        fading=[hint_of(diary, it, today()) for it in keepings.in_keywords(today(), SCOPE)[:_MOST_SHOWN]],
        shelved=keepings.shelved(Scope.on_screen())[:_MOST_SHOWN],
        unforgettable=keepings.in_tier("unforgettable", SCOPE)[:_MOST_SHOWN],
        muted=taught.values("muted").values(),
        not_people=taught.values("not-person").values(),
        meanings=taught.values("meaning"),
        feelings=FEELINGS,
    )


@routes.post("/life/memories")
def teach() -> ResponseReturnValue:
    tutor, words, feeling = opened().diary.tutor, request.form.get("words", ""), request.form.get("feeling")
    match request.form.get("change"):
        case "unmute":
            tutor.mute(words, False)
        case "person":
            tutor.count_as_person(words, True)
        case "meaning":
            tutor.define(words, feeling if feeling in FEELINGS else None)
    return go("memories.show", Notice(say("choice-saved")))


@routes.post("/entry/<entry_id>/tend")
@rule(body=LARGEST_TEXT)
def tend(entry_id: str) -> ResponseReturnValue:
    daystone, entry, form = opened(), entry_with(entry_id), request.form
    diary, value = daystone.diary, as_typed(form.get("value", ""))
    match form.get("change"):
        case "mood":
            mood = form.get("mood", type=int)
            diary.tutor.feel(
                entry, value if value in FEELINGS else None, mood if mood in range(1, 11) else None
            )
        case "add-person" | "remove-person":
            diary.tutor.place(entry, value, form["change"] == "add-person")
        case "tags":
            diary.scribe.set_tags(entry, list(filter(None, map(str.strip, re.split("[,，]", value)))))
        case "tier":
            for tier in (it for it in LIFETIMES if it == value):
                diary.keepings.set_tier(entry, tier, today())
        case "shelf":
            diary.keepings.shelve(entry, next((it for it in SHELVES if it == value), None), today())
        case "keep":
            diary.keepings.keep(entry, today())
        case "afterthought":
            diary.scribe.add_afterthought(entry, daystone.conversation.typed(value, daystone.clock.now()))
    site().station.core.do_chores()
    return go("entries.show", Notice(say("choice-saved")), entry_id=entry.id)


@routes.post("/day/<written>/page")
@rule(body=LARGEST_TEXT)
def edit_page(written: str) -> ResponseReturnValue:
    pages, day = opened().diary.day_pages, date_in(written)
    kind = next((kind for kind in SCOPES if kind == request.form.get("kind")), None) or abort(400)
    if "discard" in request.form:
        pages.discard_edit(day, kind)
    elif text := as_typed(request.form.get("text", "")):
        pages.edit(day, kind, text)
    else:
        raise FormError("text-empty")
    return go("browse.day", Notice(say("choice-saved")), written=written)


@routes.route("/trash/clean-up", methods=["GET", "POST"])
def sweep() -> ResponseReturnValue:
    """The first post previews. The second moves, but only exactly what was shown."""
    daystone, words = opened(), request.form.get("words", "").strip()
    diary, scope = daystone.diary, Scope.on_screen()
    if request.method != "POST":
        return page("clean_up.html")
    diary.reader.hurry()
    try:
        planned = clean_up.plan(diary, words, language_of(words, language()), today(), scope)
    except clean_up.NotUnderstoodError:
        return refused("clean_up.html", FormError("clean-up-unclear"))
    if request.form.get("shown") == planned.digest:
        diary.scribe.clean_up(planned.going, daystone.clock.now())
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
    if request.method != "POST":
        return page("choices.html", chosen=chosen, levels=LEVELS)
    try:
        diary.choose(
            {name: form.get(name, "off" if isinstance(was, bool) else was) for name, was in chosen.items()}
        )
    except BadInputError as error:
        return refused("choices.html", error, chosen=chosen, levels=LEVELS)
    site().station.core.do_chores()
    return go("box.status", Notice(say("settings-saved")))
