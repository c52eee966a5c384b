"""Tables of requests. Each row is: what is said | the thing | its first rings, "ask" or "gone"."""

from datetime import datetime
from zoneinfo import ZoneInfo

from daystone.reminders.spoken_times import requested_reminder

ZONE = ZoneInfo("Europe/London")
# A Wednesday. The clocks go back on the 26th.
NOW = datetime(2025, 10, 15, 14, 20, tzinfo=ZONE)


def rows(table):
    return [tuple(cell.strip() for cell in line.split("|")) for line in table.strip().splitlines()]


def rings(schedule, count, now=NOW):
    """Such as "10-16 09:00, 2026-01-01 09:00", with "end" if there are fewer."""
    said, ring = [], now
    while schedule and len(said) < count and ring:
        ring = schedule.after(ring, ZONE)
        said.append(f"{ring:%Y-%m-%d %H:%M}".removeprefix("2025-") if ring else "end")
    return ", ".join(said) or "ask"


def check(language, text, what, expected, now=NOW):
    found = requested_reminder(text, language, now)
    count = expected.count(",") + 1
    read = found.what, "gone" if found.is_past else rings(found.schedule, count, now)
    assert read == (what, expected), read
    assert not found.schedule or found.schedule.repeats == (count > 1)
