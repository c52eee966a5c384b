"""A later thought on an old entry. It is an entry of its own day, and the old one stays as it was."""

from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Scope
from daystone.vault.database import Database


class Afterthoughts:
    def __init__(self, database: Database, entries: Entries) -> None:
        self._database = database
        self._entries = entries

    def link(self, entry: Entry, about: Entry) -> None:
        first = self._database.value("SELECT about FROM afterthoughts WHERE entry = ?", (about.seq,))
        self._database.rows("INSERT INTO afterthoughts VALUES (?, ?)", (entry.seq, first or about.seq))

    def on(self, entry: Entry, scope: Scope) -> list[Entry]:
        linked = "SELECT entry FROM afterthoughts WHERE about = ?"
        return self._entries.select(f"seq IN ({linked}) AND {scope.sql} ORDER BY instant", (entry.seq,))

    def subject_of(self, entry: Entry, scope: Scope) -> Entry | None:
        linked = "SELECT about FROM afterthoughts WHERE entry = ?"
        return self._entries.one(f"seq IN ({linked}) AND {scope.sql}", (entry.seq,))
