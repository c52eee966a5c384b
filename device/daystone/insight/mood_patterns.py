"""Things that go with glad or low days more often than chance would have it."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from math import comb

from daystone.base.days import Days
from daystone.diary.entry import Scope
from daystone.insight.readings import mood_side
from daystone.insight.subjects import Subject
from daystone.insight.surveys import Survey, Surveys
from daystone.insight.teachings import Teachings
from daystone.when.calendar import Unit

LOOKED_AT = timedelta(days=365)
# The chance of claiming any pattern in a diary that has none. It is shared out among all that are tried.
FALSE_ALARMS = 0.005
_FEWEST_DAYS = 6
# One bad fortnight is no pattern.
_FEWEST_WEEKS = 5
_LEAST_SHARE, _LEAST_LEAD = 0.6, 0.25


@dataclass(frozen=True)
class MoodPattern:
    # Its kind may also be "weekday", with the day's number from 0 as its key.
    subject: Subject
    side: str
    # Of the days with the subject and a mood, so many were on that side; and the same for all other days.
    days: int
    fitting: int
    other_days: int
    others_fitting: int
    # The entries behind it, in order.
    seqs: tuple[int, ...]

    @property
    def digest(self) -> str:
        """Names it without any word of the diary."""
        return hashlib.sha256(f"{self.subject.kind} {self.subject.key} {self.side}".encode()).hexdigest()[:32]


class MoodPatterns:
    def __init__(self, surveys: Surveys, teachings: Teachings) -> None:
        self._surveys = surveys
        self._teachings = teachings

    def find(self, today: date, scope: Scope) -> list[MoodPattern]:
        """The surest first."""
        denied = self._teachings.values("not-pattern")
        found = patterns_in(self._surveys.of_period(Days(today - LOOKED_AT, today), scope.tactful()))
        return [pattern for pattern in found if pattern.digest not in denied]

    def deny(self, digest: str) -> None:
        self._teachings.put("not-pattern", digest)


def patterns_in(survey: Survey) -> list[MoodPattern]:
    """Fisher's exact test on days, with Bonferroni's correction."""
    sides = {point.days.first: mood_side(point.mood) for point in survey.curve(Unit.DAY)}
    day_of = {felt.seq: felt.day for felt in survey.felt}
    tried: list[tuple[float, MoodPattern | None]] = []
    for subject in (*survey.subjects, *_weekdays(survey)):
        days = {day_of[seq] for seq in subject.seqs if seq in day_of} & sides.keys()
        if min(len(days), len(sides) - len(days)) < _FEWEST_DAYS:
            continue
        for side in ("glad", "low"):
            fitting = {day for day in days if sides[day] == side}
            in_all = sum(each == side for each in sides.values())
            seqs = tuple(seq for seq in subject.seqs if day_of.get(seq) in fitting)
            others = len(sides) - len(days), in_all - len(fitting)
            pattern = MoodPattern(subject, side, len(days), len(fitting), *others, seqs)
            tried.append((_by_chance(pattern), pattern) if _is_marked(pattern, fitting) else (1, None))
    tried.sort(key=lambda pair: pair[0])
    return [pattern for chance, pattern in tried if pattern and chance < FALSE_ALARMS / len(tried)]


def _weekdays(survey: Survey) -> Iterator[Subject]:
    for number in range(7):
        seqs = tuple(felt.seq for felt in survey.with_mood if felt.day.weekday() == number)
        yield Subject("weekday", str(number), "", seqs)


def _is_marked(pattern: MoodPattern, fitting: set[date]) -> bool:
    share = pattern.fitting / pattern.days
    return (
        len({day.isocalendar()[:2] for day in fitting}) >= _FEWEST_WEEKS
        and share >= _LEAST_SHARE
        and share - pattern.others_fitting / pattern.other_days >= _LEAST_LEAD
    )


def _by_chance(pattern: MoodPattern) -> float:
    """That as many days or more would fit, had the moods been dealt out at random."""
    days, fitting = pattern.days + pattern.other_days, pattern.fitting + pattern.others_fitting
    ways = sum(
        comb(fitting, count) * comb(days - fitting, pattern.days - count)
        for count in range(pattern.fitting, pattern.days + 1)
    )
    return ways / comb(days, pattern.days)
