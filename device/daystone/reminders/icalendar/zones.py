"""The IANA zone that a calendar file means by a name. Only such a name can be stored with a reminder."""

from datetime import datetime, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from icalendar import Timezone
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON


@cache
def known_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def zone_named(name: str) -> str | None:
    """An IANA name, a Windows one, or an IANA one behind a maker's prefix."""
    parts = name.strip().split("/")
    names = [WINDOWS_TO_OLSON.get(name, ""), *("/".join(parts[index:]) for index in range(len(parts)))]
    return next((name for name in names if name in known_zones()), None)


def zone_like(definition: Timezone, box: tzinfo, now: datetime) -> str | None:
    """One whose clocks agree with the definition every day for two years: the box's own, if that does."""
    defined = definition.to_tz(lookup_tzid=False)
    days = [datetime(now.year, 1, 1, 12) + timedelta(day) for day in range(730)]
    offsets = [day.replace(tzinfo=defined).utcoffset() for day in days]
    for name in (str(box), *sorted(WINDOWS_TO_OLSON.values()), *sorted(known_zones())):
        if name in known_zones():
            zone = ZoneInfo(name)
            if all(zone.utcoffset(day) == offset for day, offset in zip(days, offsets, strict=True)):
                return name
    return None
