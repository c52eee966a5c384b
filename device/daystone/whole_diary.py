"""Everything that is remembered, behind one object."""

from contextlib import suppress

from daystone.base.errors import DaystoneError, explained
from daystone.diary.afterthoughts import Afterthoughts
from daystone.diary.choices import Choices
from daystone.diary.entries import Entries
from daystone.diary.entry import Entry
from daystone.diary.facts.store import Facts
from daystone.diary.imports import Imports
from daystone.diary.keywords import KeywordIndex
from daystone.diary.redating import Redater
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
from daystone.insight.mood_patterns import MoodPatterns
from daystone.insight.reader import Reader
from daystone.insight.readings import Insight, Readings
from daystone.insight.subjects import Subjects
from daystone.insight.suggestions import Suggestions
from daystone.insight.surveys import Surveys
from daystone.insight.teachings import Teachings
from daystone.insight.tutor import Tutor
from daystone.insight.vocabulary import Vocabulary
from daystone.recaps.day_pages import DayPages
from daystone.recaps.highlights import Highlights
from daystone.recaps.portraits import Portraits
from daystone.recaps.recaps import Recaps
from daystone.reminders.store import Reminders
from daystone.resurfacing.offers import Offers
from daystone.resurfacing.tiers import Tiers
from daystone.search.days import Calendar
from daystone.search.ranking import Ranker
from daystone.search.search import Search
from daystone.search.vectors import VectorIndex
from daystone.vault.attempts import Attempts
from daystone.vault.bookkeeping import Bookkeeping
from daystone.vault.vault import OpenVault


class Diary:
    def __init__(self, vault: OpenVault, embedder: Embedder | None) -> None:
        database = vault.database
        keywords = KeywordIndex(database)
        self.transaction = database.transaction
        self.if_there_is_room = database.if_there_is_room
        self.recordings = vault.recordings
        self.notes = Bookkeeping(database)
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
        self.patterns = MoodPatterns(self.surveys, self.teachings)
        self.keepings = Tiers(database, self.entries, self.choices)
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
