"""What one diary brings up unasked, behind one object."""

from typing import TYPE_CHECKING

from daystone.diary.choices import Choices
from daystone.diary.entries import Entries
from daystone.resurfacing.offers import Offers
from daystone.resurfacing.tiers import Tiers
from daystone.vault.database import Database

if TYPE_CHECKING:
    from daystone.whole_diary import Diary


class Resurfacing:
    def __init__(self, database: Database, entries: Entries, choices: Choices, diary: "Diary") -> None:
        self.tiers = Tiers(database, entries, choices)
        self.offers = Offers(database, diary)
