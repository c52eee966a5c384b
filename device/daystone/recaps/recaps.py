"""Every way of summing up one diary, behind one object."""

from daystone.diary.choices import Choices
from daystone.diary.entries import Entries
from daystone.insight.insights import Insights
from daystone.recaps.day_pages import DayPages
from daystone.recaps.highlights import Highlights
from daystone.recaps.periods import PeriodRecaps
from daystone.recaps.portraits import Portraits
from daystone.vault.database import Database


class Recaps:
    def __init__(self, database: Database, entries: Entries, choices: Choices, insight: Insights) -> None:
        self.highlights = Highlights(entries)
        self.periods = PeriodRecaps(database, entries)
        self.day_pages = DayPages(database, entries, choices, insight.surveys)
        self.portraits = Portraits(database, entries, choices, insight)
