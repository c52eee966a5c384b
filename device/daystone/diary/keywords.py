"""The keyword index: each entry's words, their sounds, and the earlier days that it speaks of."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, TypeAlias

from daystone.diary.entry import Entry, Scope
from daystone.diary.mentions import mentions
from daystone.text.folding import fold
from daystone.text.words import sound_keys, words_of
from daystone.vault.database import Database

Column: TypeAlias = Literal["words", "sounds"]


class KeywordIndex:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, entry: Entry) -> None:
        words = words_of(fold("\n".join([entry.text, *entry.marks.tags])))
        forms = " ".join(form for word in words for form in word.forms)
        self._database.rows(
            "INSERT OR REPLACE INTO keywords (rowid, words, sounds) VALUES (?, ?, ?)",
            (entry.seq, forms, " ".join(sound_keys(words))),
        )
        self._database.rows("DELETE FROM mentioned_days WHERE entry = ?", (entry.seq,))
        spans = (days.ordinals for _, days in mentions(entry))
        mentioned = [(day, entry.seq) for first, last in spans for day in range(first, last + 1)]
        if mentioned:
            self._database.run_many("INSERT OR IGNORE INTO mentioned_days VALUES (?, ?)", mentioned)

    def scores(self, column: Column, terms: Iterable[str]) -> list[tuple[int, float]]:
        """BM25 by sequence number, for entries with any of the terms."""
        sql, wanted = "SELECT rowid, -bm25(keywords) FROM keywords WHERE keywords MATCH ?", any_of(terms)
        return self._database.rows(sql, (f"{column}: {wanted}",)) if wanted else []

    def matching(self, query: str) -> list[int]:
        return self._database.column("SELECT rowid FROM keywords WHERE keywords MATCH ?", (query,))

    def holding(self, folded: str) -> list[int]:
        """The entries that may have all these words. However one was cut, each character is indexed."""
        keys = [key for it in words_of(folded) for key in ([it.stem] if it.language.about.space else it.text)]
        return self.matching(f"words: {all_of(keys)}") if keys else []

    def usage(self, last_day: int, count: int, scope: Scope) -> tuple[Counter[str], int]:
        """In how many of the entries up to a day each term occurs, and how many entries were counted."""
        latest = f"SELECT seq FROM entries WHERE day <= ? AND {scope.sql} ORDER BY day DESC LIMIT ?"
        rows = self._database.rows(f"SELECT words FROM keywords WHERE rowid IN ({latest})", (last_day, count))
        return Counter(term for (words,) in rows for term in set(words.split())), len(rows)


def any_of(terms: Iterable[str]) -> str:
    """An FTS5 expression in which each term is only ever a string."""
    return _joined(" OR ", terms)


def all_of(terms: Iterable[str]) -> str:
    return _joined(" AND ", terms)


def _joined(operator: str, terms: Iterable[str]) -> str:
    quoted = ['"' + term.replace('"', '""') + '"' for term in sorted(set(terms))]
    return f"({operator.join(quoted)})" if quoted else ""
