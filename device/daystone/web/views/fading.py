"""The memories that are fading, shelved or unforgettable, and what the owner has taught about them."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from daystone.diary.entry import Scope
from daystone.insight.noticing.reading import FEELINGS
from daystone.web.context import opened, today
from daystone.web.paging import stretch_of
from daystone.web.responses import go, news, page
from daystone.web.views.insight import SCOPE

routes = Blueprint("fading", __name__)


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
    teacher = opened().diary.insight.teacher
    words = request.form.get("words", "")
    feeling = request.form.get("feeling")
    match request.form.get("change"):
        case "unmute":
            teacher.mute(words, False)
        case "person":
            teacher.count_as_person(words, True)
        case "meaning":
            teacher.define(words, feeling if feeling in FEELINGS else None)
    return go("fading.show", news("choice-saved"))
