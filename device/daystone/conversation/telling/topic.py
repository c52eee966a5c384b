"""Answers to questions about a topic. First, last, how often and how long ago are computed."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import chain

from daystone.conversation.dialogue import Asking, Reply, Request
from daystone.conversation.lines import Line
from daystone.conversation.telling.onward import following
from daystone.conversation.telling.quotes import Retelling, dated, distance
from daystone.diary.entry import Quote
from daystone.diary.mentions import mentions
from daystone.search.matching import Match
from daystone.search.search import Evidence
from daystone.text.folding import fold
from daystone.text.sentences import sentences

_COMPUTED = ("first", "last", "since-first", "since-last", "count", "newest", "outcome")
_MOST_DRAWN_ON = 3


def tell_topic(request: Request) -> Reply:
    question = request.question
    kind = question.kind
    evidence = request.diary.search.evidence(question, request.scope, every=kind in _COMPUTED)
    if not evidence.matches:
        return _without_match(request, evidence)
    if kind == "outcome" and not any(_is_own(request, match) for match in evidence.matches):
        return _without_match(request, Evidence([], 0, evidence.matches[0]))
    if kind == "count":
        return _count(request, evidence)
    if kind in ("newest", "outcome"):
        return _newest(request, evidence.matches)
    if kind in _COMPUTED:
        return _first_or_last(request, evidence.matches)
    return _best(request, evidence.matches, explain=kind == "explain")


def _without_match(request: Request, evidence: Evidence) -> Reply:
    """Nothing is computed from an entry that is only likely, and an unlikely one is only offered."""
    closest = [evidence.closest.quote] if evidence.closest else []
    if evidence.is_likely:
        return request.answer(dated(request, closest[0], "closest"), closest, others=[])
    question = request.question
    period = None if question.when and question.when.year_open else _period(request)
    lines = [request.line("nothing-about-then" if period else "nothing-about", period=period)]
    if "?" not in fold(question.text):
        lines.append(request.line("not-kept"))
    if not closest:
        return request.answer(lines, others=[])
    return request.answer([*lines, request.line("offer-closest")], others=closest, asking=Asking(following))


def _best(request: Request, matches: list[Match], explain: bool) -> Reply:
    asks_of_failure = bool(request.language.grammar.failures.search(_topic_words(request)))

    def shortfall(match: Match) -> tuple[bool, bool, int]:
        return (
            not _is_own(request, match),
            match.factuality.happened == asks_of_failure,
            -match.optional_found,
        )

    # The sort is stable, so the ranking decides among equally full matches.
    lead, *others = (match.quote for match in sorted(matches, key=shortfall))
    drawn_on = sorted(others[: _MOST_DRAWN_ON - 1], key=lambda quote: quote.order) if explain else []
    others = others[len(drawn_on) :]
    offer = [request.line("others")] if others else []
    lines = chain(dated(request, lead), _drawn_from(request, drawn_on), offer)
    return request.answer(lines, [lead, *drawn_on], others=others)


def _drawn_from(request: Request, quotes: Sequence[Quote]) -> Iterator[Line]:
    retelling = Retelling(request, request.question.text)
    for quote in quotes:
        yield request.line("also", when=request.on_day(quote.entry.day))
        yield retelling.line(quote)
    yield from retelling.notices()


def _newest(request: Request, matches: list[Match]) -> Reply:
    lead, *others = reversed(_in_order(matches))
    offer = [request.line("others")] if others else []
    return request.answer(dated(request, lead) + offer, [lead], others=others)


def _first_or_last(request: Request, matches: list[Match]) -> Reply:
    since, _, end = request.question.kind.rpartition("-")
    everything, occasions = _in_order(matches), _in_order(_occasions(request, matches))
    if end == "last":
        everything.reverse()
        occasions.reverse()
    lead = (occasions or everything)[0]
    if not occasions:
        lines = dated(request, lead, "closest")
    elif since and (day := _day_told_of(lead)) < request.today:
        lines = [request.line("ago", distance=distance(request, day, request.today)), *dated(request, lead)]
    else:
        lines = dated(request, lead, end)
    if lead != everything[0]:
        lines.append(request.line(f"comes-up-{'later' if end == 'last' else 'earlier'}"))
    return request.answer(lines, [lead], others=[quote for quote in everything if quote != lead])


def _count(request: Request, evidence: Evidence) -> Reply:
    everything, occasions = _in_order(evidence.matches), _in_order(_happenings(request, evidence.matches))
    if not occasions:
        lines = [request.line("count-none"), *dated(request, everything[-1], "closest")]
        return request.answer(lines, everything[-1:], others=everything[-2::-1])
    if evidence.complete:
        count, days = len(occasions), len(set(map(_day_told_of, occasions)))
        amount = request.language.say(
            "on-days" if count == days else "in-entries-on-days",
            entries=request.amount(count, "entry"),
            days=request.amount(days, "day"),
        )
        period = _period(request)
        lines = [request.line("count-then" if period else "count", amount=amount, period=period)]
        if left_out := len(everything) - len(occasions):
            lines.append(request.line("count-left-out", entries=request.amount(left_out, "entry")))
    else:
        lines = [request.line("count-roughly", entries=request.amount(evidence.mentions, "entry"))]
    lines += dated(request, occasions[-1], "count-last" if len(occasions) > 1 else "you-said")
    return request.answer(lines, occasions[-1:], others=occasions[-2::-1])


def _happenings(request: Request, matches: list[Match]) -> list[Match]:
    grammar, phrases, words = request.language.grammar, request.language.phrases, _topic_words(request)
    if any(
        asks.search(words) for asks in (grammar.failures, grammar.plans, grammar.called_off, grammar.frames)
    ):
        return matches
    if phrases.about_saying.search(request.question.shape):
        return matches
    in_person = phrases.in_person.search(words) and any(term.is_decisive for term in request.question.terms)
    done = (match for match in matches if match.factuality.happened and _is_own(request, match))
    return [match for match in done if not (in_person and match.factuality.is_remote)]


def _is_own(request: Request, match: Match) -> bool:
    """False when the owner asks what they did, and the entry is about someone whom they did not name."""
    question, doer = request.question, match.factuality.doer
    if doer is None or not request.language.phrases.own_deed.search(question.shape):
        return True
    return any(
        doer == term.word.stem or doer in term.answers or doer in question.shape for term in question.terms
    )


def _topic_words(request: Request) -> str:
    return request.language.phrases.framing.sub(" ", request.question.shape)


def _period(request: Request) -> str | None:
    when = request.question.when
    return request.in_period(when.days) if when and not request.question.has_open_start else None


def _day_told_of(quote: Quote) -> date:
    """ "Last Saturday we climbed Snowdon" happened on that Saturday."""
    named = [days.first for sentence, days in mentions(quote.entry) if sentence.overlaps(quote)]
    return named[0] if len(named) == 1 and len(sentences(quote.text)) == 1 else quote.entry.day


def _occasions(request: Request, matches: list[Match]) -> list[Match]:
    """Playing the guitar, rather than buying strings for it, when some entries tell them apart."""
    happenings = _happenings(request, matches)
    if request.question.kind.endswith("first"):
        return happenings
    most = max((match.optional_found for match in happenings), default=0)
    return [match for match in happenings if match.optional_found == most]


def _in_order(matches: list[Match]) -> list[Quote]:
    return sorted((match.quote for match in matches), key=lambda quote: quote.order)
