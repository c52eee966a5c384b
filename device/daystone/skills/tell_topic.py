"""Answers to questions about a topic. First, last, how often and how long ago are computed."""

from collections.abc import Iterator, Sequence
from itertools import chain

from daystone.memory.entry import Quote
from daystone.memory.matching import Match
from daystone.memory.search import Evidence
from daystone.skills.repertoire.follow_up import following
from daystone.skills.reply import Line, Reply
from daystone.skills.request import Request
from daystone.skills.telling import Retelling, dated, distance

_COMPUTED = ("first", "last", "since-first", "since-last", "count", "newest", "outcome")
_MOST_DRAWN_ON = 3


def tell_topic(request: Request) -> Reply:
    question = request.question
    kind = question.kind
    evidence = request.diary.search.evidence(question, request.scope, every=kind in _COMPUTED)
    if not evidence.matches:
        return _without_match(request, evidence)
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
        return request.reply("question", dated(request, closest[0], "closest"), quotes=closest, others=[])
    when = request.question.when
    if when is None or when.year_open:
        lines = [request.line("nothing-about")]
    else:
        lines = [request.line("nothing-about-then", period=request.in_period(when.days))]
    if not closest:
        return request.reply("question", lines, others=[])
    return request.reply(
        "question", [*lines, request.line("offer-closest")], others=closest, if_yes=following
    )


def _best(request: Request, matches: list[Match], explain: bool) -> Reply:
    asks_of_failure = bool(request.language.grammar.failures.search(request.question.shape))

    def shortfall(match: Match) -> tuple[bool, int]:
        return match.happened == asks_of_failure, -match.optional_found

    # The sort is stable, so the ranking decides among equally full matches.
    lead, *others = (match.quote for match in sorted(matches, key=shortfall))
    drawn_on = sorted(others[: _MOST_DRAWN_ON - 1], key=lambda quote: quote.order) if explain else []
    others = others[len(drawn_on) :]
    offer = [request.line("others")] if others else []
    lines = chain(dated(request, lead), _drawn_from(request, drawn_on), offer)
    return request.reply("question", lines, quotes=[lead, *drawn_on], others=others)


def _drawn_from(request: Request, quotes: Sequence[Quote]) -> Iterator[Line]:
    retelling = Retelling(request, request.question.text)
    for quote in quotes:
        yield request.line("also", when=request.on_day(quote.entry.day))
        yield retelling.line(quote)
    yield from retelling.notices()


def _newest(request: Request, matches: list[Match]) -> Reply:
    lead, *others = reversed(_in_order(matches))
    offer = [request.line("others")] if others else []
    return request.reply("question", dated(request, lead) + offer, quotes=[lead], others=others)


def _first_or_last(request: Request, matches: list[Match]) -> Reply:
    since, _, end = request.question.kind.rpartition("-")
    everything, occasions = _in_order(matches), _in_order(_occasions(request, matches))
    if end == "last":
        everything.reverse()
        occasions.reverse()
    lead = (occasions or everything)[0]
    if not occasions:
        lines = [request.line("never-happened"), *dated(request, lead)]
    elif since and lead.entry.day < request.today:
        gap = distance(request, lead.entry.day, request.today)
        lines = [request.line(f"since-{end}", distance=gap), *dated(request, lead)]
    else:
        lines = dated(request, lead, end)
    if lead != everything[0]:
        lines.append(request.line(f"comes-up-{'later' if end == 'last' else 'earlier'}"))
    return request.reply(
        "question", lines, quotes=[lead], others=[quote for quote in everything if quote != lead]
    )


def _count(request: Request, evidence: Evidence) -> Reply:
    everything, occasions = _in_order(evidence.matches), _in_order(_happenings(request, evidence.matches))
    if not occasions:
        lines = [request.line("never-happened"), *dated(request, everything[-1])]
        return request.reply("question", lines, quotes=everything[-1:], others=everything[-2::-1])
    when = request.question.when
    if evidence.complete:
        days = request.amount(len({quote.entry.day for quote in occasions}), "day")
        lines = [
            request.line(
                "count-then" if when else "count", days=days, period=when and request.in_period(when.days)
            )
        ]
        if left_out := len(everything) - len(occasions):
            lines.append(request.line("count-left-out", entries=request.amount(left_out, "entry")))
    else:
        lines = [request.line("count-roughly", entries=request.amount(evidence.mentions, "entry"))]
    lines += dated(request, occasions[-1], "count-last" if len(occasions) > 1 else "you-said")
    return request.reply("question", lines, quotes=occasions[-1:], others=occasions[-2::-1])


def _happenings(request: Request, matches: list[Match]) -> list[Match]:
    grammar, shape = request.language.grammar, request.question.shape
    if (
        grammar.failures.search(shape)
        or grammar.plans.search(shape)
        or request.language.phrases.about_saying.search(shape)
    ):
        return matches
    return [match for match in matches if match.happened]


def _occasions(request: Request, matches: list[Match]) -> list[Match]:
    """Playing the guitar, rather than buying strings for it, when some entries tell them apart."""
    happenings = _happenings(request, matches)
    if request.question.kind.endswith("first"):
        return happenings
    most = max((match.optional_found for match in happenings), default=0)
    return [match for match in happenings if match.optional_found == most]


def _in_order(matches: list[Match]) -> list[Quote]:
    return sorted((match.quote for match in matches), key=lambda quote: quote.order)
