"""Whether a stretch of an entry holds what a question is about.

Ranking always finds something. This is what lets Daystone say "I have nothing about that".
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from daystone.diary.entry import Entry, Quote
from daystone.diary.facts.store import Fact, Facts
from daystone.search.factuality import Factuality, factuality_of
from daystone.search.terms import Term
from daystone.search.widening import in_context
from daystone.text.folding import fold
from daystone.text.language import Language
from daystone.text.sentences import sentences
from daystone.text.thesaurus import LONGEST_PHRASE, PHRASE_JOINT
from daystone.text.words import Word, capitalised_names, words_of

# An entry this short is about one thing, and is quoted whole.
SHORT_ENTRY_SECONDS = 26
_WINDOW_SENTENCES = 3
_LONGEST_SOUND_RUN = 3


class Sentence:
    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = fold(text)

    @cached_property
    def words(self) -> list[Word]:
        return words_of(self.folded)

    @cached_property
    def stems(self) -> set[str]:
        return {word.stem for word in self.words}

    @cached_property
    def forms(self) -> set[str]:
        return {form for word in self.words for form in word.forms} | _phrases(self.words)

    @cached_property
    def names(self) -> set[str]:
        return capitalised_names(self.text)

    def has(self, term: Term) -> bool:
        """As the word itself, another word for it, or a word that sounds the same."""
        word, morphology = term.word, term.word.language.morphology
        if term.sense:
            return self._has_namesake(term)
        return (
            word.stem in self.forms
            or morphology.hides_in(word.text, self.folded)
            or not self.forms.isdisjoint(map(morphology.stem, term.with_neighbours))
            or (len(term.parts) > 1 and all(part.stem in self.forms for part in term.parts))
            or self.has_any(term.answers, word.language)
            or (term.required and self._has_sound_of(term))
        )

    def has_any(self, stems: frozenset[str], language: Language) -> bool:
        if language.about.space:
            return not self.forms.isdisjoint(stems)
        # A lone character inside a longer word is too weak a sign for a word that was not asked for.
        return not self.stems.isdisjoint(stems) or any(
            stem in self.folded for stem in stems if len(stem) > 1 and not stem.isascii()
        )

    def _has_namesake(self, term: Term) -> bool:
        """Mae may be May, but a wheel is not Will."""
        word = term.word
        others = self.names - {word.text} if term.is_name else ()
        return (
            (word.text in self.folded and term.is_meant_in(self.text))
            or (bool(term.answers) and self.has_any(term.answers, word.language))
            or any(word.language.morphology.sounds_alike(word.text, name, True) for name in others)
        )

    def _has_sound_of(self, term: Term) -> bool:
        language = term.word.language
        spoken = (term.word.text, *term.with_neighbours)
        for size in range(1, 2 if language.about.space else _LONGEST_SOUND_RUN + 1):
            for at in range(len(self.words) - size + 1):
                run = self.words[at : at + size]
                if all(word.language is language for word in run) and not all(word.is_stop for word in run):
                    written = "".join(word.text for word in run)
                    as_name = term.is_name or written in self.names
                    if any(language.morphology.sounds_alike(asked, written, as_name) for asked in spoken):
                        return True
        return False


@dataclass(frozen=True)
class Match:
    stretch: Quote
    missing: tuple[Term, ...]
    found: tuple[Term, ...]
    # The words of the quote, among which a missing term may yet be recognised by its meaning.
    words: tuple[Word, ...]
    contradicted: bool

    @cached_property
    def quote(self) -> Quote:
        return in_context(self.stretch)

    @cached_property
    def factuality(self) -> Factuality:
        required = [term for term in self.found if term.required]
        return factuality_of(self.quote, lambda text: sum(map(Sentence(text).has, required)))

    @property
    def optional_found(self) -> int:
        return sum(not term.required for term in self.found)

    @property
    def is_near_miss(self) -> bool:
        return self.contradicted or any(term.is_decisive for term in self.missing)


def best_match(
    entry: Entry, terms: list[Term], meanings: Mapping[str, set[str]] | None = None
) -> Match | None:
    """The shortest stretch with the most of the terms. `meanings` adds stems that stand for a term's."""
    spans = sentences(entry.text)
    parts = [Sentence(entry.text[slice(*span)]) for span in spans]
    held = [
        {term for term in terms if part.has(term) or part.stems & (meanings or {}).get(term.word.stem, set())}
        | {term for term in terms if entry.seq in term.linked}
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
    rivals = [(term.word.language.thesaurus.rivals(term.word.stem), term.word.language) for term in missing]
    is_contradicted = any(part.has_any(*each) for part in quoted for each in rivals)
    stretch = Quote.whole(entry) if is_short else Quote(entry, spans[window][0][0], spans[window][-1][1])
    return Match(stretch, missing, tuple(found), words, is_contradicted)


def facts_answering(facts: Facts, terms: list[Term]) -> list[Fact]:
    """Those that hold every required term: the fullest first, and of equals the newest."""
    if not terms:
        return []
    held = {fact: {term for term in terms if Sentence(fact.text).has(term)} for fact in facts.current()}
    whole = [fact for fact, found in held.items() if all(term in found for term in terms if term.required)]
    return sorted(whole, key=lambda fact: -len(held[fact]))


def has_namesake(entry: Entry, term: Term) -> bool:
    return any(Sentence(entry.text[slice(*span)]).has(term) for span in sentences(entry.text))


def _phrases(words: list[Word]) -> set[str]:
    """Each run of two or three stems, and each pair around a small word, as in "turned it down"."""
    stems = [word.stem for word in words]
    runs = [stems[at : at + size] for size in range(2, LONGEST_PHRASE + 1) for at in range(len(stems))]
    runs += [[stems[at - 1], stems[at + 1]] for at in range(1, len(stems) - 1) if words[at].is_stop]
    return {PHRASE_JOINT.join(run) for run in runs}


def _windows(count: int, longest: int) -> Iterator[slice]:
    for start in range(count):
        for stop in range(start + 1, min(start + longest, count) + 1):
            yield slice(start, stop)
