"""Finding entries for a question."""

from dataclasses import dataclass

import numpy as np

from daystone.engines.embedder import Embedder
from daystone.memory.days import Calendar
from daystone.memory.entries import Entries
from daystone.memory.entry import Entry, Scope
from daystone.memory.insight.subjects import Subjects
from daystone.memory.keywords import KeywordIndex, all_of, any_of
from daystone.memory.matching import Match, best_match
from daystone.memory.meanings import alike_in_meaning
from daystone.memory.question import Question
from daystone.memory.ranking import Ranker
from daystone.memory.terms import Term

_BEST_RANKED = 12
_CLOSEST_IN_MEANING = 4
_LEAST_SIMILARITY = 0.35
# Reading an entry closely takes about a millisecond a sentence.
MOST_READ_CLOSELY = 400
# An entry that lacks some of the words is still likely when it is this close and this far ahead,
_LIKELY_SIMILARITY, _LIKELY_LEAD = 0.52, 0.12
_LOST_IN_TRANSLATION = 0.1
# or when it lacks only one word in so many.
_SPARE_TERMS_ONE_IN = 4


@dataclass(frozen=True)
class Evidence:
    # The entries that hold the whole topic, best first.
    matches: list[Match]
    # How many entries have the words, by the index alone.
    mentions: int
    # With no match: the entry that comes closest, and whether it is likely to be the one meant.
    closest: Match | None = None
    is_likely: bool = False

    @property
    def complete(self) -> bool:
        """False when only the best, the earliest and the latest of them were read."""
        return self.mentions <= MOST_READ_CLOSELY


class Search:
    def __init__(
        self,
        entries: Entries,
        keywords: KeywordIndex,
        ranker: Ranker,
        subjects: Subjects,
        embedder: Embedder | None,
    ) -> None:
        self._subjects = subjects
        self._entries = entries
        self._keywords = keywords
        self._ranker = ranker
        self._embedder = embedder

    def hits(self, question: Question, scope: Scope, limit: int) -> list[Entry]:
        """Best first, whether or not any of them answers the question."""
        if question.when is None or question.terms:
            return self._entries.by_seq(
                self.ranked(self._subjects.informed(question, scope), scope)[:limit], scope
            )
        calendar = Calendar(self._entries)
        if question.when.every_year:
            years = calendar.anniversaries(question.when, scope)
            return [entry for days in years for entry in self._entries.within(days, scope, limit)][:limit]
        found = calendar.look_up(question.when, scope)
        return [
            *self._entries.within(found.days, scope, limit),
            *(quote.entry for quote in found.afterwards),
        ][:limit]

    def ranked(self, question: Question, scope: Scope) -> list[int]:
        seqs: list[int] = self._ranker.rank(question, scope).seqs.tolist()
        return seqs

    def with_any_word(self, question: Question) -> set[int]:
        """The sequence numbers of the entries that have a word of the topic."""
        queries = filter(None, (_index_query([term]) for term in question.terms))
        return {seq for query in queries for seq in self._keywords.matching(query)}

    def evidence(self, question: Question, scope: Scope, every: bool) -> Evidence:
        """The entries of the named days that hold the topic: the best few, or every one."""
        terms = question.terms
        ranking = self._ranker.rank(question, scope)
        seqs = ranking.seqs[ranking.in_named_days]
        similarities = ranking.similarities[ranking.in_named_days]
        linked = [seq for term in terms for seq in term.linked]
        with_words = seqs[np.isin(seqs, [*self._keywords.matching(_index_query(terms)), *linked])].tolist()
        mentions = len(with_words)
        if not every:
            with_words = with_words[:_BEST_RANKED]
        elif mentions > MOST_READ_CLOSELY:
            with_words = self._both_ends(with_words)
        closest = np.argsort(-similarities)[:_CLOSEST_IN_MEANING]
        close = seqs[closest[similarities[closest] >= _LEAST_SIMILARITY]].tolist()
        chosen = seqs[np.isin(seqs, [*with_words, *seqs[:_BEST_RANKED], *close])].tolist()
        read = [match for entry in self._entries.by_seq(chosen, scope) if (match := best_match(entry, terms))]
        if every or all(match.missing for match in read):
            read = self._by_meaning(read, set(close), terms)
        if whole := [match for match in read if not match.missing]:
            return Evidence(whole, mentions)
        cosines = dict(zip(seqs[closest].tolist(), similarities[closest].tolist(), strict=True))
        likely = next((match for match in read if _is_likely(match, terms, cosines)), None)
        related = (match for match in read if match.stretch.entry.seq in close or _found(match, terms))
        return Evidence([], mentions, likely or next(related, None), is_likely=likely is not None)

    def holding(self, question: Question, scope: Scope) -> tuple[list[int], bool]:
        """Every entry about the topic, and whether each was read closely or only found in the index."""
        evidence = self.evidence(question, scope, every=True)
        if evidence.complete:
            return [match.stretch.entry.seq for match in evidence.matches], True
        ranking = self._ranker.rank(question, scope)
        seqs = ranking.seqs[ranking.in_named_days]
        return seqs[np.isin(seqs, self._keywords.matching(_index_query(question.terms)))].tolist(), False

    def _by_meaning(self, read: list[Match], close: set[int], terms: list[Term]) -> list[Match]:
        doubtful = [match for match in read if match.missing and match.stretch.entry.seq in close]
        if any(not match.missing for match in read):
            # With plain matches in hand, only another language is worth the risk of a guess.
            doubtful = [
                match for match in doubtful if match.stretch.entry.language != terms[0].word.language.code
            ]
        if self._embedder is None or not doubtful:
            return read
        missing = {term for match in doubtful for term in match.missing}
        meanings = alike_in_meaning(
            missing, (word for match in doubtful for word in match.words), self._embedder
        )
        stems = set().union(*meanings.values())

        def read_again(match: Match) -> Match:
            gains = match.missing and any(word.stem in stems for word in match.words)
            return (gains and best_match(match.stretch.entry, terms, meanings)) or match

        return list(map(read_again, read))

    def _both_ends(self, seqs: list[int]) -> list[int]:
        in_order = self._entries.in_order(seqs)
        return [
            *in_order[: MOST_READ_CLOSELY // 8],
            *in_order[-MOST_READ_CLOSELY // 8 :],
            *seqs[:_BEST_RANKED],
        ]


def _found(match: Match, terms: list[Term]) -> int:
    return sum(term.required for term in terms) - len(match.missing)


def _is_likely(match: Match, terms: list[Term], cosines: dict[int, float]) -> bool:
    if match.is_near_miss:
        return False
    if _found(match, terms) >= (_SPARE_TERMS_ONE_IN - 1) * len(match.missing):
        return True
    seq = match.stretch.entry.seq
    cosine = cosines.get(seq, 0)
    runner_up = max((other for key, other in cosines.items() if key != seq), default=0)
    is_translated = match.stretch.entry.language != match.missing[0].word.language.code
    return (
        cosine >= _LIKELY_SIMILARITY - _LOST_IN_TRANSLATION * is_translated
        and cosine - runner_up >= _LIKELY_LEAD
    )


def _index_query(terms: list[Term]) -> str:
    """Entries that may hold every required term, in any of its forms."""
    wanted = []
    for term in (term for term in terms if term.required):
        word = term.word
        joined = map(word.language.wording.stem, term.with_neighbours)
        ways = [f"words: {any_of([word.stem, *term.answers, *joined])}"]
        if len(term.parts) > 1:
            ways.append(f"words: {all_of(part.stem for part in term.parts)}")
        by_sound = [word.text] if term.is_name else []
        if not word.language.about.space:
            # The index may have cut these differently; their sounds run across the cuts.
            by_sound = [word.text, *(answer for answer in term.answers if not answer.isascii())]
        keys = (word.language.wording.sound_keys([text]) for text in by_sound)
        ways += [f"sounds: {all_of(each)}" for each in keys if each]
        wanted.append(f"({' OR '.join(ways)})")
    return " AND ".join(wanted)
