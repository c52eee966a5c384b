"""A diary's reminders, to and from an iCalendar file."""

from dataclasses import dataclass
from datetime import UTC, datetime

from daystone.diary.imports.messages import BadRecord
from daystone.reminders.icalendar.format import Appointment, read_calendar, write_calendar
from daystone.reminders.store import LONGEST_REMINDER, Reminders


@dataclass(frozen=True)
class CalendarImport:
    added: int
    # Over, or there already.
    skipped: int
    refusals: list[BadRecord]


def import_reminders(
    reminders: Reminders, content: bytes, now: datetime, dry_run: bool = False
) -> CalendarImport:
    """All that can be read, or nothing if there is no room. A changed item replaces its reminder."""
    zone = now.tzinfo or UTC
    appointments, refusals = read_calendar(content, zone, now)
    coming = [it for it in appointments if it.schedule.after(now, zone)]
    fitting = [it for it in coming if len(it.text) <= LONGEST_REMINDER]
    if too_long := len(coming) - len(fitting):
        refusals.append(
            BadRecord(None, "items-too-long", {"count": too_long, "characters": LONGEST_REMINDER})
        )
    with reminders.transaction():
        new = [it for it in fitting if not reminders.holds(it.uid, it.text, it.schedule, now)]
        for each in new if not dry_run else ():
            reminders.put(each.uid, each.text, each.schedule, now)
        reminders.publish(now)
    return CalendarImport(len(new), len(appointments) - len(new) - too_long, refusals)


def export_reminders(reminders: Reminders, now: datetime) -> tuple[bytes, int]:
    """The open reminders, and how many they are."""
    appointments = [Appointment(it.id, it.in_full, it.as_it_stands(now)) for it in reminders.open(now)]
    return write_calendar(appointments, now.tzinfo or UTC, now), len(appointments)
