"""Recaps, stored as places in entries. Any change to an entry drops the recaps of its periods."""

from collections.abc import Iterator
from datetime import date, timedelta

import msgspec

from daystone.base.days import Days
from daystone.diary.entries import Entries
from daystone.diary.entry import Quote, Scope
from daystone.recaps.highlights import Highlights
from daystone.vault.database import Database, as_json
from daystone.when.calendar import Unit, period

RECAP_SECONDS = 62
# How many of the latest periods are made ahead. Any other is made when it is asked for.
_PREPARED = {Unit.WEEK: 8, Unit.MONTH: 3, Unit.YEAR: 2}
_SPOKEN = Scope.without_secrets().tactful()


class PeriodRecaps:
    def __init__(self, database: Database, entries: Entries) -> None:
        self._database = database
        self._entries = entries
        self._highlights = Highlights(entries)

    def of(self, days: Days, scope: Scope) -> list[Quote]:
        """Of what may come up unasked. A stored one was chosen with the whole diary in view."""
        places, scope = self._stored(days) if scope.is_owners else None, scope.tactful()
        if places is None or self._entries.outline(days, scope) != self._entries.outline(days, _SPOKEN):
            return self._highlights.of_period(days, scope, RECAP_SECONDS)
        entries = {entry.seq: entry for entry in self._entries.by_seq([seq for seq, _, _ in places], scope)}
        return [Quote(entries[seq], start, stop) for seq, start, stop in places if seq in entries]

    def prepare_next(self, today: date) -> bool:
        """Make one recap that is missing; False when none is."""
        days = next((days for days in _latest_periods(today) if self._stored(days) is None), None)
        if days is None:
            return False
        # One transaction, so that no entry can change between the reading and the storing.
        with self._database.transaction():
            quotes = self._highlights.of_period(days, _SPOKEN, RECAP_SECONDS)
            places = as_json((quote.entry.seq, quote.start, quote.stop) for quote in quotes)
            self._database.put("recaps", *days.ordinals, places)
        return True

    def _stored(self, days: Days) -> list[tuple[int, int, int]] | None:
        sql = "SELECT highlights FROM recaps WHERE first_day = ? AND last_day = ?"
        stored = self._database.value(sql, days.ordinals)
        return None if stored is None else msgspec.json.decode(stored, type=list[tuple[int, int, int]])


def _latest_periods(today: date) -> Iterator[Days]:
    for unit, count in _PREPARED.items():
        day = today
        for _ in range(count):
            days = period(unit, day)
            yield days
            day = days.first - timedelta(days=1)
