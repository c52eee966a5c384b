"""Moving one ring of a repeating schedule, or all of them to another hour."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import takewhile

from msgspec import structs

from daystone.when.future.recurrence import Rule
from daystone.when.future.schedule import Schedule, instant_of

_LAST_SECOND = time(23, 59, 59)


def with_rings(schedule: Schedule, rings: Iterable[datetime], zone: tzinfo) -> Schedule:
    """The rings are aware."""
    walls = {_wall(schedule, ring, zone) for ring in rings}
    schedule = structs.replace(schedule, excluded=_in_order(set(schedule.excluded) - walls))
    new = {wall for wall in walls if not _holds(schedule, wall, zone)}
    return structs.replace(schedule, added=_in_order({*schedule.added, *new}))


def without_rings(schedule: Schedule, rings: Iterable[datetime], zone: tzinfo) -> Schedule:
    """The rings are aware."""
    walls = {wall for ring in rings for wall in _walls_of(schedule, ring, zone)}
    schedule = structs.replace(schedule, added=_in_order(set(schedule.added) - walls))
    regular = {wall for wall in walls if _holds(schedule, wall, zone)}
    return structs.replace(schedule, excluded=_in_order({*schedule.excluded, *regular}))


def at_new_hour(schedule: Schedule, old: datetime, new: datetime, zone: tzinfo) -> Schedule | None:
    """From the day of `old` on, every ring moves to the hour of `new`.

    None if it rings several times a day, or if midnight would carry a Friday's ring into Saturday.
    """
    since = datetime.combine(_wall(schedule, old, zone).date(), time())
    target = _wall(schedule, new, zone)
    later = target.date() - since.date()
    rule = Rule.parse(schedule.rule, schedule.home(zone)) if schedule.rule else None
    if not _can_take_hour(schedule, rule, since, later):
        return None

    def moved(walls: Iterable[datetime]) -> set[datetime]:
        return {datetime.combine(wall.date() + later, target.time()) for wall in walls if wall >= since}

    added = moved(set(schedule.added) - set(schedule.excluded))
    plain = structs.replace(schedule, added=(), excluded=())
    first = next(plain.wall_times(since, zone), None)
    if first is None or not plain.repeats:
        rings = sorted(moved(schedule.wall_times(since, zone)))
        return Schedule(rings[0], added=tuple(rings[1:]), zone=schedule.zone) if rings else None
    [start] = moved([first])
    written = str(_from_ring(rule, schedule.start, first, later)) if rule else None
    retimed = Schedule(start, written, schedule.lunar, zone=schedule.zone)
    return structs.replace(
        retimed,
        added=_in_order(wall for wall in added if not _holds(retimed, wall, zone)),
        excluded=_in_order(moved(schedule.excluded) - added),
    )


def _can_take_hour(schedule: Schedule, rule: Rule | None, since: datetime, later: timedelta) -> bool:
    if rule:
        is_daily = replace(rule, count=None, until=None) == Rule("DAILY", rule.interval)
        return not (rule.step_minutes or rule.hours[1:] or rule.minutes[1:]) and (is_daily or not later)
    listed = {schedule.start, *schedule.added} - set(schedule.excluded)
    days = [wall.date() for wall in listed if wall >= since]
    return not later and (bool(schedule.lunar) or len(days) == len(set(days)))


def _from_ring(rule: Rule, start: datetime, first: datetime, later: timedelta) -> Rule:
    """For a schedule that starts on the day of its ring `first`, at any hour, and ends when it did."""
    count, until = rule.count, rule.until
    if count:
        count -= sum(1 for _ in takewhile(first.__gt__, rule.rings(start, start)))
    if until and until.date() < date.max:
        last_day = until.date() - timedelta(until.time() < first.time())
        until = datetime.combine(last_day + later, _LAST_SECOND)
    # The 31st must not become the 28th by starting in February.
    days = rule if rule.filled(first) == rule.filled(start) else rule.filled(start)
    return replace(days, count=count, until=until, hours=(), minutes=())


def _walls_of(schedule: Schedule, ring: datetime, zone: tzinfo) -> Iterable[datetime]:
    """When the clocks go forward, all the times in the gap ring at its end."""
    home, instant = schedule.home(zone), ring.timestamp()
    just_before = datetime.fromtimestamp(instant - 1, home).replace(tzinfo=None, fold=0)
    walls = schedule.wall_times(just_before + timedelta(seconds=1), zone)
    return takewhile(lambda wall: instant_of(wall, home).timestamp() == instant, walls)


def _wall(schedule: Schedule, ring: datetime, zone: tzinfo) -> datetime:
    return ring.astimezone(schedule.home(zone)).replace(tzinfo=None, fold=0, microsecond=0)


def _holds(schedule: Schedule, wall: datetime, zone: tzinfo) -> bool:
    return next(schedule.wall_times(wall, zone), None) == wall


def _in_order(walls: Iterable[datetime]) -> tuple[datetime, ...]:
    return tuple(sorted(walls))
