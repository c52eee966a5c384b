"""Finding entries by their tags. A note is an entry with a tag."""

from collections import Counter

from daystone.base.days import Days
from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Scope
from daystone.text.folding import fold
from daystone.text.words import words_of
from daystone.vault.database import LISTED, Database, as_json


class Tags:
    def __init__(self, database: Database, entries: Entries) -> None:
        self._database = database
        self._entries = entries

    def counts(self, scope: Scope) -> list[tuple[str, int]]:
        """The most used first, each in its most used spelling."""
        spellings: dict[str, str] = {}
        counts: Counter[str] = Counter()
        for tag, count in self._written(scope):
            counts[spellings.setdefault(tag_key(tag), tag)] += count
        return counts.most_common()

    def entries(self, tag: str, scope: Scope) -> list[Entry]:
        """The newest first."""
        wanted = tag_key(tag)
        spellings = as_json(written for written, _ in self._written(scope) if tag_key(written) == wanted)
        has_it = f"tags IS NOT NULL AND EXISTS (SELECT 1 FROM json_each(tags) WHERE value IN {LISTED})"
        order = "ORDER BY day DESC, instant DESC, seq DESC"
        return self._entries.select(f"{has_it} AND {scope.sql} {order}", (spellings,))

    def notes(self, days: Days, scope: Scope) -> list[Entry]:
        """Those made here, in order. Other diaries put tags on everything."""
        is_note = "tags IS NOT NULL AND day BETWEEN ? AND ? AND origin != 'imported'"
        return self._entries.select(f"{is_note} AND {scope.sql} ORDER BY day, instant", days.ordinals)

    def _written(self, scope: Scope) -> list[tuple[str, int]]:
        return self._database.rows(
            f"SELECT value, count(*) FROM entries, json_each(tags) WHERE tags IS NOT NULL AND {scope.sql}"
            " GROUP BY value ORDER BY count(*) DESC, value"
        )


def tag_key(tag: str) -> str:
    """ "Side-projects" is "side project"."""
    return "".join(word.stem for word in words_of(fold(tag))) or tag
