"""What a phrase about time means, in any language."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, TypeAlias

Grain: TypeAlias = Literal["day", "week", "month", "year", "span"]


@dataclass(frozen=True)
class Days:
    """An inclusive range of diary days."""

    first: date
    last: date

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    def __len__(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def ordinals(self) -> tuple[int, int]:
        return self.first.toordinal(), self.last.toordinal()


ALWAYS = Days(date.min, date.max)


@dataclass(frozen=True)
class When:
    """One time phrase, found at `text[start:end]`."""

    start: int
    end: int
    days: Days
    # "week", "month" and "year" are whole calendar periods; any other range of days is a "span".
    grain: Grain
    # "N months or years ago" names one day, but a neighbouring day is an acceptable answer.
    approximate: bool = False
    # A part of the day as [from, to) in hours since the diary day's midnight; night runs to 28.
    hours: tuple[int, int] | None = None
    # "On this day": the same date in every earlier year. `days` is then the latest of them.
    every_year: bool = False
    # No year was said or implied ("in May", "at Christmas"), so earlier years would fit the words too.
    year_open: bool = False
    # A holiday or festival, which people also use for the days around it.
    festival: bool = False
