"""Finding entries for a question."""

import re
from dataclasses import dataclass, replace

import numpy as np

from daystone.base.days import When
from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Scope
from daystone.diary.keywords import all_of, any_of
from daystone.engines.embedder import Embedder
from daystone.insight.insights import Insights
from daystone.search.days import DaySearch
from daystone.search.matching import Match, best_match, has_namesake
from daystone.search.meanings import alike_in_meaning
from daystone.search.nicknames import with_nicknames
from daystone.search.question import Question
from daystone.search.ranking import Ranker
from daystone.search.terms import Term
from daystone.search.vectors import VectorIndex
from daystone.search.verbatim import Verbatim, senses_in
from daystone.text.folding import fold
from daystone.text.namesakes import namesakes
from daystone.text.normalising import LONGEST_QUESTION, TIME_MARK
from daystone.text.words import words_of
from daystone.vault.database import Database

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


@dataclass(frozen=True)
class Results:
    """Sequence numbers, each list best first."""

    best_first: list[int]
    # Of those, the entries that have a word of the query, and the other entries of the days that it names.
    with_words: list[int]
    of_days: list[int]


class Search:
    def __init__(
        self, database: Database, entries: Entries, insight: Insights, embedder: Embedder | None
    ) -> None:
        self.vectors = VectorIndex(database, embedder)
        self.days = DaySearch(entries)
        self._insight = insight
        self._entries = entries
        self._verbatim = Verbatim(entries)
        self._ranker = Ranker(database, entries.keywords, self.vectors)
        self._embedder = embedder

    def hits(self, question: Question, scope: Scope, limit: int) -> list[Entry]:
        """Best first, whether or not any of them answers the question."""
        return self._entries.by_seq(self.results(question, scope).best_first[:limit], scope)

    def results(self, question: Question, scope: Scope) -> Results:
        """A query that is only a name such as "May" or 中秋节 is read both as words and as a time."""
        if not words_of(question.without_time().shape):
            return Results([], [], [])
        is_only_time = question.shape == TIME_MARK
        if not is_only_time:
            question = self.understood(question, scope)
        if question.terms:
            return self._of_topic(question, scope)
        if question.when is None:
            verbatim = self._verbatim.best_first(fold(question.text[:LONGEST_QUESTION]), question.text, scope)
            return Results(_once([*verbatim, *self.ranked(question, scope)]), verbatim, [])
        name = question.time_name if is_only_time else None
        verbatim = self._verbatim.best_first(name, question.text, scope) if name else []
        everything = _once([*verbatim, *self._of_days(question.when, scope)])
        return Results(everything, verbatim, everything[len(verbatim) :])

    def understood(self, question: Question, scope: Scope) -> Question:
        """The question as this diary bears it out: May is a friend in one diary, and a month in another."""
        if name := question.time_name:
            if self._is_topic(name, question, scope):
                question = self._with_senses_borne_out(question.without_time(), scope)
        elif not question.whens:
            question = self._with_senses_borne_out(question, scope)
        return self.with_nicknames(question, scope)

    def with_nicknames(self, question: Question, scope: Scope) -> Question:
        return with_nicknames(question, scope, self._insight)

    def ranked(self, question: Question, scope: Scope) -> list[int]:
        seqs: list[int] = self._ranker.rank(question, scope).seqs.tolist()
        return seqs

    def with_any_word(self, question: Question) -> set[int]:
        """The sequence numbers of the entries that have a word of the topic."""
        required = (term for term in question.terms if term.required)
        return {seq for term in required for seq in self._with_all([term], Scope.on_screen())}

    def evidence(self, question: Question, scope: Scope, every: bool) -> Evidence:
        """The entries of the named days that hold the topic: the best few, or every one."""
        terms = question.terms
        ranking = self._ranker.rank(question, scope)
        seqs = ranking.seqs[ranking.in_named_days]
        similarities = ranking.similarities[ranking.in_named_days]
        with_words = seqs[np.isin(seqs, self._with_all(terms, scope))].tolist()
        mentions = len(with_words)
        if not every:
            with_words = with_words[:_BEST_RANKED]
        elif mentions > MOST_READ_CLOSELY:
            in_order, at_each_end = self._entries.in_order(with_words), MOST_READ_CLOSELY // 8
            with_words = [*in_order[:at_each_end], *in_order[-at_each_end:], *with_words[:_BEST_RANKED]]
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
        return seqs[np.isin(seqs, self._with_all(question.terms, scope))].tolist(), False

    def _of_topic(self, question: Question, scope: Scope) -> Results:
        name = question.time_name
        verbatim = [entry.seq for entry in self._verbatim.having(name, scope)] if name else []
        ranked = _once([*self.ranked(question, scope), *verbatim])
        having = self.with_any_word(question) | set(verbatim)
        if any(term.sense for term in question.terms):
            ranked.sort(key=lambda seq: seq not in having)
        return Results(ranked, [seq for seq in ranked if seq in having], [])

    def _of_days(self, when: When, scope: Scope) -> list[int]:
        if when.every_year:
            years = self.days.anniversaries(when, scope)
            return [seq for days in years for seq in self._entries.seqs_within(days, scope)]
        found = self.days.look_up(when, scope)
        return self._entries.seqs_within(found.days, scope) + [quote.entry.seq for quote in found.afterwards]

    def _with_all(self, terms: list[Term], scope: Scope) -> list[int]:
        """By the index, which cannot tell Will from "I will go", so those entries are read."""
        seqs = self._entries.keywords.matching(_index_query(terms))
        for term in (term for term in terms if term.sense):
            seqs = [entry.seq for entry in self._entries.by_seq(seqs, scope) if has_namesake(entry, term)]
        return [*seqs, *(seq for term in terms for seq in term.linked)]

    def _is_topic(self, name: str, question: Question, scope: Scope) -> bool:
        [when], known, shape = question.whens, namesakes(question.language), question.shape
        is_person = known.ASKS_OF_PERSON.search(shape)
        is_asked_for = known.ASKS_FOR_WORD.search(shape)
        if not (is_person or is_asked_for or known.ASKS_OF_EITHER.search(shape)):
            return False
        having, [word, *others] = self._verbatim.having(name, scope), words_of(name)
        if not others and word.text in known.WORDS:
            having = [entry for entry in having if senses_in(entry, word)]
            if any("name" in senses_in(entry, word) for entry in having):
                return True
        # "Anything about Friday?" is about the Friday just gone.
        is_yearly = when.year_open or when.festival
        is_wanted = is_asked_for or not self._of_days(when, scope)
        return bool(is_person or (having and is_yearly and is_wanted))

    def _with_senses_borne_out(self, question: Question, scope: Scope) -> Question:
        """ "Did I mention May?" is about the month if nobody has that name."""

        def borne_out(term: Term) -> Term:
            shape = re.sub(rf"(?:in )?{re.escape(term.word.text)}", TIME_MARK, question.shape)
            known = namesakes(question.language)
            is_open = known.ASKS_FOR_WORD.search(shape) or known.ASKS_OF_EITHER.search(shape)
            if term.sense == "name" and is_open and not self._with_all([term], scope):
                return replace(term, sense="noun", is_name=False)
            return term

        if not any(term.sense for term in question.terms):
            return question
        return replace(question, known_terms=tuple(map(borne_out, question.terms)))

    def _by_meaning(self, read: list[Match], close: set[int], terms: list[Term]) -> list[Match]:
        doubtful = [match for match in read if match.missing and match.stretch.entry.seq in close]
        if any(not match.missing for match in read):
            # With plain matches in hand, only another language is worth the risk of a guess.
            doubtful = [it for it in doubtful if it.stretch.entry.language != terms[0].word.language.code]
        if self._embedder is None or not doubtful:
            return read
        missing = {term for match in doubtful for term in match.missing}
        meanings = alike_in_meaning(missing, (word for it in doubtful for word in it.words), self._embedder)
        stems = set().union(*meanings.values())

        def read_again(match: Match) -> Match:
            gains = match.missing and any(word.stem in stems for word in match.words)
            return (gains and best_match(match.stretch.entry, terms, meanings)) or match

        return list(map(read_again, read))


def _once(seqs: list[int]) -> list[int]:
    return list(dict.fromkeys(seqs))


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
    least = _LIKELY_SIMILARITY - _LOST_IN_TRANSLATION if is_translated else _LIKELY_SIMILARITY
    return cosine >= least and cosine - runner_up >= _LIKELY_LEAD


def _index_query(terms: list[Term]) -> str:
    """Entries that may hold every required term, in any of its forms."""
    wanted = []
    for term in (term for term in terms if term.required):
        word = term.word
        joined = map(word.language.morphology.stem, term.with_neighbours)
        ways = [f"words: {any_of([word.stem, *term.answers, *joined])}"]
        if len(term.parts) > 1:
            ways.append(f"words: {all_of(part.stem for part in term.parts)}")
        by_sound = [word.text] if term.is_name else []
        if not word.language.about.space:
            # The index may have cut these differently; their sounds run across the cuts.
            by_sound = [word.text, *(answer for answer in term.answers if not answer.isascii())]
        keys = (word.language.morphology.sound_keys([text]) for text in by_sound)
        ways += [f"sounds: {all_of(each)}" for each in keys if each]
        wanted.append(f"({' OR '.join(ways)})")
    return " AND ".join(wanted)
