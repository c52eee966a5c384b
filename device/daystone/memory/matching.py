"""Whether a stretch of an entry holds what a question is about.

Ranking always finds something. This is what lets Daystone say "I have nothing about that".
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from daystone.language.script import fold
from daystone.language.sentences import CLAUSE_MARK, sentences
from daystone.language.words import Word, capitalised_names, words_of
from daystone.memory.entry import Entry, Quote
from daystone.memory.question import Term

# An entry this short is about one thing, and is quoted whole.
SHORT_ENTRY_SECONDS = 22
_WINDOW_SENTENCES = 3
# A long question may have this share of its words missing, unless one is a name or is contradicted.
_SPARE_TERMS_ONE_IN = 4
_LONGEST_SOUND_RUN = 3


class Sentence:
    def __init__(self, quote: Quote) -> None:
        self.quote = quote
        self.folded = fold(quote.text)
        self.words = words_of(self.folded)
        self.stems = {word.stem for word in self.words}
        self.forms = {form for word in self.words for form in word.forms}

    @cached_property
    def names(self) -> set[str]:
        return capitalised_names(self.quote.text)

    def has(self, term: Term) -> bool:
        """As the word itself, another word for it, or a word that sounds the same."""
        word = term.word
        if word.stem in self.forms or word.language.wording.hides_in(word.text, self.folded):
            return True
        if not self.forms.isdisjoint(map(word.language.wording.stem, term.with_neighbours)):
            return True
        if any(self._has_other(other) for other in word.language.thesaurus.answers(word.stem)):
            return True
        return term.required and self._has_sound_of(term)

    def _has_other(self, stem: str) -> bool:
        # A lone character inside a longer word is too weak a sign for a word that was not asked for.
        return stem in (self.stems if len(stem) == 1 else self.forms)

    def _has_sound_of(self, term: Term) -> bool:
        language = term.word.language
        spoken = (term.word.text, *term.with_neighbours)
        for size in range(1, 2 if language.about.space else _LONGEST_SOUND_RUN + 1):
            for at in range(len(self.words) - size + 1):
                run = self.words[at : at + size]
                if all(word.language is language for word in run) and not all(word.is_stop for word in run):
                    written = "".join(word.text for word in run)
                    as_name = term.is_name or written in self.names
                    if any(language.wording.sounds_alike(asked, written, as_name) for asked in spoken):
                        return True
        return False


@dataclass(frozen=True)
class Match:
    quote: Quote
    missing: tuple[Term, ...]
    optional_found: int
    # False when the entry only plans the thing, or says that it did not take place.
    happened: bool
    # The words of the quote, among which a missing term may yet be recognised by its meaning.
    words: tuple[Word, ...]
    contradicted: bool

    def is_enough(self, terms: list[Term]) -> bool:
        spare = sum(term.required for term in terms) // _SPARE_TERMS_ONE_IN
        if not self.missing:
            return True
        return (
            len(self.missing) <= spare
            and not self.contradicted
            and not any(term.is_name for term in self.missing)
        )


def best_match(
    entry: Entry, terms: list[Term], meanings: Mapping[str, set[str]] | None = None
) -> Match | None:
    """The shortest stretch with the most of the terms. `meanings` adds stems that stand for a term's."""
    parts = [Sentence(Quote(entry, *span)) for span in sentences(entry.text)]
    held = [
        {term for term in terms if part.has(term) or part.stems & (meanings or {}).get(term.word.stem, set())}
        for part in parts
    ]
    is_short = Quote.whole(entry).seconds <= SHORT_ENTRY_SECONDS

    def merit(window: slice) -> tuple[int, int, int]:
        found = set().union(*held[window])
        return sum(term.required for term in found), len(found), window.start - window.stop

    window = max(_windows(len(parts), len(parts) if is_short else _WINDOW_SENTENCES), key=merit, default=None)
    if window is None:
        return None
    found = set().union(*held[window])
    missing = tuple(term for term in terms if term.required and term not in found)
    quoted = parts if is_short else parts[window]
    words = tuple(word for part in quoted for word in part.words)
    rivals = {rival for term in missing for rival in term.word.language.thesaurus.rivals(term.word.stem)}
    return Match(
        Quote.whole(entry) if is_short else Quote(entry, quoted[0].quote.start, quoted[-1].quote.stop),
        missing,
        optional_found=sum(not term.required for term in found),
        happened=_happened(quoted, [term for term in found if term.required]),
        words=words,
        contradicted=any(word.stem in rivals for word in words),
    )


def _windows(count: int, longest: int) -> Iterator[slice]:
    for start in range(count):
        for stop in range(start + 1, min(start + longest, count) + 1):
            yield slice(start, stop)


def _happened(parts: list[Sentence], terms: list[Term]) -> bool:
    """Whether the clauses that say most about the terms state them as fact."""
    verdicts = []
    for part in parts:
        start = part.quote.start
        cuts = [
            start,
            *(start + mark.end() for mark in CLAUSE_MARK.finditer(part.quote.text)),
            part.quote.stop,
        ]
        for at in range(len(cuts) - 1):
            clause = Sentence(Quote(part.quote.entry, cuts[at], cuts[at + 1]))
            grammars = {word.language.code: word.language.grammar for word in clause.words}.values()
            unreal = any(
                grammar.plans.search(clause.folded) or grammar.failures.search(clause.folded.strip())
                for grammar in grammars
            )
            verdicts.append((sum(map(clause.has, terms)), not unreal))
    return max(verdicts, default=(0, True))[1]
