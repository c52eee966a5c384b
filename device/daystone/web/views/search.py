"""Searching the diary for words."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from daystone.language import language_of
from daystone.memory.entry import Scope
from daystone.memory.question import LONGEST_QUESTION, Question
from daystone.web.context import go, language, opened, page, rule, today, visit

routes = Blueprint("search", __name__)

_HITS = 30
# So many of the best are shown even if they have none of the words.
_NEAR = 5


@routes.route("/search", methods=["GET", "POST"])
@rule(body=10 * LONGEST_QUESTION + 1000)
def results() -> ResponseReturnValue:
    """The words stay on the device, so that no browser's history holds them."""
    kept, daystone = visit().kept, opened()
    if request.method == "POST":
        kept["query"] = request.form.get("query", "").strip()[:LONGEST_QUESTION]
        return go("search.results")
    query = kept.get("query", "")
    question = Question.parse(query, language_of(query, language()), today())
    hits = daystone.diary.search.hits(question, Scope.on_screen(), _HITS) if question.shape else []
    plain = daystone.diary.search.with_any_word(question) if question.terms else {entry.seq for entry in hits}
    near = [entry for entry in hits[:_NEAR] if entry.seq not in plain]
    return page("search.html", query=query, hits=[entry for entry in hits if entry.seq in plain], near=near)
