"""Rows from a backup that may be out of date.

They may hold words that were hidden, corrected or erased since. Such words come back only as a secret entry.
"""

import hashlib
from collections.abc import Callable, Iterable

from daystone.backup.format import Row
from daystone.base.moment import Moment
from daystone.diary.entry import Utterance
from daystone.diary.shredder import ERASURES_LISTED_IN
from daystone.repair.gaps import Filling
from daystone.repair.outcome import KnownEntry, RepairOutcome
from daystone.text.language import language_of, languages
from daystone.vault.database import Database
from daystone.whole_diary import Diary


class StaleRows:
    def __init__(self, database: Database, diary: Diary, outcome: RepairOutcome) -> None:
        self._database = database
        self._diary = diary
        self._outcome = outcome
        # Each with the name of its table.
        self._words: list[tuple[str, str]] = []

    def made_harmless(self, name: str, row: Row) -> Row | None:
        """For any table but the entries. None if the row cannot come back."""
        if name == "reminders":
            untitled = language_of(row["text"], languages()["en"]).say("remind-untitled")
            if row["due"] is not None and row["text"] != untitled:
                self._words.append((name, row["text"]))
            return row | {"text": untitled, "quote": None}
        if name == "facts":
            if not row.get("forgotten") and not row.get("replaced_by"):
                self._words.append((name, row["text"]))
            return None
        if name == "day_pages":
            if row["edited"]:
                self._words.append((name, row["text"]))
            return page_to_write(row)
        if name == "turns":
            return row | {"audience": "secret"}
        # An old shortfall does not know all that has been erased.
        is_shortfall = name == "notes" and row["name"].startswith(ERASURES_LISTED_IN)
        return None if is_shortfall or name == "page_cuts" else row

    def hide_entries(self, stale: Iterable[Filling], last_indexed: Callable[[int], str | None]) -> None:
        """An index may still give an entry's audience, and the keyword index show that its words stand."""
        for filling in stale:
            if entry := self._diary.entries.anywhere(filling.row["id"]):
                words = self._database.value("SELECT words FROM keywords WHERE rowid = ?", (entry.seq,))
                stands = "text" in filling.trace or digest(words) == last_indexed(filling.row["seq"])
                if not (stands and "audience" in filling.trace):
                    self._diary.scribe.set_audience(entry, "secret")
                    self._outcome.from_backup -= 1
                    self._outcome.made_secret.append(KnownEntry(entry.id, entry.day))

    def file_words_as_secrets(self, now: Moment) -> None:
        for name, text in self._words:
            code = language_of(text, languages()["en"]).code
            entry = self._diary.scribe.add(Utterance(text, code, now, audience="secret"))
            self._outcome.kept_as_secrets.setdefault(name, []).append(KnownEntry(entry.id, entry.day))
        self._diary.recaps.day_pages.cuts.follow_entries()


def digest(keywords: str | None) -> str | None:
    return None if keywords is None else hashlib.sha256(keywords.encode()).hexdigest()[:32]


def page_to_write(row: Row) -> Row:
    return row | {"edited": 0, "sources": "[]", "text": ""}
