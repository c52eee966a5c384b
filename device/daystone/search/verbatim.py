"""The entries that have the very words, which ranking passes over when they are stop words or a time."""

import re

from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Scope
from daystone.text.folding import fold
from daystone.text.namesakes import Sense, namesakes
from daystone.text.sentences import sentences
from daystone.text.words import Word, words_of


class Verbatim:
    def __init__(self, entries: Entries) -> None:
        self._entries = entries

    def having(self, phrase: str, scope: Scope) -> list[Entry]:
        """The newest first. `phrase` is folded."""
        seqs = self._entries.in_order(self._entries.keywords.holding(phrase))
        wanted, likely = _pattern(phrase), self._entries.by_seq(seqs[::-1], scope)
        return [entry for entry in likely if wanted.search(fold(_with_tags(entry)))]

    def best_first(self, phrase: str, as_written: str, scope: Scope) -> list[int]:
        """Names go first. "Will" with its capital leaves out "I will go", if the diary has any other."""
        found, [word, *others] = self.having(phrase, scope), words_of(phrase)
        if others or word.text not in namesakes(word.language).WORDS:
            return [entry.seq for entry in found]
        senses = {entry.seq: senses_in(entry, word) for entry in found}
        if word.is_stop and as_written.istitle():
            found = [it for it in found if senses[it.seq] and word.text.title() in _with_tags(it)] or found
        return sorted((it.seq for it in found), key=lambda seq: ("name" not in senses[seq], not senses[seq]))


def senses_in(entry: Entry, word: Word) -> set[Sense]:
    parts = (entry.text[slice(*span)] for span in sentences(entry.text))
    known = namesakes(word.language)
    return {sense for part in parts if word.text in fold(part) for sense in known.senses(word.text, part)}


def _with_tags(entry: Entry) -> str:
    return "\n".join([entry.text, *entry.marks.tags])


def _pattern(phrase: str) -> re.Pattern[str]:
    """The words in their order, with nothing but spaces and marks between them. "Can't" is no "can"."""
    joined = r"[\W_]*".join(re.findall(r"[^\W_]+", phrase))
    return re.compile(rf"(?!(?<=[a-z0-9])[a-z0-9]){joined}(?!(?<=[a-z0-9])(?:[a-z0-9]|'t\b))")
