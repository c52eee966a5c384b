"""The owner's answers to the interview. Each is an entry, with a recording and an audience of its own."""

from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Scope
from daystone.vault.database import Database

# In the order asked.
TOPICS = ("name", "about", "memory-1", "memory-2", "memory-3", "values", "expressions")


class Profile:
    def __init__(self, database: Database, entries: Entries) -> None:
        self._database = database
        self._entries = entries

    def put(self, topic: str, entry: Entry) -> None:
        """An earlier answer stays in the diary, as an ordinary entry."""
        self._database.rows("DELETE FROM profile WHERE topic = ?", (topic,))
        self._database.rows("INSERT INTO profile VALUES (?, ?)", (entry.seq, topic))

    def answers(self, scope: Scope) -> dict[str, Entry]:
        topics = dict(self._database.rows("SELECT entry, topic FROM profile"))
        found = {topics[entry.seq]: entry for entry in self._entries.by_seq(list(topics), scope)}
        return {topic: found[topic] for topic in TOPICS if topic in found}
