"""The facts, current and former."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from daystone.diary.entry import Entry
from daystone.diary.facts.store import Fact
from daystone.web.context import language, opened, say, service
from daystone.web.paging import stretch_of
from daystone.web.responses import Banner, FormError, go, news, page

routes = Blueprint("facts", __name__)


@routes.get("/facts")
def show() -> ResponseReturnValue:
    current, former = opened().diary.facts.current(), opened().diary.facts.former()
    return page("facts.html", facts=stretch_of(current), former=stretch_of(former, "skip-former"))


@routes.post("/facts")
def change() -> ResponseReturnValue:
    diary, now, asked = opened().diary, opened().clock.now(), request.values
    outcome: Entry | list[Fact] | None = None
    with diary.transaction():
        fact, text = diary.facts.by_id(asked.get("fact", "")), request.form.get("text", "").strip()
        if fact is None and "fact" in asked:
            # Its words must not come back as a new fact, which could be spoken.
            raise FormError("fact-gone")
        match asked.get("change"):
            case "forget" if fact:
                diary.facts.forget(fact, now)
            case "back" if fact:
                outcome = diary.facts.bring_back(fact)
            case "hide" if fact:
                outcome = diary.scribe.hide_fact(fact, now)
            case _ if not text:
                raise FormError("text-empty")
            case _ if fact is None or text != fact.text:
                outcome = diary.scribe.add_fact(text, language(), now, fact)
    service().do_chores()
    return go("facts.show", _notice_of(outcome))


def _notice_of(outcome: Entry | list[Fact] | None) -> Banner:
    """Of the secret entry that a fact became, or of the facts that it replaced."""
    if isinstance(outcome, Entry):
        return Banner(say("fact-hidden"), link=url_for("entries.show", entry_id=outcome.id))
    if outcome:
        return Banner(say("fact-replaced"), details=tuple(fact.text for fact in outcome))
    return news("choice-saved")
