"""Entries in order of how well they fit a question: keywords, sounds, vectors and time together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from daystone.base.days import When
from daystone.diary.entry import Scope
from daystone.diary.keywords import Column, KeywordIndex, any_of
from daystone.search.periods import possible_days
from daystone.search.question import Question
from daystone.search.vectors import VectorIndex
from daystone.text.words import sound_keys, words_of
from daystone.vault.database import Database

Scores = NDArray[np.float64]

# Keyword scores are mixed as BM25, and then standardised, as the cosines are.
RELATED_WORD_SHARE = 0.4
WORD_PART_SHARE = 0.2
SOUND_SHARE = 0.25
# Entries made within minutes of each other carry on one thought.
NEIGHBOUR_SECONDS = 600
NEIGHBOUR_SHARES = {-2: 0.15, -1: 0.3, 1: 0.15, 2: 0.1}
# Inside the named days the boost is whole. People misdate things a little, so outside it fades.
TIME_BOOST = 12.0
TIME_BOOST_OUTSIDE = 0.7
TIME_FADE_DAYS = 5.0


@dataclass(frozen=True)
class Ranking:
    """Every entry in the scope, best first."""

    seqs: NDArray[np.int64]
    in_named_days: NDArray[np.bool_]
    similarities: Scores


class Ranker:
    def __init__(self, database: Database, keywords: KeywordIndex, vectors: VectorIndex) -> None:
        self._database = database
        self._keywords = keywords
        self._vectors = vectors

    def rank(self, question: Question, scope: Scope) -> Ranking:
        sql = f"SELECT seq, day, instant FROM entries WHERE {scope.sql} ORDER BY day, instant"
        seqs, days, instants = np.array(self._database.rows(sql), dtype=np.int64).reshape(-1, 3).T
        similarities = _spread(self._vectors.similarities(question.text), seqs, np.nan)
        keywords = self._keyword_scores(question, seqs, scope)
        scores = _standardised(keywords) + _standardised(similarities)
        scores += _neighbours_share(scores, instants)
        distance = self._days_away(question.whens, seqs, days)
        if question.whens:
            outside = TIME_BOOST_OUTSIDE * np.exp(-distance / TIME_FADE_DAYS)
            scores += TIME_BOOST * np.where(distance == 0, 1, outside)
        # Among equals, the newest comes first.
        order = np.argsort(scores, kind="stable")[::-1]
        order = order[((keywords > 0) | ~np.isnan(similarities))[order]]
        return Ranking(seqs[order], distance[order] == 0, np.nan_to_num(similarities[order]))

    def _keyword_scores(self, question: Question, seqs: NDArray[np.int64], scope: Scope) -> Scores:
        words = words_of(question.shape)
        topic = [word for term in question.terms for word in (term.word, *term.parts)] or words
        stems = {word.stem for word in topic}
        related = {other for term in question.terms for other in term.answers} - stems
        parts = {form for word in topic for form in word.forms} - stems
        # Sounds run across word boundaries where a script has none; elsewhere only names are misspelt.
        by_sound = [word for word in words if not word.language.about.space]
        by_sound += [term.word for term in question.terms if term.is_name and term.word.language.about.space]

        def scores(column: Column, terms: Iterable[str]) -> Scores:
            if scope.is_owners:
                return _spread(self._keywords.scores(column, terms), seqs)
            return self._by_rarity_among(seqs, column, terms)

        return (
            scores("words", stems)
            + RELATED_WORD_SHARE * scores("words", related)
            + WORD_PART_SHARE * scores("words", parts)
            + SOUND_SHARE * scores("sounds", sound_keys(by_sound))
        )

    def _by_rarity_among(self, seqs: NDArray[np.int64], column: Column, terms: Iterable[str]) -> Scores:
        """BM25 weighs a word by the whole index, so its order would tell a guest what the rest holds."""
        scores = np.zeros(len(seqs))
        for term in sorted(set(terms)):
            has_it = np.isin(seqs, self._keywords.matching(f"{column}: {any_of([term])}"))
            scores += has_it * np.log1p(len(seqs) / max(1, has_it.sum()))
        return scores

    def _days_away(self, whens: Sequence[When], seqs: NDArray[np.int64], days: NDArray[np.int64]) -> Scores:
        if not whens or not len(seqs):
            return np.zeros(len(seqs))
        distance = np.full(len(seqs), np.inf)
        looking_back = "SELECT entry FROM mentioned_days WHERE day BETWEEN ? AND ?"
        for period in (period for when in whens for period in possible_days(when, int(days[0]))):
            first, last = period.ordinals
            distance = np.minimum(distance, np.maximum(0, np.maximum(first - days, days - last)))
            distance[np.isin(seqs, self._database.column(looking_back, period.ordinals))] = 0
        return distance


def _spread(scored: list[tuple[int, float]], seqs: NDArray[np.int64], missing: float = 0.0) -> Scores:
    """Scores in the order of `seqs`. Entries outside the scope drop out here, before any is ranked."""
    pairs = np.array(scored, dtype=np.float64).reshape(-1, 2)
    by_seq = np.full(int(max(seqs.max(initial=0), pairs[:, 0].max(initial=0))) + 1, missing)
    by_seq[pairs[:, 0].astype(np.int64)] = pairs[:, 1]
    return by_seq[seqs]


def _standardised(scores: Scores) -> Scores:
    known = scores[~np.isnan(scores)]
    if not len(known) or not known.std():
        return np.zeros(len(scores))
    standardised: Scores = np.nan_to_num((scores - known.mean()) / known.std())
    return standardised


def _neighbours_share(scores: Scores, instants: NDArray[np.int64]) -> Scores:
    share = np.zeros(len(scores))
    for offset, weight in NEIGHBOUR_SHARES.items():
        close = np.abs(np.roll(instants, -offset) - instants) <= NEIGHBOUR_SECONDS * 1_000_000
        if len(scores) > 2 * abs(offset):
            share += weight * close * np.roll(scores, -offset).clip(min=0)
    return share
