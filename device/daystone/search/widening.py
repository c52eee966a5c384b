"""Widening a quote until it cannot mislead: to the dream that it was, or the "no, wait" that follows it."""

from daystone.diary.entry import Quote
from daystone.search.clauses import clauses_of
from daystone.text.folding import fold
from daystone.text.language import languages
from daystone.text.sentences import Span, sentences

_SENTENCES_BEFORE, _SENTENCES_AFTER = 4, 2
_CHARACTERS_AROUND = 1_000


def in_context(quote: Quote) -> Quote:
    text, language = quote.entry.text, languages()[quote.entry.language]
    grammar = language.grammar
    opening = max(0, quote.start - _CHARACTERS_AROUND)
    before = _sentences_between(text, opening, quote.start)[-_SENTENCES_BEFORE:]
    after = _sentences_between(text, quote.stop, quote.stop + _CHARACTERS_AROUND)[:_SENTENCES_AFTER]
    starts = [start for start, stop in before if grammar.frames.search(fold(text[start:stop]))]
    stops = [stop for start, stop in after if grammar.retractions.search(fold(text[start:stop]))]
    if before:
        # "Priya rang. Got promoted." is not the owner's news.
        earlier = len(clauses_of(text[slice(*before[-1])], language))
        own = clauses_of(text[before[-1][0] : quote.stop], language)[earlier : earlier + 1]
        if any(clause.is_dependent and clause.about_someone_else and clause.sentence for clause in own):
            starts.append(before[-1][0])
    return Quote(quote.entry, min(starts, default=quote.start), max(stops, default=quote.stop))


def _sentences_between(text: str, opening: int, end: int) -> list[Span]:
    return [(opening + start, opening + stop) for start, stop in sentences(text[opening:end])]
