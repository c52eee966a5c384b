"""Mandarin phrases about time."""

from datetime import date
from functools import cache

from daystone.base.days import When
from daystone.locales.zh.when.past import context, dates, holidays, numbers, periods, phrases, relative
from daystone.when.chart_parser import ChartParser
from daystone.when.past import digits
from daystone.when.past.search import TimeSearch

RULES = [part.rules for part in (numbers, holidays, digits, dates, relative, periods, phrases)]


def find(text: str, today: date) -> list[When]:
    """The time phrases of a folded text, in order and without overlap."""
    return _search().find(text, today)


@cache
def _search() -> TimeSearch:
    grammar = ChartParser(RULES, context.read_token)
    return TimeSearch(grammar, context.FALSE_FRIENDS, context.supports)
