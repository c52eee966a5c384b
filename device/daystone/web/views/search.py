"""Searching the diary for words."""

import math

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from daystone.diary.entry import Scope
from daystone.search.question import Question
from daystone.text.normalising import LONGEST_QUESTION
from daystone.web.context import language, opened, rule, today, visit
from daystone.web.responses import go, page

routes = Blueprint("search", __name__)

_A_PAGE = 30
# So many of the best are shown even if they have none of the words.
_NEAR = 5


@routes.route("/search", methods=["GET", "POST"])
@rule(body=10 * LONGEST_QUESTION + 1000)
def results() -> ResponseReturnValue:
    """The words stay on the device, so that no browser's history holds them."""
    state, diary, scope = visit().state, opened().diary, Scope.on_screen()
    if request.method == "POST":
        state["query"] = request.form.get("query", "").strip()[:LONGEST_QUESTION]
        return go("search.results")
    query = state.get("query", "")
    found = diary.search.results(Question.of_query(query, language(), today()), scope)
    listed, with_words = [*found.with_words, *found.of_days], set(found.with_words)
    pages = max(1, math.ceil(len(listed) / _A_PAGE))
    number = min(max(1, request.args.get("page", 1, int)), pages)
    shown = diary.entries.by_seq(listed[(number - 1) * _A_PAGE : number * _A_PAGE], scope)
    near = [seq for seq in found.best_first[:_NEAR] if seq not in listed] if number == 1 else []
    return page(
        "search.html",
        query=query,
        found=found,
        with_words=[entry for entry in shown if entry.seq in with_words],
        of_days=[entry for entry in shown if entry.seq not in with_words],
        near=diary.entries.by_seq(near, scope),
        number=number,
        pages=pages,
    )
