"""Reminders. One stays due until the owner has heard it, however late that is."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from itertools import islice, takewhile
from typing import Any

import msgspec

from daystone.base.errors import BadInputError
from daystone.diary.entry import Quote, Scope, new_id
from daystone.reminders.alarm_times import Alarms
from daystone.vault.database import Database, Parameters
from daystone.when.future.schedule import Schedule
from daystone.when.future.schedule_moves import with_rings, without_rings

LONGEST_REMINDER, MOST_REMINDERS = 2_000, 5_000
SNOOZE = timedelta(minutes=10)
# How far a locked box knows ahead, and how many rings of any one reminder.
_PUBLISHED_FOR, _RINGS_PUBLISHED = timedelta(days=400), 100
_CLOCK_SLACK = timedelta(hours=1)
_TIMES = "schedule, done_until, snoozed_until, cancelled"
# A quote is told only while its entry may be spoken.
_QUOTE = f"(SELECT quote FROM entries WHERE seq = entry AND {Scope.without_secrets().sql})"


@dataclass(frozen=True)
class Reminder:
    id: str
    text: str
    schedule: Schedule
    # The next ring, or the first that has not been told. None when it is over.
    due: datetime | None
    # No ring of its schedule up to this second is still to come.
    done_until: int
    snoozed_until: datetime | None
    # From the entry that it is about.
    quote: str | None = None

    @property
    def in_full(self) -> str:
        return f"{self.text}: {self.quote}" if self.quote else self.text

    def as_it_stands(self, now: datetime) -> Schedule:
        """The schedule that gives every ring to come: with a snooze in it, and without those done early."""
        zone, snoozed = _zone(now), [self.snoozed_until] if self.snoozed_until else []
        if not (self.schedule.repeats or (snoozed and self.schedule.after(now, zone))):
            return Schedule.once(self.due) if snoozed and self.due else self.schedule
        coming = islice(self.schedule.rings_after(now, zone), _RINGS_PUBLISHED)
        done = takewhile(lambda ring: ring.timestamp() <= self.done_until, coming)
        return with_rings(without_rings(self.schedule, done, zone), snoozed, zone)


class Reminders:
    """Times are aware, and in the box's zone. In the table they are seconds since 1970."""

    def __init__(self, database: Database, alarms: Alarms) -> None:
        self._database = database
        self._alarms = alarms
        self.transaction = database.transaction
        self._published: object = None

    def add(self, text: str, schedule: Schedule, now: datetime, about: Quote | None = None) -> Reminder:
        with self._database.transaction():
            self.put(reminder_id := new_id(), text, schedule, now)
            if about:
                # The entry may have been corrected or erased since it was quoted.
                sql = (
                    "UPDATE reminders SET entry = ?1, quote = ?2 WHERE id = ?3"
                    " AND (SELECT instr(text, ?2) FROM entries WHERE seq = ?1)"
                )
                self._database.rows(sql, (about.entry.seq, about.text, reminder_id))
            self.publish(now)
        return self._select(now, "id = ?", (reminder_id,))[0]

    def put(self, reminder_id: str, text: str, schedule: Schedule, now: datetime) -> None:
        """Add or replace one, without publishing."""
        if len(text) > LONGEST_REMINDER:
            raise BadInputError(
                f"A reminder may have up to {LONGEST_REMINDER:,} characters.", trouble="too-long"
            )
        values = (reminder_id, text, msgspec.json.encode(schedule).decode())
        if self._database.value("SELECT count(*) FROM reminders WHERE due IS NOT NULL") >= MOST_REMINDERS:
            raise BadInputError(f"There is room for {MOST_REMINDERS:,} open reminders.", trouble="too-many")
        self._database.rows(
            "INSERT OR REPLACE INTO reminders (id, text, schedule, first_schedule, due_in_zone, done_until)"
            " VALUES (?1, ?2, ?3, ?3, '', ?4)",
            (*values, int(now.timestamp())),
        )
        self._work_out_due(reminder_id, _zone(now))

    def holds(self, reminder_id: str, text: str, schedule: Schedule, now: datetime) -> bool:
        """As it stands, or as it came; even if it has since been moved or cancelled here."""
        if (it := self.by_id(reminder_id, now)) is None or text != it.in_full:
            return False
        first = self._database.value("SELECT first_schedule FROM reminders WHERE id = ?", (reminder_id,))
        return schedule in (it.schedule, it.as_it_stands(now), _schedule(first))

    def open(self, now: datetime) -> list[Reminder]:
        """The soonest first."""
        self._follow_zone(now)
        return self._select(now, "due IS NOT NULL ORDER BY due, rowid")

    def due(self, now: datetime) -> list[Reminder]:
        return self._select(now, "due <= ? ORDER BY due, rowid", (now.timestamp(),))

    def by_id(self, reminder_id: str, now: datetime) -> Reminder | None:
        return next(iter(self._select(now, "id = ?", (reminder_id,))), None)

    def told_since(self, since: datetime) -> list[Reminder]:
        """Those that were told last, in one turn, if that was no earlier."""
        latest = "told >= ? AND told = (SELECT max(told) FROM reminders) AND cancelled IS NULL"
        return self._select(since, latest, (since.timestamp(),))

    def mark_told(self, reminder: Reminder, now: datetime) -> None:
        """However many of its rings were missed, it is told once. One moved since it was read stays."""
        change = (
            "told = ?1, done_until = max(done_until, ?1),"
            " snoozed_until = iif(snoozed_until > ?1, snoozed_until, NULL)"
        )
        if self.by_id(reminder.id, now) == reminder:
            self._change(reminder, now, change, int(now.timestamp()))

    def snooze(self, reminder: Reminder, until: datetime, now: datetime) -> None:
        """The ring that is due, or was just told, comes again then. A repeating one keeps its times."""
        change = "snoozed_until = ?, done_until = max(done_until, ?), cancelled = NULL"
        self._change(reminder, now, change, int(until.timestamp()), int(now.timestamp()))

    def move(self, reminder: Reminder, schedule: Schedule, now: datetime, stays_due: bool = False) -> None:
        """A ring that is due and untold is done with, unless it `stays_due` as others were meant."""
        change = "schedule = ?, done_until = ?, snoozed_until = NULL, cancelled = NULL"
        done_until = now.timestamp()
        if stays_due and reminder.due:
            done_until = min(done_until, reminder.due.timestamp() - 1)
        self._change(reminder, now, change, msgspec.json.encode(schedule).decode(), int(done_until))

    def undoing(self, reminders: list[Reminder], now: datetime) -> Callable[[], None]:
        """Gives what puts their times back as they stand."""
        sql = f"SELECT {_TIMES} FROM reminders WHERE id = ?"
        saved = [(it, times) for it in reminders for times in self._database.rows(sql, (it.id,))]

        def put_back() -> None:
            for reminder, times in saved:
                self._change(reminder, now, f"({_TIMES}) = (?, ?, ?, ?)", *times)

        return put_back

    def untell_the_future(self, now: datetime) -> None:
        """What was told while the clock was far ahead has not really rung yet. `now` must be trusted."""
        for reminder in self._select(now, "told > ?", ((now + _CLOCK_SLACK).timestamp(),)):
            self._change(reminder, now, "told = NULL, done_until = ?", int(now.timestamp()))

    def cancel(self, reminder: Reminder, now: datetime) -> None:
        self._change(reminder, now, "cancelled = ?", int(now.timestamp()))

    def bring_back(self, reminder: Reminder, now: datetime) -> None:
        self._change(reminder, now, "cancelled = NULL")

    def ids(self) -> list[str]:
        return self._database.column("SELECT id FROM reminders")

    def finished(self) -> list[str]:
        return self._database.column("SELECT id FROM reminders WHERE due IS NULL")

    def erase_finished(self) -> None:
        self._database.rows("DELETE FROM reminders WHERE due IS NULL")

    def texts_of(self, reminder_ids: Iterable[str]) -> list[tuple[str, str]]:
        sql = "SELECT id, text FROM reminders WHERE id = ?"
        return [row for reminder_id in reminder_ids for row in self._database.rows(sql, (reminder_id,))]

    def reword(self, reminder_ids: Iterable[str], text: str) -> None:
        sql = "UPDATE reminders SET text = ? WHERE id = ?"
        self._database.run_many(sql, [(text, reminder_id) for reminder_id in reminder_ids])

    def ring_after(self, reminder: Reminder, since: datetime) -> datetime | None:
        if reminder.due is None or reminder.due.timestamp() > since.timestamp():
            return reminder.due
        done_until = datetime.fromtimestamp(reminder.done_until, _zone(since))
        regular = reminder.schedule.after(max(since, done_until, key=datetime.timestamp), _zone(since))
        rings = (it for it in (regular, reminder.snoozed_until) if it and it.timestamp() > since.timestamp())
        return min(rings, key=datetime.timestamp, default=None)

    def publish(self, now: datetime) -> None:
        """Tell the locked box when to chime. It does nothing until the day or a reminder has changed."""
        self._follow_zone(now)
        revision = self._database.value("SELECT revision FROM changes WHERE part = 'reminders'")
        if (state := (now.date(), revision, self._alarms.times())) == self._published:
            return
        self._alarms.put(ring.timestamp() for it in self.open(now) for ring in self._to_publish(it, now))
        self._published = (*state[:2], self._alarms.times())

    def _to_publish(self, reminder: Reminder, now: datetime) -> Iterator[datetime]:
        ring = reminder.due
        for _ in range(_RINGS_PUBLISHED):
            if ring is None or ring > now + _PUBLISHED_FOR:
                return
            yield ring
            ring = self.ring_after(reminder, max(ring, now, key=datetime.timestamp))

    def _change(self, reminder: Reminder, now: datetime, change: str, *values: object) -> None:
        with self._database.transaction():
            sql = f"UPDATE reminders SET {change} WHERE id = ?{len(values) + 1}"
            self._database.rows(sql, (*values, reminder.id))
            self._work_out_due(reminder.id, _zone(now))
            self.publish(now)

    def _follow_zone(self, now: datetime) -> None:
        """Nine in the morning is nine wherever the box has been moved to."""
        moved = "SELECT id FROM reminders WHERE due IS NOT NULL AND due_in_zone != ?"
        for (reminder_id,) in self._database.rows(moved, (str(_zone(now)),)):
            self._work_out_due(reminder_id, _zone(now))

    def _work_out_due(self, reminder_id: str, zone: tzinfo) -> None:
        sql = "SELECT schedule, done_until, snoozed_until, cancelled FROM reminders WHERE id = ?"
        for schedule, done_until, snoozed_until, cancelled in self._database.rows(sql, (reminder_id,)):
            ring = _schedule(schedule).after(datetime.fromtimestamp(done_until, zone), zone)
            due = min(filter(None, (ring and int(ring.timestamp()), snoozed_until)), default=None)
            self._database.rows(
                "UPDATE reminders SET due = ?, due_in_zone = ? WHERE id = ?",
                (None if cancelled else due, str(zone), reminder_id),
            )

    def _select(self, now: datetime, condition: str, parameters: Parameters = ()) -> list[Reminder]:
        columns = f"id, text, schedule, due, done_until, snoozed_until, {_QUOTE}"
        sql = f"SELECT {columns} FROM reminders WHERE {condition}"
        return [_reminder(row, _zone(now)) for row in self._database.rows(sql, parameters)]


def later_by(now: datetime, span: timedelta) -> datetime:
    """By the time that passes, which in the night when the clocks change is not what they show."""
    return (now.astimezone(UTC) + span).astimezone(_zone(now))


def _reminder(row: Any, zone: tzinfo) -> Reminder:
    reminder_id, text, schedule, due, done_until, snoozed_until, quote = row
    due, snoozed_until = (it and datetime.fromtimestamp(it, zone) for it in (due, snoozed_until))
    return Reminder(reminder_id, text, _schedule(schedule), due, done_until, snoozed_until, quote)


def _schedule(stored: str) -> Schedule:
    return msgspec.json.decode(stored, type=Schedule)


def _zone(now: datetime) -> tzinfo:
    return now.tzinfo or UTC
