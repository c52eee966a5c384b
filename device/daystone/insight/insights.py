"""Everything that is understood of one diary's entries, behind one object."""

from collections.abc import Mapping

from daystone.diary.entries import Entries
from daystone.engines.embedder import Embedder
from daystone.engines.language_model import LanguageModel
from daystone.insight.mood_patterns import MoodPatterns
from daystone.insight.reader import Reader
from daystone.insight.readings import Readings
from daystone.insight.second_reading import SecondReader
from daystone.insight.subjects import Subjects
from daystone.insight.suggestions import Suggestions
from daystone.insight.surveys import Surveys
from daystone.insight.teacher import Teacher
from daystone.insight.teachings import Teachings
from daystone.insight.vocabulary import Vocabulary
from daystone.vault.database import Database


class Insights:
    def __init__(self, database: Database, entries: Entries, embedder: Embedder | None) -> None:
        self._database = database
        self._entries = entries
        self.subjects = Subjects(database)
        self.readings = Readings(database)
        self.teachings = Teachings(database)
        self.reader = Reader(database, entries, self.subjects, embedder)
        self.teacher = Teacher(database, entries, self.subjects, self.reader)
        self.suggestions = Suggestions(database, entries, self.subjects, self.teacher)
        self.surveys = Surveys(self.readings, self.subjects)
        self.patterns = MoodPatterns(self.surveys, self.teachings)
        self.vocabulary = Vocabulary(database, entries, self.subjects)

    def second_reader(self, models: Mapping[str, LanguageModel]) -> SecondReader:
        return SecondReader(self._database, self._entries, models)
