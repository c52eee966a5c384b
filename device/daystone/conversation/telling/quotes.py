"""Putting quotes into lines of speech, each under its date."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from dateutil.relativedelta import relativedelta

from daystone.base.days import Days
from daystone.conversation.dialogue import Request
from daystone.conversation.lines import Line
from daystone.diary.entry import Entry, Quote
from daystone.engines.language_model import LanguageModelError
from daystone.search.widening import in_context
from daystone.text.language import language_of, languages
from daystone.text.markup import strip_markup

# The longest that the listener is kept waiting for one of the model's sentences.
MODEL_SECONDS = 15.0
_SHORT_SECONDS = 14

_LINE_WITHOUT_STOP = re.compile(r"(?<=[^\W_])[ \t]*\r?\n")


def quoted(request: Request, quote: Quote) -> Line:
    language = language_of(quote.text, languages()[quote.entry.language])
    with_stops = _LINE_WITHOUT_STOP.sub(language.about.full_stop + "\n", quote.text.strip())
    text = " ".join(strip_markup(with_stops).split())
    text = text.replace(language.about.full_stop + " ", language.about.full_stop + language.about.space)
    if text.endswith(tuple(",;:，；、：")):
        text = text[:-1] + "…"
    elif text[-1:].isalnum():
        text += language.about.full_stop
    return Line(request.language.say("quote", text=text), language.code)


def dated(request: Request, quote: Quote, lead: str = "you-said") -> list[Line]:
    return [request.line(lead, when=request.on_day(quote.entry.day)), quoted(request, quote)]


def each_dated(request: Request, quotes: Sequence[Quote], lead: str = "you-said") -> list[Line]:
    return [line for quote in quotes for line in dated(request, quote, lead)]


def gist(request: Request, entry: Entry) -> Quote:
    """All of a short entry, and the key quote of a long one."""
    whole = Quote.whole(entry)
    return (
        whole
        if whole.seconds <= _SHORT_SECONDS
        else in_context(request.diary.insight.readings.key_quote(entry))
    )


def through_period(request: Request, quotes: Sequence[Quote], period: Days) -> Iterator[Line]:
    day = None
    for quote in quotes:
        if quote.entry.day != day and len(period) > 1:
            day = quote.entry.day
            yield request.line("within", when=request.language.dates.day_within(day, period))
        yield quoted(request, quote)


def distance(request: Request, earlier: date, later: date) -> str:
    """Days up to two months, then whole months, then years and months."""
    gap = relativedelta(later, earlier)
    if not gap.years and gap.months < 2:
        return request.amount((later - earlier).days, "day")
    parts = [
        request.amount(number, unit)
        for number, unit in ((gap.years, "year"), (gap.months, "month"))
        if number
    ]
    if gap.days > 3 and len(parts) == 1:
        return request.language.dates.more_than(parts[0])
    return request.language.say("and", one=parts[0], other=parts[-1]) if len(parts) > 1 else parts[0]


class Retelling:
    """The model's part of one reply. Whatever it fails to say is quoted instead."""

    def __init__(self, request: Request, question: str | None = None) -> None:
        self._request = request
        self._question = question
        self._has_failed = False
        self._lacked_model = False
        self._said: set[str] = set()

    def line(self, quote: Quote) -> Line:
        request, code = self._request, quote.entry.language
        if request.guest:
            return quoted(request, quote)
        self._lacked_model |= not request.reteller.speaks(code) and code == request.language.code
        if request.reteller.speaks(code) and not self._has_failed and not request.cancelled():
            try:
                draft = request.reteller.draft(quote, self._question, MODEL_SECONDS, request.cancelled)
            except LanguageModelError as error:
                self._has_failed = error.reason not in ("cut-off", "too-long")
            else:
                if draft.grounded and draft.sentence not in self._said:
                    self._said.add(draft.sentence)
                    return Line(draft.sentence, code)
        return quoted(request, quote)

    def notices(self) -> Iterator[Line]:
        bookkeeping, notice = (
            self._request.diary.bookkeeping,
            f"no-language-model {self._request.language.code}",
        )
        if self._lacked_model and bookkeeping.is_news(notice):
            yield replace(
                self._request.line("no-language-model"), once_heard=partial(bookkeeping.mark_told, notice)
            )
