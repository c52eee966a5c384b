"""How much of a memory may still come up unasked. The entry itself never fades."""

from dataclasses import dataclass, replace
from datetime import date
from enum import IntEnum
from typing import Literal, TypeAlias

Tier: TypeAlias = Literal["everyday", "important", "unforgettable"]
# "Too much" stops the clock; "no interest" lets it run.
Shelf: TypeAlias = Literal["too-much", "no-interest"]
SHELVES: tuple[Shelf, ...] = ("too-much", "no-interest")

# In days. An everyday memory lasts just past its first anniversary.
LIFETIMES: dict[Tier, int] = {"everyday": 400, "important": 2_000, "unforgettable": 20_000}
KEYWORD_DAYS = 7
# The share of its lifetime that "keep this one" adds.
KEPT_SHARE = 0.25


class Stage(IntEnum):
    """What a hint gives away."""

    RESTING = 0
    KEYWORDS = 1
    DATE = 2
    MOOD = 3
    TITLE = 4


@dataclass(frozen=True)
class Lifespan:
    """Days are ordinals."""

    tier: Tier
    counted_from: int
    extra_days: int = 0
    kept_on: int | None = None
    shelf: Shelf | None = None
    shelved_on: int | None = None

    def days_left(self, today: date) -> int:
        """Zero or less once its lifetime is over."""
        now = self.shelved_on if self.shelf == "too-much" and self.shelved_on else today.toordinal()
        return self.counted_from + LIFETIMES[self.tier] + self.extra_days - now

    def stage(self, today: date) -> Stage:
        left, whole = self.days_left(today), LIFETIMES[self.tier]
        if left <= 0:
            return Stage.KEYWORDS if left > -KEYWORD_DAYS else Stage.RESTING
        return Stage.TITLE if 2 * left > whole else Stage.MOOD if 5 * left >= whole else Stage.DATE

    def can_be_kept(self, today: date) -> bool:
        return self.kept_on != today.toordinal() and self.stage(today) is not Stage.RESTING

    def kept(self, today: date) -> "Lifespan":
        """One that has shrunk to keywords is revived, with as long to live as any other gains."""
        if not self.can_be_kept(today):
            return self
        gain = round(KEPT_SHARE * LIFETIMES[self.tier]) + max(0, -self.days_left(today))
        return replace(self, extra_days=self.extra_days + gain, kept_on=today.toordinal())

    def in_tier(self, tier: Tier, today: date) -> "Lifespan":
        """Its lifetime starts again. Naming the tier that it is in only wakes a memory that rests."""
        if tier == self.tier and self.stage(today) is not Stage.RESTING:
            return self
        now = today.toordinal()
        shelved_on = now if self.shelf else None
        return replace(self, tier=tier, counted_from=now, extra_days=0, shelved_on=shelved_on)

    def shelved(self, shelf: Shelf | None, today: date) -> "Lifespan":
        """With None, it is taken down again."""
        now = today.toordinal()
        stopped = max(0, now - self.shelved_on) if self.shelf == "too-much" and self.shelved_on else 0
        shelved_on = now if shelf else None
        return replace(self, extra_days=self.extra_days + stopped, shelf=shelf, shelved_on=shelved_on)
