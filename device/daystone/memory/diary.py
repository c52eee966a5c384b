"""Everything that is remembered, behind one object."""

from contextlib import suppress

from daystone.engines.embedder import Embedder
from daystone.errors import DaystoneError, explained
from daystone.memory.afterthoughts import Afterthoughts
from daystone.memory.assistant.facts import Facts
from daystone.memory.assistant.reminders import Reminders
from daystone.memory.assistant.tags import Tags
from daystone.memory.attempts import Attempts
from daystone.memory.choices import Choices
from daystone.memory.day_pages import DayPages
from daystone.memory.days import Calendar
from daystone.memory.entries import Entries
from daystone.memory.entry import Entry
from daystone.memory.highlights import Highlights
from daystone.memory.imports import Imports
from daystone.memory.insight.moods import Surveys
from daystone.memory.insight.patterns import Patterns
from daystone.memory.insight.reader import Reader
from daystone.memory.insight.readings import Insight, Readings
from daystone.memory.insight.subjects import Subjects
from daystone.memory.insight.suggestions import Suggestions
from daystone.memory.insight.teachings import Teachings
from daystone.memory.insight.tutor import Tutor
from daystone.memory.keywords import KeywordIndex
from daystone.memory.notes import Notes
from daystone.memory.offering.keepings import Keepings
from daystone.memory.offering.offers import Offers
from daystone.memory.ranking import Ranker
from daystone.memory.recaps import Recaps
from daystone.memory.redating import Redater
from daystone.memory.scribe import Scribe
from daystone.memory.search import Search
from daystone.memory.shredder import Shredder
from daystone.memory.sources import Sources
from daystone.memory.trash import Trash
from daystone.memory.turns import Turns
from daystone.memory.twin.guests import Guests
from daystone.memory.twin.portraits import Portraits
from daystone.memory.twin.profile import Profile
from daystone.memory.unfiled import Unfiled
from daystone.memory.vectors import VectorIndex
from daystone.memory.vocabulary import Vocabulary
from daystone.vault.vault import OpenVault


class Diary:
    def __init__(self, vault: OpenVault, embedder: Embedder | None) -> None:
        database = vault.database
        keywords = KeywordIndex(database)
        self.transaction = database.transaction
        self.if_there_is_room = database.if_there_is_room
        self.recordings = vault.recordings
        self.notes = Notes(database)
        self.entries = Entries(database, keywords)
        self.calendar = Calendar(self.entries)
        self.vectors = VectorIndex(database, self.notes, embedder)
        self.subjects = Subjects(database)
        self.search = Search(
            self.entries, keywords, Ranker(database, keywords, self.vectors), self.subjects, embedder
        )
        self.highlights = Highlights(self.entries, keywords)
        self.recaps = Recaps(database, self.entries, self.highlights)
        self.redater = Redater(database, self.entries, keywords)
        self.imports = Imports(database)
        self.attempts = Attempts(database)
        shredder = Shredder(database, vault.recordings)
        self.choices = Choices(self.notes)
        self.teachings = Teachings(database)
        self.readings = Readings(database)
        self.reader = Reader(database, self.entries, self.subjects, embedder)
        self.tutor = Tutor(database, self.entries, self.subjects, self.reader)
        self.suggestions = Suggestions(database, self.entries, self.subjects, self.tutor)
        self.surveys = Surveys(self.readings, self.subjects)
        self.patterns = Patterns(self.surveys, self.teachings)
        self.keepings = Keepings(database, self.entries, self.choices)
        self.offers = Offers(database, self)
        self.afterthoughts = Afterthoughts(database, self.entries)
        self.day_pages = DayPages(database, self)
        self.tags = Tags(database, self.entries)
        self.facts = Facts(database)
        self.reminders = Reminders(database, vault.alarms)
        self.profile = Profile(database, self.entries)
        self.portraits = Portraits(database, self)
        self.guests = Guests(database, self.notes)
        self.vocabulary = Vocabulary(database, self.entries, keywords, self.subjects)
        self.trash = Trash(database, self.entries, shredder)
        self.turns = Turns(database, shredder)
        self.sources = Sources(database)
        self.scribe = Scribe(
            database,
            shredder,
            self.entries,
            self.trash,
            self.turns,
            self.facts,
            self.reminders,
            self.day_pages.cuts,
        )
        self.unfiled = Unfiled(self.scribe, self.entries, self.turns, self.notes)
        self.vocabulary.teach()

    def read_at_once(self, entry: Entry) -> Insight | None:
        """Of the entry that has only just been made. If the embedder fails, idle time will say so."""
        with suppress(DaystoneError), explained():
            self.vectors.embed_some(1)
        self.reader.read_now([entry.seq])
        return self.readings.of(entry)

    def choose(self, changes: dict[str, str]) -> None:
        """What is switched off is dropped at once."""
        with self.transaction():
            self.choices.change(changes)
            self.reader.hurry()
