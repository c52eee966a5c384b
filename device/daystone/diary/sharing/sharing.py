"""The guests of one diary and its profile, behind one object."""

from daystone.diary.entries import Entries
from daystone.diary.sharing.guests import Guests
from daystone.diary.sharing.profile import Profile
from daystone.vault.bookkeeping import Bookkeeping
from daystone.vault.database import Database


class Sharing:
    def __init__(self, database: Database, entries: Entries, bookkeeping: Bookkeeping) -> None:
        self.guests = Guests(database, bookkeeping)
        self.profile = Profile(database, entries)
