"""What a set of entries adds up to: its moods, its people, and what goes with the good and the bad."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from statistics import fmean

from daystone.base.days import Days
from daystone.diary.entry import Scope
from daystone.insight.readings import EntryMood, Readings, mood_side
from daystone.insight.subjects import Subject, Subjects
from daystone.when.calendar import Unit, period

# To go with one side, a thing is in so many of its entries, and in that many times the other side's share.
_FEWEST_TOGETHER, _TIMES_AS_OFTEN = 2, 2.5


@dataclass(frozen=True)
class MoodPoint:
    """On the mood curve."""

    days: Days
    mood: float
    seqs: tuple[int, ...]


@dataclass(frozen=True)
class Survey:
    # Every entry that has been read, in order.
    felt: Sequence[EntryMood]
    subjects: Sequence[Subject]

    @cached_property
    def with_mood(self) -> list[EntryMood]:
        return [each for each in self.felt if each.mood is not None]

    @property
    def mean(self) -> float | None:
        """Each day counts once, however much was said on it."""
        days = self.curve(Unit.DAY)
        return round(fmean(point.mood for point in days), 1) if days else None

    def side(self, side: str) -> list[EntryMood]:
        return [each for each in self.felt if mood_side(each.mood) == side]

    def feelings(self) -> list[tuple[str, int]]:
        """The commonest first, by each entry's strongest."""
        return Counter(feeling for each in self.felt for feeling in each.feelings[:1]).most_common()

    def curve(self, unit: Unit) -> list[MoodPoint]:
        periods = groupby(self.with_mood, lambda each: period(unit, each.day))
        moods = ((days, {each.seq: each.mood or 0 for each in held}) for days, held in periods)
        return [MoodPoint(days, fmean(by_seq.values()), tuple(by_seq)) for days, by_seq in moods]

    def strongest(self, side: str) -> list[EntryMood]:
        """Of equals, the latest first."""
        return sorted(self.side(side), key=lambda each: abs((each.mood or 0) - 5.5))[::-1]

    def going_with(self, side: str) -> list[Subject]:
        """Only when there are entries on both sides to set against each other."""
        own = {each.seq for each in self.side(side)}
        other = {each.seq for each in self.side("low" if side == "glad" else "glad")}
        counts = {it: (len(own & {*it.seqs}), len(other & {*it.seqs})) for it in self.subjects if other}
        fitting = (
            subject
            for subject, (here, there) in counts.items()
            if here >= _FEWEST_TOGETHER and here / len(own) >= _TIMES_AS_OFTEN * there / len(other)
        )
        return sorted(fitting, key=lambda subject: -counts[subject][0])


class Surveys:
    def __init__(self, readings: Readings, subjects: Subjects) -> None:
        self._readings = readings
        self._subjects = subjects

    def of_period(self, days: Days, scope: Scope) -> Survey:
        return Survey(self._readings.within(days, scope), self._subjects.within(days, scope))

    def of_entries(self, seqs: Sequence[int], scope: Scope) -> Survey:
        return Survey(self._readings.among(seqs, scope), self._subjects.among(seqs, scope))
