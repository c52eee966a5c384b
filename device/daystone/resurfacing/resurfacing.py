"""What one diary brings up unasked, behind one object."""

from daystone.diary.choices import Choices
from daystone.diary.entries import Entries
from daystone.diary.tags.store import Tags
from daystone.insight.insights import Insights
from daystone.resurfacing.clean_up import CleanUp
from daystone.resurfacing.hints import MemoryHints
from daystone.resurfacing.occasions import Occasions
from daystone.resurfacing.offers import Offers
from daystone.resurfacing.tiers import Tiers
from daystone.search.search import Search
from daystone.vault.database import Database


class Resurfacing:
    def __init__(
        self, database: Database, entries: Entries, choices: Choices, insight: Insights, search: Search
    ) -> None:
        self.tiers = Tiers(database, entries, choices)
        occasions = Occasions(entries, self.tiers, insight, search)
        self.offers = Offers(database, entries, choices, self.tiers, occasions)
        self.hints = MemoryHints(entries, self.tiers, insight)
        self.clean_up = CleanUp(entries, Tags(database, entries), choices, self.tiers, insight, search)
