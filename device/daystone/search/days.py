"""The entries that answer a question about time alone."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from daystone.base.days import Days, When
from daystone.base.moment import Moment
from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Quote, Scope
from daystone.diary.mentions import mentions
from daystone.search.periods import NEARBY_DAYS, years_earlier
from daystone.text.folding import fold
from daystone.text.language import languages
from daystone.when.calendar import one_day

_SHORT_ENTRY_SECONDS = 20


@dataclass(frozen=True)
class FoundDays:
    # The days that the entries are from, which differ from those asked for when the nearest day stands in.
    days: Days
    count: int
    # What later entries say of these days.
    afterwards: list[Quote] = field(default_factory=list)


class DaySearch:
    def __init__(self, entries: Entries) -> None:
        self._entries = entries

    def look_up(self, when: When, scope: Scope) -> FoundDays:
        count, afterwards = len(self._entries.outline(when.days, scope)), self._afterwards(when.days, scope)
        may_stand_in = not (count or afterwards) and when.approximate and len(when.days) <= 1
        if may_stand_in and (nearest := self._entries.nearest(when.days.first, NEARBY_DAYS, scope)):
            return FoundDays(one_day(nearest), len(self._entries.outline(one_day(nearest), scope)))
        return FoundDays(when.days, count, afterwards)

    def up_to(self, now: Moment, days: Days, scope: Scope) -> Days:
        """Days that end today take in what was said before flying west, when it was tomorrow already."""
        if days.last < now.diary_day:
            return days
        ahead = self._entries.within(one_day(days.last + timedelta(days=1)), scope)
        return Days(days.first, max([days.last, *(it.day for it in ahead if it.moment.time <= now.time)]))

    def anniversaries(self, when: When, scope: Scope) -> list[Days]:
        """This day in each earlier year that has an entry, latest first."""
        first = self._entries.first(scope)
        years = range(when.days.last.year - first.day.year + 1) if first else ()
        earlier = (years_earlier(when.days, back) for back in years)
        return [days for days in earlier if self._entries.outline(days, scope)]

    def in_hours(self, day: date, hours: tuple[int, int], scope: Scope) -> list[Entry]:
        """The day's entries that were made in, or speak of, a part of it."""
        return [entry for entry in self._entries.within(Days(day, day), scope) if _touches(entry, hours)]

    def _afterwards(self, days: Days, scope: Scope) -> list[Quote]:
        quotes = []
        for entry in self._entries.looking_back_on(days, scope):
            whole = Quote.whole(entry)
            named = (quote for quote, said in mentions(entry) if said.first in days or days.first in said)
            quotes.append(whole if whole.seconds <= _SHORT_ENTRY_SECONDS else next(named, whole))
        return quotes


def _touches(entry: Entry, hours: tuple[int, int]) -> bool:
    time = entry.moment.time
    if hours[0] <= time.hour + 24 * (time.date() - entry.day).days < hours[1]:
        return True
    whens = languages()[entry.language].find_when(fold(entry.text), entry.day)
    return any(
        when.hours and entry.day in when.days and when.hours[0] < hours[1] and hours[0] < when.hours[1]
        for when in whens
    )
