"""The day's one offer: choosing it in idle time, and whether now is a moment to ask."""

from collections.abc import Iterator
from datetime import date, timedelta

import msgspec

from daystone.base.days import Days
from daystone.base.moment import Moment
from daystone.diary.choices import Choices, Chosen
from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Scope
from daystone.insight.noticing.reading import Reading
from daystone.insight.readings import Readings
from daystone.resurfacing.fading import Stage
from daystone.resurfacing.occasions import Occasions, Offer, OfferKind
from daystone.resurfacing.tiers import Tiers
from daystone.vault.database import Database, as_json

# Days since any offer, before one that the owner's own state did not call for; and before a slight one.
_REST = {"quiet": (7, None), "normal": (1, 4), "talkative": (1, 1)}
# Days before the same offer is made again.
_AGAIN: dict[OfferKind, int] = {
    "worry": 7,
    "comfort": 7,
    "anniversary": 400,
    "week": 400,
    "pattern": 180,
    "fading": 30,
}
_BETWEEN_PATTERNS, _MEMORY_RESTS = 14, 60
# Nothing is offered for this long after words of self-harm.
_HUSHED_FOR = timedelta(days=7)
_NEVER = 10**6


class Offers:
    def __init__(
        self, database: Database, entries: Entries, choices: Choices, tiers: Tiers, occasions: Occasions
    ) -> None:
        self._database = database
        self._entries = entries
        self._choices = choices
        self._tiers = tiers
        self._readings = Readings(database)
        self._occasions = occasions
        self._considered: object = None

    def prepare(self, now: Moment) -> None:
        """Does nothing until the day or the diary has changed."""
        today = now.diary_day
        state = today, self._database.value("SELECT total(revision) FROM changes")
        if state == self._considered or not now.clock_trusted or self._days_since(today) == 0:
            return
        scope = Scope.spoken(now).tactful()
        offer = next(self._candidates(today, scope), None) if self._may_offer(today) else None
        if offer is None:
            self._database.rows("DELETE FROM offers WHERE day = ? AND NOT asked", (today.toordinal(),))
        elif offer != self._stored(now):
            self._put(today, offer, asked=False)
        self._considered = state

    def waiting(self, now: Moment) -> Offer | None:
        """The one that may be asked about at this moment."""
        offer = self._stored(now)
        return offer if offer and self._is_a_good_time(now) else None

    def for_worry(self, entry: Entry, reading: Reading, now: Moment) -> Offer | None:
        if not (reading.worry and self._choices.get().worries and self._is_a_good_time(now)):
            return None
        met = self._occasions.met_before(entry, reading, Scope.spoken(now).tactful())
        return next((offer for offer in met if self._is_fresh(offer, now.diary_day)), None)

    def mark_asked(self, offer: Offer, today: date) -> None:
        self._put(today, offer, asked=True)

    def is_hushed(self, today: date) -> bool:
        return self._readings.has_grave_words(Days(today - _HUSHED_FOR, today))

    def _is_a_good_time(self, now: Moment) -> bool:
        return (
            now.clock_trusted
            and not self._choices.get().is_quiet_at(now.time.time())
            and self._days_since(now.diary_day) > 0
            and self._may_offer(now.diary_day)
        )

    def _may_offer(self, today: date) -> bool:
        return self._choices.get().offers != "silent" and not self.is_hushed(today)

    def _stored(self, now: Moment) -> Offer | None:
        """None if any of its entries has been hidden, or its kind switched off, since it was chosen."""
        today, sql = now.diary_day, "SELECT kind, subject, entries FROM offers WHERE day = ? AND NOT asked"
        for kind, subject, listed in self._database.rows(sql, (today.toordinal(),)):
            seqs = msgspec.json.decode(listed)
            entries = self._entries.by_seq(seqs, Scope.spoken(now).tactful())
            is_awake = all(self._tiers.stage(entry, today) > Stage.RESTING for entry in entries)
            if len(entries) == len(seqs) and is_awake and _is_on(kind, self._choices.get()):
                return Offer(kind, subject, tuple(entries))
        return None

    def _candidates(self, today: date, scope: Scope) -> Iterator[Offer]:
        occasions, chosen = self._occasions, self._choices.get()
        rested, (rest, slight_rest) = self._days_since(today), _REST[chosen.offers]
        if _is_on("comfort", chosen):
            comforts = occasions.comfort(today, scope, self._lately_offered(today))
            yield from (offer for offer in comforts if self._is_fresh(offer, today))
        if rested < rest:
            return
        sources = {
            "anniversary": occasions.anniversaries,
            "week": occasions.week,
            "fading": occasions.last_chances,
            "pattern": occasions.patterns,
        }
        slight = []
        for kind, source in sources.items():
            for offer in source(today, scope) if _is_on(kind, chosen) else ():
                if offer.is_slight:
                    slight.append(offer)
                elif self._is_fresh(offer, today):
                    yield offer
        yield from slight if slight_rest and rested >= slight_rest else ()

    def _is_fresh(self, offer: Offer, today: date) -> bool:
        if offer.kind == "pattern" and self._days_since(today, "pattern") < _BETWEEN_PATTERNS:
            return False
        return self._days_since(today, offer.kind, offer.subject) >= _AGAIN[offer.kind]

    def _days_since(self, today: date, kind: OfferKind | None = None, subject: str | None = None) -> int:
        last = self._database.value(
            "SELECT day FROM offers WHERE asked AND day <= ? AND kind = coalesce(?, kind)"
            " AND subject = coalesce(?, subject) ORDER BY day DESC LIMIT 1",
            (today.toordinal(), kind, subject),
        )
        return today.toordinal() - last if last else _NEVER

    def _lately_offered(self, today: date) -> set[int]:
        sql = "SELECT value FROM offers, json_each(entries) WHERE asked AND day >= ?"
        return set(self._database.column(sql, (today.toordinal() - _MEMORY_RESTS,)))

    def _put(self, today: date, offer: Offer, asked: bool) -> None:
        seqs = as_json(entry.seq for entry in offer.entries)
        self._database.put("offers", today.toordinal(), offer.kind, offer.subject, seqs, asked)


def _is_on(kind: str, chosen: Chosen) -> bool:
    return {
        "comfort": chosen.comfort,
        "anniversary": chosen.anniversaries,
        "week": chosen.weekly_recap,
        "fading": chosen.fading,
        "pattern": chosen.patterns,
    }[kind]
