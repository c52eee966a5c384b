"""A language's word lists, looked up by stem."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from daystone.text.locale_files import Lexicon, Relations, Words

# Between the stems of a phrase. The keyword index reads it as a space.
PHRASE_JOINT = "_"
LONGEST_PHRASE = 3


class Thesaurus:
    def __init__(
        self, lexicon: Lexicon, relations: Relations, same: list[Words], stem: Callable[[str], str]
    ) -> None:
        self._stem = stem
        self._synonyms: dict[str, frozenset[str]] = defaultdict(frozenset)
        for group in map(self._stems, relations.related):
            for word in group:
                self._synonyms[word] |= group
        self._answers = self._synonyms.copy()
        self._siblings: dict[str, frozenset[str]] = defaultdict(frozenset)
        for asked, listed in (*relations.kinds.items(), *relations.implied.items()):
            for word in self._stems(asked.split()):
                self._answers[word] |= self._with_synonyms(listed)
        for members in map(self._with_synonyms, relations.kinds.values()):
            for member in members:
                self._siblings[member] |= members
        self._canonical = {word: min(group) for group in map(self._stems, same) for word in group}
        self.light = self._stems(lexicon.light)
        self.notable = self._stems(lexicon.notable)
        self.routine = self._stems(lexicon.routine)
        self.people = self._with_synonyms(lexicon.people)
        self.decisive = self._with_synonyms(lexicon.decisive)

    def __contains__(self, stem: str) -> bool:
        return stem in self._answers or stem in self._siblings or stem in self.light

    def canonical(self, stem: str) -> str:
        """One stem for all the words that mean exactly the same."""
        return self._canonical.get(stem, stem)

    def synonyms(self, stem: str) -> frozenset[str]:
        return self._synonyms.get(stem, frozenset())

    def answers(self, stem: str) -> frozenset[str]:
        """The other words that a question with this word may be after."""
        return self._answers.get(stem, frozenset()) - {stem}

    def rivals(self, stem: str) -> frozenset[str]:
        """Words for other things of the same kind: close in meaning, and wrong."""
        return self._siblings.get(stem, frozenset()) - self.answers(stem) - {stem}

    def _stems(self, words: Iterable[str]) -> frozenset[str]:
        return frozenset(PHRASE_JOINT.join(map(self._stem, word.split(PHRASE_JOINT))) for word in words)

    def _with_synonyms(self, words: Iterable[str]) -> frozenset[str]:
        stems = self._stems(words)
        return stems.union(*(self._synonyms.get(stem, ()) for stem in stems))
