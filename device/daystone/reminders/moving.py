"""What a new time means for a reminder, whether it was spoken or typed. A repeat is never dropped."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from itertools import groupby, islice, takewhile

from daystone.base.days import Days
from daystone.reminders.spoken_times import extent_of
from daystone.reminders.store import Reminder
from daystone.reminders.typed_time import read_time
from daystone.text.language import Language, language_of, languages
from daystone.when.future.schedule import Schedule
from daystone.when.future.schedule_moves import at_new_hour, with_rings, without_rings

_WELL_BEFORE = timedelta(days=2)
# Each ring that is skipped or kept apart is listed in the schedule.
MOST_RINGS = 1_500


@dataclass(frozen=True)
class Move:
    """An hour alone may mean either schedule. With neither, the words are no time that is still to come."""

    # With every ring moved.
    whole: Schedule | None = None
    # With only one ring moved, and where that now is.
    once: Schedule | None = None
    ring: datetime | None = None


def move_to(reminder: Reminder, words: str, language: Language, now: datetime) -> Move:
    zone, current = now.tzinfo or UTC, reminder.as_it_stands(now)
    old = reminder.due or current.after(now, zone) or current.first(zone) or now
    wanted, extent = read_time(words, language, now, old), extent_of(words, language)
    if extent == "repeat" or not reminder.schedule.repeats:
        return Move(_if_to_come(wanted, now))
    whole = None if extent == "ring" else _if_to_come(_at_hour(current, words, language, old), now)
    rings = list(wanted.rings_after(now, zone)) if wanted else []
    if not rings or (whole and extent == "every ring"):
        return Move(whole)
    # A ring that is due already is done with by any move, and the next one stays.
    to_come = [old] if old.timestamp() > now.timestamp() else []
    once = with_rings(without_rings(current, to_come, zone), rings, zone)
    # A schedule cannot name the second of the two times that the clock shows when it goes back.
    return Move(whole, once, rings[0]) if once.rings_at(rings[0], zone) else Move(whole)


def rings_in(
    reminder: Reminder, periods: Iterable[Days], now: datetime, most: int = MOST_RINGS
) -> list[datetime]:
    """In order, with one that is due and untold. Of a long period, one more than `most`."""
    zone, current = now.tzinfo or UTC, reminder.as_it_stands(now)
    found = []
    for days in periods:
        if reminder.due and (reminder.due.date() in days or (reminder.due <= now and now.date() in days)):
            found.append(reminder.due)
        since = max(now, datetime.combine(days.first, time(), zone) - timedelta(seconds=1))
        for ring in islice(current.rings_after(since, zone), most + 1):
            if ring.date() > days.last:
                break
            found.append(ring)
    return sorted({ring.timestamp(): ring for ring in found}.values(), key=datetime.timestamp)


def whole_day_of(reminder: Reminder, now: datetime) -> Days:
    """The next day on which it rings, and none of whose rings has gone."""
    tonight = datetime.combine(now.date(), time.max, now.tzinfo or UTC)
    day = (reminder.as_it_stands(now).after(tonight, now.tzinfo or UTC) or reminder.due or now).date()
    return Days(day, day)


def distance_from(hour: str, ring: datetime) -> timedelta:
    """How far a ring is from what words such as "evening" or "9pm" mean on its day."""
    wanted = read_time(hour, language_of(hour, languages()["en"]), ring - _WELL_BEFORE, ring)
    meant = wanted.first(ring.tzinfo or UTC) if wanted else None
    return abs(meant - ring) if meant else timedelta()


def nearest_to(hour: str, rings: list[datetime]) -> list[datetime]:
    """Of each day's rings. All of them, if the words are no hour."""
    nearest = []
    for _, of_day in groupby(rings, datetime.date):
        distances = [(distance_from(hour, ring), ring) for ring in of_day]
        least = min(distances)[0]
        nearest += [ring for each, ring in distances if each == least]
    return nearest


def ending_before(reminder: Reminder, ring: datetime, now: datetime) -> Schedule | None:
    """With only its earlier rings. None if it has none, or too many to list."""
    zone, earlier = now.tzinfo or UTC, _rings_before(reminder, ring, now)
    if not earlier or len(earlier) > MOST_RINGS:
        return None
    current = reminder.as_it_stands(now)
    start = earlier[0].astimezone(current.home(zone)).replace(tzinfo=None)
    return with_rings(Schedule(start, zone=current.zone), earlier, zone)


def move_rings(
    reminder: Reminder, rings: list[datetime], words: str, language: Language, now: datetime
) -> tuple[Schedule, dict[datetime, datetime]]:
    """One of these rings on each of their days moves. With where each that moved now is."""
    zone, moves = now.tzinfo or UTC, dict[datetime, datetime]()
    for _, of_day in groupby(rings, datetime.date):
        wanted = {old: read_time(words, language, now, old) for old in of_day}
        ways = [(old, new) for old, it in wanted.items() if it and (new := it.after(now, zone))]
        if ways and (way := min(ways, key=lambda it: abs(it[1] - it[0])))[1] not in moves.values():
            moves[way[0]] = way[1]
    return with_rings(without_rings(reminder.as_it_stands(now), moves, zone), moves.values(), zone), moves


def move_onwards(
    reminder: Reminder, ring: datetime, words: str, language: Language, now: datetime
) -> Schedule | None:
    """To a new hour from this ring on. The earlier ones stay."""
    moved = _if_to_come(_at_hour(reminder.as_it_stands(now), words, language, ring), now)
    earlier = [it for it in _rings_before(reminder, ring, now) if it.date() < ring.date()]
    return with_rings(moved, earlier, now.tzinfo or UTC) if moved and len(earlier) <= MOST_RINGS else None


def _rings_before(reminder: Reminder, ring: datetime, now: datetime) -> list[datetime]:
    return list(takewhile(ring.__gt__, rings_in(reminder, [Days(now.date(), ring.date())], now)))


def _at_hour(current: Schedule, words: str, language: Language, old: datetime) -> Schedule | None:
    """The hour holds for the days to come even if it has gone today, so it is read from well before."""
    zone = old.tzinfo or UTC
    wanted = read_time(words, language, old - _WELL_BEFORE, old)
    new = wanted.first(zone) if wanted and not wanted.repeats else None
    return at_new_hour(current, old, new, zone) if new else None


def _if_to_come(schedule: Schedule | None, now: datetime) -> Schedule | None:
    return schedule if schedule and schedule.after(now, now.tzinfo or UTC) else None
