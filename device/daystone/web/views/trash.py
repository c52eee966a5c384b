"""The trash, and moving many entries there at once."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from daystone.diary.entry import Scope
from daystone.recaps.highlights import evenly
from daystone.resurfacing.clean_up import NotUnderstoodError
from daystone.text.language import language_of
from daystone.web.context import language, opened, say, today
from daystone.web.paging import stretch_of
from daystone.web.responses import Banner, FormError, go, news, page, refused, trouble
from daystone.web.views.entries import entry_with

routes = Blueprint("trash", __name__)

_PREVIEWED = 20


@routes.post("/entry/<entry_id>/trash")
def put(entry_id: str) -> ResponseReturnValue:
    entry = entry_with(entry_id)
    opened().diary.scribe.trash(entry, opened().clock.now())
    return go("browse.timeline", Banner(say("trashed"), undo=url_for("trash.bring_back", entry_id=entry.id)))


@routes.post("/entry/<entry_id>/bring-back")
def bring_back(entry_id: str) -> ResponseReturnValue:
    diary = opened().diary
    diary.scribe.restore(diary.trash.by_id(entry_id) or entry_with(entry_id))
    if (skip := request.args.get("skip", type=int)) is None:
        return go("entries.show", news("brought-back"), entry_id=entry_id)
    # The owner may be working through the trash, and keeps their place in it.
    notice = Banner(say("brought-back"), link=url_for("entries.show", entry_id=entry_id))
    return go("trash.show", notice, skip=skip)


@routes.get("/trash")
def show() -> ResponseReturnValue:
    diary = opened().diary
    leftovers = bool(diary.facts.former() or diary.reminders.finished())
    stretch = stretch_of(range(diary.trash.count()))
    entries = diary.trash.latest(len(stretch.items), stretch.skipped)
    return page("trash.html", entries=entries, stretch=stretch, count=stretch.count, leftovers=leftovers)


@routes.post("/trash/empty")
def empty() -> ResponseReturnValue:
    diary = opened().diary
    # What was put there since the page was shown has not been seen, and is not erased unasked.
    if request.form.get("count", type=int) != diary.trash.count():
        return go("trash.show", trouble("trash-changed"))
    return go("trash.show", news("erased", count=diary.scribe.empty_trash()))


@routes.route("/trash/clean-up", methods=["GET", "POST"])
def clean_up() -> ResponseReturnValue:
    """The first post previews. The second moves, but only exactly what was shown."""
    session, words = opened(), request.form.get("words", "").strip()
    diary, scope = session.diary, Scope.on_screen()
    if request.method != "POST":
        return page("clean_up.html")
    diary.insight.reader.hurry()
    try:
        planned = diary.resurfacing.clean_up.plan(words, language_of(words, language()), today(), scope)
    except NotUnderstoodError:
        return refused("clean_up.html", FormError("clean-up-unclear"))
    if request.form.get("shown") == planned.digest:
        diary.scribe.clean_up(planned.going, session.clock.now())
        notice = Banner(say("cleaned-up", count=len(planned.going)), undo=url_for(".undo_clean_up"))
        return go("trash.show", notice)
    going = diary.entries.by_seq(evenly(planned.going, _PREVIEWED), scope)
    spared = diary.entries.by_seq(evenly(planned.spared, _PREVIEWED), scope)
    return page("clean_up.html", sweep=planned, going=going, spared=spared)


@routes.post("/trash/clean-up/undo")
def undo_clean_up() -> ResponseReturnValue:
    opened().diary.scribe.undo_clean_up()
    return go("browse.timeline", news("brought-back"))
