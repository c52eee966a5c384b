"""Which dated lines of a typed diary begin an entry, and what year and month those without one have.

Those that look as most of the diary's headings do are taken. One that looks less like a heading is taken
only if its date falls in order between its neighbours.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

from daystone.base.moment import YEARS
from daystone.exchange.formats.dated_lines import DatedLine, Look, dated_line, is_mistyped_date, short_form
from daystone.exchange.written_dates import WrittenDate, date_at_start, number_of, period_of_heading, phrase

_ORNAMENTS = " \t*_=-#[]【】"
# A jump of so many days against the diary's direction is a new year, and with it an old one.
_TURN_DAYS, _TURN_BACK_DAYS = 120, 270
_NEAR_DAYS = 45


@dataclass(frozen=True, slots=True)
class Heading:
    line: DatedLine
    when: WrittenDate


@dataclass
class Outline:
    headings: list[Heading] = field(default_factory=list)
    # The numbers of lines: those that name a year or a month,
    periods: set[int] = field(default_factory=set)
    # those that look like dates but begin no entry,
    passed_over: list[int] = field(default_factory=list)
    # and those whose year is a guess, after a long gap.
    guessed: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Period:
    number: int
    year: int
    month: int | None
    # A bare number, straight under other text.
    is_doubtful: bool


def outline_of(lines: list[str], year: int | None, is_org: bool) -> Outline:
    """`year` holds until the text names one."""
    marks = list(_marks(lines, is_org))
    dated = [each for each in marks if isinstance(each, DatedLine) and each.when]
    short = [each for each in marks if isinstance(each, DatedLine) and not each.when]
    usual = _usual_look(dated)
    sure = [each for each in dated if each.look <= usual]
    is_spaced = 2 * sum(each.follows_gap for each in sure[1:]) >= max(len(sure), 1)
    chooser = _Chooser(usual, _runs_backwards(sure, short), is_spaced, bool(sure))
    # First the sure ones alone, so that each of the others can be set against the next of those.
    numbers = {each.number for each in sure}
    sure_marks = [it for it in marks if isinstance(it, _Period) or it.number in numbers]
    outline = chooser.outline(marks, year, anchors=chooser.outline(sure_marks, year, []).headings)
    known = {each.number for each in marks}
    outline.passed_over += [
        number
        for number, (above, line) in enumerate(pairwise(lines), start=1)
        if not above.strip() and number not in known and is_mistyped_date(line)
    ]
    return outline


def _marks(lines: list[str], is_org: bool) -> Iterator[DatedLine | _Period]:
    next_year = datetime.now(UTC).year + 1
    for number, line in enumerate(lines):
        if not line.strip():
            continue
        period = period_of_heading(line.strip(_ORNAMENTS)) if len(line) < 40 else None
        if period and period[0] <= next_year:
            yield _Period(number, *period, line.strip().isdigit() and bool(lines[number - 1].strip()))
        elif found := dated_line(lines, number, is_org):
            yield found


def _usual_look(dated: list[DatedLine]) -> Look:
    """The surest look that a third of them have. Mentions count only in a diary that opens with one."""
    usual = next(look for look in Look if 3 * sum(each.look <= look for each in dated) >= len(dated))
    return min(usual, max(Look.RUNS_ON, dated[0].look)) if dated else usual


def _runs_backwards(sure: list[DatedLine], short: list[DatedLine]) -> bool:
    found = (date_at_start(each.words, 2000) for each in sure)
    days = [day.timetuple().tm_yday for each in found if each and (day := each[0].readings.get(""))]
    if not sure:
        alone = (phrase("day-alone").match(each.words) for each in short)
        days = [number_of("".join(each.groups(""))) for each in alone if each]
    steps = [(later - earlier) % 366 for earlier, later in pairwise(days) if later != earlier]
    return 2 * sum(step > 366 // 2 for step in steps) > len(steps) + 1


@dataclass(frozen=True)
class _Chooser:
    usual: Look
    runs_backwards: bool
    # Whether the diary leaves a line before its headings.
    is_spaced: bool
    # Otherwise it has only days, under the names of their months.
    has_dates: bool

    def outline(self, marks: list[DatedLine | _Period], year: int | None, anchors: list[Heading]) -> Outline:
        outline, ahead = Outline(), anchors[::-1]
        above = outline.headings
        # The days that the heading above can mean.
        last: list[date] = []
        for mark in marks:
            while ahead and ahead[-1].line.number <= mark.number:
                ahead.pop()
            if isinstance(mark, _Period):
                if not (mark.is_doubtful and last and abs(mark.year - last[0].year) > 1):
                    year, last = mark.year, self._edge_of(mark)
                    outline.periods.add(mark.number)
                continue
            when = self._in_full(mark, year, last) if mark.when else self._from_short(mark, last, above)
            following = [*ahead[-1].when.readings.values()] if ahead else []
            if when and self._is_heading(mark, when, last, following, above):
                above.append(Heading(mark, when))
                if days := sorted(when.readings.values()):
                    if when.lacks_year and days[0].year != year and _days_apart(days, last) > 2 * _NEAR_DAYS:
                        outline.guessed.append(mark.number)
                    year, last = days[0].year, days
            elif mark.when or when or (mark.follows_gap and mark.look == Look.ALONE):
                outline.passed_over.append(mark.number)
        return outline

    def _edge_of(self, period: _Period) -> list[date]:
        """The day just outside a month, on the side from which the diary comes."""
        if period.month is None:
            return []
        first = date(period.year, period.month, 1)
        return [(first + timedelta(31)).replace(day=1) if self.runs_backwards else first - timedelta(1)]

    def _in_full(self, line: DatedLine, year: int | None, last: list[date]) -> WrittenDate | None:
        lacks_year = line.when and line.when.lacks_year
        if not (year and lacks_year and (found := date_at_start(line.words, year))):
            return line.when
        if last and (day := found[0].readings.get("")):
            direction = -1 if self.runs_backwards else 1
            onwards = (day - last[0]).days * direction
            turn = direction if onwards < -_TURN_DAYS else -direction if onwards > _TURN_BACK_DAYS else 0
            found = date_at_start(line.words, year + turn) or found
        return found[0]

    def _from_short(self, line: DatedLine, last: list[date], above: list[Heading]) -> WrittenDate | None:
        """The first day from the heading above that has these numbers, if that is soon."""
        short = short_form(line.words)
        assert short
        numbers = sorted(number_of(each) for each in short.groups() if each)
        is_under_month = not above or last != [*above[-1].when.readings.values()]
        for step in range(is_under_month, _NEAR_DAYS) if len(last) == 1 else ():
            day = last[0] + timedelta(-step if self.runs_backwards else step)
            if day.year in YEARS and numbers in ([day.day], sorted([day.day, day.month])):
                return WrittenDate(short[0], {"": day})
        return None

    def _is_heading(
        self,
        line: DatedLine,
        when: WrittenDate,
        last: list[date],
        following: list[date],
        above: list[Heading],
    ) -> bool:
        opens_the_diary = not (above or when.lacks_year or line.look > Look.RUNS_ON)
        if line.when and (line.look <= self.usual or opens_the_diary):
            return True
        is_set_off = line.follows_gap or not (self.is_spaced and above)
        is_full = bool(line.when and not line.when.lacks_year)
        if line.look == Look.MENTIONED:
            # A phrase that ends in a date, as in "London, 6 March 2024", has a line left before it.
            is_led = line.follows_gap and is_full and line.words.strip(" .,)") == when.written
            could_be = is_led or (is_full and self.usual == Look.RUNS_ON)
        elif line.look == Look.RUNS_ON:
            is_like_last = not (above and self.has_dates) or above[-1].line.look == Look.RUNS_ON
            could_be = is_full or is_like_last or (line.follows_gap and not above[-1].line.when)
        else:
            # Straight under other text, "7/10" is more likely a score.
            could_be = bool(line.when or line.follows_gap or not when.written[-1].isdigit())
        days = [*when.readings.values()]
        is_in_order = self._is_between(last, days, following) or (line.look <= Look.TITLED and days == last)
        is_near = bool(following) or line.follows_gap or _days_apart(days, last) <= _NEAR_DAYS
        return could_be and is_set_off and is_near and is_in_order

    def _is_between(self, last: list[date], days: list[date], following: list[date]) -> bool:
        earlier, later = (following, last) if self.runs_backwards else (last, following)
        return any(min(earlier, default=date.min) < day < max(later, default=date.max) for day in days)


def _days_apart(days: list[date], others: list[date]) -> int:
    return min((abs(day - other).days for day in days for other in others), default=0)
