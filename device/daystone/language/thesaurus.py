"""A language's word lists, looked up by stem."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from daystone.language.parts import Lexicon, Words


class Thesaurus:
    def __init__(self, lexicon: Lexicon, same: list[Words], stem: Callable[[str], str]) -> None:
        def stems(words: Iterable[str]) -> frozenset[str]:
            return frozenset(map(stem, words))

        self.light = stems(lexicon.light)
        self.notable = stems(lexicon.notable)
        self.routine = stems(lexicon.routine)
        self._canonical = {word: min(group) for group in map(stems, same) for word in group}
        synonyms: dict[str, frozenset[str]] = defaultdict(frozenset)
        for group in map(stems, lexicon.related):
            for word in group:
                synonyms[word] |= group
        self._answers = defaultdict(frozenset, synonyms)
        self._siblings: dict[str, frozenset[str]] = defaultdict(frozenset)
        for kinds, listed in lexicon.kinds.items():
            members = stems(listed).union(*(synonyms[member] for member in stems(listed)))
            for kind in stems(kinds.split()):
                self._answers[kind] |= members
            for member in members:
                self._siblings[member] |= members

    def __contains__(self, stem: str) -> bool:
        return stem in self._answers or stem in self._siblings or stem in self.light

    def canonical(self, stem: str) -> str:
        """One stem for all the words that mean exactly the same."""
        return self._canonical.get(stem, stem)

    def answers(self, stem: str) -> frozenset[str]:
        """The other words that a question with this word may be after."""
        return self._answers.get(stem, frozenset()) - {stem}

    def rivals(self, stem: str) -> frozenset[str]:
        """Words for other things of the same kind: close in meaning, and wrong."""
        return self._siblings.get(stem, frozenset()) - self.answers(stem) - {stem}
