"""Everything that is remembered, behind one object."""

from contextlib import suppress

from daystone.base.errors import DaystoneError, explained
from daystone.diary.afterthoughts import Afterthoughts
from daystone.diary.choices import Choices
from daystone.diary.entries import Entries
from daystone.diary.entry import Entry
from daystone.diary.facts.store import Facts
from daystone.diary.imports.store import Imports
from daystone.diary.scribe import Scribe
from daystone.diary.sharing.guests import Guests
from daystone.diary.sharing.profile import Profile
from daystone.diary.shredder import Shredder
from daystone.diary.sources import Sources
from daystone.diary.tags.store import Tags
from daystone.diary.trash import Trash
from daystone.diary.turns import Turns
from daystone.diary.unfiled import Unfiled
from daystone.engines.embedder import Embedder
from daystone.insight.insights import Insights
from daystone.insight.readings import StoredReading
from daystone.recaps.recaps import Recaps
from daystone.reminders.alarm_times import Alarms
from daystone.reminders.store import Reminders
from daystone.resurfacing.resurfacing import Resurfacing
from daystone.search.search import Search
from daystone.vault.attempts import Attempts
from daystone.vault.bookkeeping import Bookkeeping
from daystone.vault.vault import OpenVault


class Diary:
    def __init__(self, vault: OpenVault, embedder: Embedder | None) -> None:
        database, shredder = vault.database, Shredder(vault.database, vault.recordings)
        self.transaction = database.transaction
        self.if_there_is_room = database.if_there_is_room
        self.recordings = vault.recordings
        self.bookkeeping = Bookkeeping(database)
        self.attempts = Attempts(database)

        self.choices = Choices(database)
        self.entries = entries = Entries(database)
        self.afterthoughts = Afterthoughts(database, entries)
        self.tags = Tags(database, entries)
        self.trash = Trash(database, entries, shredder)
        self.turns = Turns(database, shredder)
        self.facts = Facts(database)
        self.sources = Sources(database)
        self.imports = Imports(database)
        self.guests = Guests(database)
        self.profile = Profile(database, entries)

        self.insight = Insights(database, entries, embedder)
        self.search = Search(database, entries, self.insight, embedder)
        self.recaps = Recaps(database, entries, self.choices, self.insight)
        self.resurfacing = Resurfacing(database, entries, self.choices, self.insight, self.search)
        self.reminders = Reminders(database, Alarms(vault.home))

        self.scribe = Scribe(database, entries, shredder, self.reminders, self.recaps.day_pages.cuts)
        self.unfiled = Unfiled(self.scribe, entries, self.turns, self.bookkeeping)
        self.insight.vocabulary.teach()

    def read_at_once(self, entry: Entry) -> StoredReading | None:
        """Of the entry that has only just been made. If the embedder fails, idle time will say so."""
        with suppress(DaystoneError), explained():
            self.search.vectors.embed_some(1)
        self.insight.reader.read_now([entry.seq])
        return self.insight.readings.of(entry)

    def choose(self, changes: dict[str, str]) -> None:
        """What is switched off is dropped at once."""
        with self.transaction():
            self.choices.change(changes)
            self.insight.reader.hurry()
