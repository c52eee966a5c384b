"""Mandarin phrases about time."""

from datetime import date
from functools import cache

from daystone.language import time_digits
from daystone.language.grammar import Grammar
from daystone.language.time_search import TimeSearch
from daystone.language.when import When
from daystone.language.zh.when import context, dates, holidays, numbers, periods, phrases, relative

RULES = [part.rules for part in (numbers, holidays, time_digits, dates, relative, periods, phrases)]


def find(text: str, today: date) -> list[When]:
    """The time phrases of a folded text, in order and without overlap."""
    return _search().find(text, today)


@cache
def _search() -> TimeSearch:
    grammar = Grammar(RULES, context.read_token)
    return TimeSearch(grammar, context.FALSE_FRIENDS, context.supports)
