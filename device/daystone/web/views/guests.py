"""The owner's side of guest mode, and the one page that a guest sees."""

import secrets
from dataclasses import replace

from flask import Blueprint, current_app, request, url_for
from flask.typing import ResponseReturnValue

from daystone.appliance.lock_state import LockedError
from daystone.diary.entry import AUDIENCES, GUEST_AUDIENCES, Scope, Utterance
from daystone.diary.sharing.guests import LONGEST_LINK_DAYS
from daystone.diary.sharing.profile import TOPICS
from daystone.text.normalising import LONGEST_QUESTION
from daystone.web.context import LARGEST_TEXT, language, opened, rule, service, visit
from daystone.web.edit_forms import as_typed
from daystone.web.guest_chats import GuestChats
from daystone.web.responses import FormError, go, news, page, trouble
from daystone.web.views.entries import apply_edits

routes = Blueprint("guests", __name__)


@routes.get("/box/guests")
def show() -> ResponseReturnValue:
    diary = opened().diary
    return page(
        "guests.html",
        at_device=diary.guests.at_device(),
        shared={audience: diary.entries.count(Scope.shared_with(audience)) for audience in GUEST_AUDIENCES},
        links=diary.guests.links(opened().clock.now()),
        link=visit().state.pop("new link", None),
        longest=LONGEST_LINK_DAYS,
        topics=TOPICS,
        answers=diary.profile.answers(Scope.on_screen()),
        audiences=AUDIENCES,
    )


@routes.post("/box/guests")
def change() -> ResponseReturnValue:
    guests, now, form = opened().diary.guests, opened().clock.now(), request.form
    match form.get("change"):
        case "on":
            guests.let_in(form.get("audience", ""), now)
        case "off":
            guests.see_out(now)
        case "revoke":
            guests.revoke(form.get("link", ""))
        case "invite":
            label, days = form.get("label", "").strip(), form.get("days", 0, int)
            token = guests.invite(form.get("audience", ""), label, days, now)
            visit().state["new link"] = url_for(".chat", token=token, _external=True, _scheme="https")
    service().do_chores()
    return go("guests.show", news("choice-saved"))


@routes.post("/box/profile")
@rule(body=LARGEST_TEXT)
def answer() -> ResponseReturnValue:
    session, form = opened(), request.form
    diary, topic, text = session.diary, form.get("topic", ""), as_typed(form.get("text", ""))
    if topic not in TOPICS or form.get("audience") not in AUDIENCES or not text:
        raise FormError("text-empty")
    with diary.transaction():
        entry = diary.profile.answers(Scope.on_screen()).get(topic)
        if entry is None:
            said = session.conversation.typed(text, session.clock.now())
            diary.scribe.add_to_profile(topic, replace(said, audience=form["audience"]))
        else:
            apply_edits(entry, {"text": entry.text, "audience": entry.audience})
    service().do_chores()
    return go("guests.show", news("choice-saved"))


@routes.route("/guest/<token>", methods=["GET", "POST"])
@rule("anyone", body=10 * LONGEST_QUESTION + 1000)
def chat(token: str) -> ResponseReturnValue:
    """The link is checked at every turn. A locked diary looks the same as a link that never was."""
    try:
        session = opened() if service().device.vault.exists() else None
    except LockedError:
        session = None
    link = session and session.diary.guests.admitted_by(token, session.clock.now())
    if not (session and link):
        return page("trouble.html", 404, notice=trouble("link-ended"))
    now = session.clock.now()
    chats: GuestChats = current_app.extensions["guest_chats"]
    text = request.form.get("text", "").strip()[:LONGEST_QUESTION]
    name = request.form.get("chat", "")[:32] or secrets.token_hex(16)
    with chats.turn(link.id, name) as history:
        stand_in = session.stand_in(link.audience, history)
        said = stand_in.typed(text, now) if text else Utterance("", language().code, now)
        reply = stand_in.answer(said).reply
        shown = {"asked": text, "reply": reply.text, "reply_language": reply.language, "chat": name}
        service().lock_state.require_key()
    return page("guest.html", 200, is_owner=False, token="", **shown)
