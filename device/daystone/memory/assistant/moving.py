"""What a new time means for a reminder, whether it was spoken or typed. A repeat is never dropped."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from daystone.language.due import extent_of
from daystone.language.language import Language
from daystone.language.schedule import Schedule
from daystone.language.schedule_moves import at_new_hour, with_rings, without_rings
from daystone.memory.assistant.reminders import Reminder
from daystone.memory.assistant.typed_time import read_time

_WELL_BEFORE = timedelta(days=2)


@dataclass(frozen=True)
class Move:
    """An hour alone may mean either schedule. With neither, the words are no time that is still to come."""

    # With every ring moved.
    whole: Schedule | None = None
    # With only one ring moved, and where that now is.
    once: Schedule | None = None
    ring: datetime | None = None


def move_to(reminder: Reminder, words: str, language: Language, now: datetime) -> Move:
    zone, standing = now.tzinfo or UTC, reminder.as_it_stands(now)
    old = reminder.due or standing.after(now, zone) or standing.first(zone) or now
    wanted, extent = read_time(words, language, now, old), extent_of(words, language)
    if extent == "repeat" or not reminder.schedule.repeats:
        return Move(_if_to_come(wanted, now))
    whole = None if extent == "ring" else _if_to_come(_at_hour(standing, words, language, old), now)
    rings = list(wanted.rings_after(now, zone)) if wanted else []
    if not rings or (whole and extent == "every ring"):
        return Move(whole)
    # A ring that is due already is done with by any move, and the next one stays.
    once = with_rings(
        without_rings(standing, [old] if old.timestamp() > now.timestamp() else [], zone), rings, zone
    )
    # A schedule cannot name the second of the two times that the clock shows when it goes back.
    return Move(whole, once, rings[0]) if once.rings_at(rings[0], zone) else Move(whole)


def _at_hour(standing: Schedule, words: str, language: Language, old: datetime) -> Schedule | None:
    """The hour holds for the days to come even if it has gone today, so it is read from well before."""
    zone = old.tzinfo or UTC
    wanted = read_time(words, language, old - _WELL_BEFORE, old)
    new = wanted.first(zone) if wanted and not wanted.repeats else None
    return at_new_hour(standing, old, new, zone) if new else None


def _if_to_come(schedule: Schedule | None, now: datetime) -> Schedule | None:
    return schedule if schedule and schedule.after(now, now.tzinfo or UTC) else None
