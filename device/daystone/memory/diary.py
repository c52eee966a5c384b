"""Everything that is remembered, behind one object."""

from dataclasses import replace

from daystone.engines.embedder import Embedder
from daystone.memory.attempts import Attempts
from daystone.memory.days import Calendar
from daystone.memory.entries import Entries
from daystone.memory.entry import Entry
from daystone.memory.highlights import Highlights
from daystone.memory.imports import Imports
from daystone.memory.keywords import KeywordIndex
from daystone.memory.notes import Notes
from daystone.memory.ranking import Ranker
from daystone.memory.recaps import Recaps
from daystone.memory.redating import Redater
from daystone.memory.search import Search
from daystone.memory.secrecy import Secrecy
from daystone.memory.shredder import Shredder
from daystone.memory.trash import Trash
from daystone.memory.turns import KeptTurn, Turns
from daystone.memory.vectors import VectorIndex
from daystone.memory.vocabulary import Vocabulary
from daystone.vault.vault import OpenVault


class Diary:
    def __init__(self, vault: OpenVault, embedder: Embedder | None) -> None:
        database = vault.database
        keywords = KeywordIndex(database)
        self.transaction = database.transaction
        self.recordings = vault.recordings
        self.notes = Notes(database)
        self.entries = Entries(database, keywords)
        self.calendar = Calendar(self.entries)
        self.vectors = VectorIndex(database, self.notes, embedder)
        self.search = Search(self.entries, keywords, Ranker(database, keywords, self.vectors), embedder)
        self.highlights = Highlights(self.entries, keywords)
        self.recaps = Recaps(database, self.entries, self.highlights)
        self.vocabulary = Vocabulary(database, self.entries, keywords)
        self.redater = Redater(database, self.entries, keywords)
        self.imports = Imports(database)
        self.attempts = Attempts(database)
        shredder = Shredder(database, vault.recordings)
        self.trash = Trash(database, self.entries, shredder)
        self.turns = Turns(database, shredder)
        self.secrecy = Secrecy(self.entries, self.turns, self.notes)
        self.vocabulary.teach()

    def keep_turn(self, turn: KeptTurn, correction: str | None = None) -> Entry:
        """Make an entry of words that were taken for something else, under the time they were said."""
        with self.transaction():
            self.turns.hand_over(turn.said.id)
            return self.entries.add(
                replace(turn.said, text=correction, settled=True) if correction else turn.said
            )
