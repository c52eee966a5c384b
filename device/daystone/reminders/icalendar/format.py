"""Reminders to and from iCalendar (RFC 5545)."""

import hashlib
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import islice
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from icalendar import Alarm, Calendar, Component, Event, Timezone, vRecur
from msgspec import structs

from daystone.base.moment import YEARS
from daystone.diary.imports.messages import BadRecord, RefusedError
from daystone.reminders.icalendar.zones import known_zones, zone_like, zone_named
from daystone.when.future.once import USUAL_HOUR
from daystone.when.future.recurrence import MOST_COUNTED, Rule, RuleError
from daystone.when.future.schedule import Schedule, instant_of

LARGEST_MEGABYTES = 20
MOST_ITEMS = 50_000

# The schedule as Daystone stores it, wherever the standard properties only come close.
_EXACT = "X-DAYSTONE-SCHEDULE"
# How many lunar dates other programs are given: ten years of a monthly one.
_LUNAR_DATES = 124
_FOLD = re.compile(rb"\r?\n[ \t]")
_OPENING = re.compile(r"^BEGIN:(VEVENT|VTODO|VTIMEZONE)$", re.M | re.I)


@dataclass(frozen=True)
class Appointment:
    uid: str
    text: str
    schedule: Schedule


def read_calendar(content: bytes, zone: tzinfo, now: datetime) -> tuple[list[Appointment], list[BadRecord]]:
    """The events and tasks, gone or to come, and a message for each that cannot be taken.

    Cancelled and completed ones are left out. A changed occurrence of a series stands on its own.
    """
    blocks = list(_blocks(_text(content)))
    items = [(kind, block) for kind, block in blocks if kind != "VTIMEZONE"]
    if len(items) > MOST_ITEMS:
        raise RefusedError(None, "calendar-too-many", items=MOST_ITEMS)
    # The library warns of its guesses about zones, which are not used here.
    with warnings.catch_warnings(action="ignore"):
        reader = _Reader([block for kind, block in blocks if kind == "VTIMEZONE"], zone, now)
        refusals = []
        for position, (kind, block) in enumerate(items, 1):
            try:
                reader.take(kind, block)
                continue
            except RefusedError as error:
                cause = error.message
            except RuleError:
                cause = BadRecord(None, "item-odd-rule", {"most": MOST_COUNTED})
            except (ValueError, TypeError, AttributeError, LookupError, OverflowError):
                cause = BadRecord(None, "item-malformed")
            refusals.append(BadRecord(None, "item-left-out", {"number": position, "cause": cause}))
    return reader.appointments(), refusals


def write_calendar(appointments: Iterable[Appointment], zone: tzinfo, now: datetime) -> bytes:
    """Each as an event with an alarm at its start."""
    calendar = Calendar()
    calendar.add("VERSION", "2.0")
    calendar.add("PRODID", "-//Daystone//Reminders//EN")
    events = [_event(appointment, zone, now) for appointment in appointments]
    for name in sorted({event["DTSTART"].params.get("TZID") for event in events} - {None}):
        years = {"first_date": date(now.year - 1, 1, 1), "last_date": date(now.year + 20, 1, 1)}
        calendar.add_component(Timezone.from_tzinfo(ZoneInfo(name), name, **years))
    for event in events:
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _text(content: bytes) -> str:
    if len(content) > LARGEST_MEGABYTES * 2**20:
        raise RefusedError(None, "calendar-too-large", megabytes=LARGEST_MEGABYTES)
    try:
        # Some programs fold a line in the middle of a character.
        lines = _FOLD.sub(b"", content).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise RefusedError(None, "calendar-not-text") from None
    text = "\n".join(filter(None, (line.rstrip(" \t") for line in re.split("[\r\n]", lines))))
    if not re.search("^BEGIN:VCALENDAR$", text, re.M | re.I):
        raise RefusedError(None, "not-a-calendar")
    return text


def _blocks(text: str) -> Iterator[tuple[str, str]]:
    """Cut apart before they are parsed, so that one broken item does not take the others with it."""
    _, *pieces = _OPENING.split(text)
    for kind, body in zip(map(str.upper, pieces[::2]), pieces[1::2], strict=True):
        end = re.search(f"^END:{kind}$", body, re.M | re.I)
        yield kind, f"BEGIN:{kind}{body[: end.end()]}\n" if end else ""


class _Reader:
    def __init__(self, definitions: list[str], zone: tzinfo, now: datetime) -> None:
        self._zone, self._now = zone, now
        self._definitions: dict[str, Timezone] = {}
        self._zones: dict[str, str | None] = {}
        # By uid: the latest revision, which is None if it was cancelled.
        self._taken: dict[str, tuple[int, Appointment | None]] = {}
        # By the uid of a series: the occurrences that other items stand in for.
        self._replaced: dict[str, list[date]] = {}
        for block in definitions:
            with suppress(ValueError, TypeError, LookupError):
                if isinstance(definition := Component.from_ical(block), Timezone):
                    self._definitions[str(definition["TZID"])] = definition

    def appointments(self) -> list[Appointment]:
        found = []
        for _, appointment in self._taken.values():
            if appointment and (replaced := self._replaced.get(appointment.uid)):
                appointment = replace(appointment, schedule=self._without(appointment.schedule, replaced))
            found += [appointment] if appointment else []
        return found

    def take(self, kind: str, block: str) -> None:
        if not block:
            raise RefusedError(None, "item-cut-short")
        item = Component.from_ical(block)
        text = str(_one(item, "SUMMARY") or _one(item, "DESCRIPTION") or "").strip()
        status = str(item.get("STATUS", "")).strip().upper()
        is_off = status in ("CANCELLED", "COMPLETED") or "COMPLETED" in item
        schedule = None if is_off else self._schedule(item)
        identity = msgspec.json.encode([kind, text, schedule])
        uid = str(_one(item, "UID") or "").strip() or f"{hashlib.sha256(identity).hexdigest()[:32]}@daystone"
        for original in self._times(item, "RECURRENCE-ID")[:1]:
            if "RANGE" in _one(item, "RECURRENCE-ID").params:
                raise RefusedError(None, "item-changes-later-repeats")
            self._replaced.setdefault(uid, []).append(original)
            uid = f"{uid}/{original:%Y%m%dT%H%M%S}"
        revision = int(_one(item, "SEQUENCE") or 0)
        if revision >= self._taken.get(uid, (revision, None))[0]:
            self._taken[uid] = revision, Appointment(uid, text, schedule) if schedule else None

    def _schedule(self, item: Component) -> Schedule:
        if not (starts := self._times(item, "DTSTART") or self._times(item, "DUE")):
            raise RefusedError(None, "item-undated")
        first = starts[0]
        start = first if isinstance(first, datetime) else datetime.combine(first, time(USUAL_HOUR))
        if start.year not in YEARS:
            raise RefusedError(None, "item-odd-year")
        if "EXRULE" in item or len(_all(item, "RRULE")) > 1:
            raise RefusedError(None, "item-two-rules")
        schedule = Schedule(start.replace(tzinfo=None), zone=str(start.tzinfo) if start.tzinfo else None)
        if "RRULE" in item:
            rule = Rule.parse(_one(item, "RRULE").to_ical().decode(), schedule.home(self._zone))
            schedule = structs.replace(schedule, rule=str(rule))
        added = {self._wall(schedule, at) for at in self._times(item, "RDATE")} - {schedule.start}
        schedule = structs.replace(schedule, added=tuple(sorted(added)))
        schedule = self._without(schedule, self._times(item, "EXDATE"))
        return self._exact(item, schedule) or schedule

    def _exact(self, item: Component, standard: Schedule) -> Schedule | None:
        """Unless another program has changed the event since Daystone wrote it."""
        try:
            exact = msgspec.json.decode(bytes.fromhex(str(item.get(_EXACT, ""))), type=Schedule)
            if exact.zone not in (None, *known_zones()):
                return None
            return exact if _portable(exact, self._zone, standard.start) == standard else None
        except (ValueError, TypeError, OverflowError, msgspec.DecodeError):
            return None

    def _without(self, schedule: Schedule, times: list[date]) -> Schedule:
        excluded = {*schedule.excluded, *(self._wall(schedule, at) for at in times)}
        return structs.replace(schedule, excluded=tuple(sorted(excluded)))

    def _wall(self, schedule: Schedule, at: date) -> datetime:
        if not isinstance(at, datetime):
            return datetime.combine(at, schedule.start.time())
        return (at.astimezone(schedule.home(self._zone)) if at.tzinfo else at).replace(tzinfo=None)

    def _times(self, item: Component, name: str) -> list[date]:
        """Dates, floating times, and times in IANA zones."""
        if any(broken == name for broken, _ in item.errors):
            raise RefusedError(None, "item-not-a-date", field=name)
        times = []
        for line in _all(item, name):
            for value in getattr(line, "dts", [line]):
                at = value.dt[0] if isinstance(value.dt, tuple) else value.dt
                if not isinstance(at, date):
                    raise RefusedError(None, "item-not-a-date", field=name)
                if isinstance(at, datetime) and line.params.get("VALUE") == "DATE":
                    at = at.date()
                elif isinstance(at, datetime) and "TZID" in line.params:
                    at = at.replace(tzinfo=self._named(str(line.params["TZID"])))
                elif isinstance(at, datetime) and at.tzinfo:
                    at = at.astimezone(UTC)
                times.append(at)
        return times

    def _named(self, name: str) -> tzinfo:
        # Not the library's reading: it remembers one file's definitions when it reads the next.
        if name not in self._zones:
            self._zones[name] = zone_named(name)
            if not self._zones[name] and name in self._definitions:
                self._zones[name] = zone_like(self._definitions[name], self._zone, self._now)
        if (known := self._zones[name]) is None:
            raise RefusedError(None, "item-unknown-zone")
        return ZoneInfo(known)


def _all(item: Component, name: str) -> list[Any]:
    value = item.get(name, [])
    return value if isinstance(value, list) else [value]


def _one(item: Component, name: str) -> Any:
    return next(iter(_all(item, name)), None)


def _portable(schedule: Schedule, zone: tzinfo, since: datetime) -> Schedule:
    """The same rings, by RFC 5545 alone. Lunar ones are listed from `since`."""
    start = schedule.start
    if schedule.lunar:
        start, *added = list(islice(schedule.wall_times(since, zone), _LUNAR_DATES)) or [start]
        return Schedule(start.replace(microsecond=0), added=tuple(added), zone=schedule.zone)
    rule = schedule.rule and Rule.parse(schedule.rule, schedule.home(zone))
    if rule:
        # Other programs take the start for a ring even when the rule does not give it.
        start, rule = next(rule.rings(start, start), start), rule.sparing_short_months(start)
    added = sorted(set(schedule.added) - {start})
    excluded = tuple(sorted(set(schedule.excluded)))
    return Schedule(
        start.replace(microsecond=0), str(rule) if rule else None, None, tuple(added), excluded, schedule.zone
    )


def _event(appointment: Appointment, zone: tzinfo, now: datetime) -> Event:
    exact = appointment.schedule
    schedule = _portable(exact, zone, now.astimezone(exact.home(zone)).replace(tzinfo=None))
    home = ZoneInfo(schedule.zone) if schedule.zone else None
    event, alarm = Event(), Alarm()
    event.add("UID", appointment.uid)
    event.add("DTSTAMP", now.astimezone(UTC))
    event.add("SUMMARY", appointment.text)
    event.add("DTSTART", schedule.start.replace(tzinfo=home))
    event.add("TRANSP", "TRANSPARENT")
    if schedule.rule:
        rule = Rule.parse(schedule.rule, UTC)
        written = vRecur.from_ical(schedule.rule)
        # The end must be in UTC unless the start floats.
        if rule.until and home and rule.until.year in YEARS:
            written["UNTIL"] = [instant_of(rule.until, home)]
        event.add("RRULE", written)
    for name, walls in (("RDATE", schedule.added), ("EXDATE", schedule.excluded)):
        if walls:
            event.add(name, [wall.replace(tzinfo=home) for wall in walls])
    if schedule != exact:
        # In hexadecimal, because programs disagree on how to escape the commas of JSON.
        event.add(_EXACT, msgspec.json.encode(exact).hex())
    alarm.add("ACTION", "DISPLAY")
    alarm.add("DESCRIPTION", appointment.text)
    alarm.add("TRIGGER", timedelta())
    event.add_component(alarm)
    return event
