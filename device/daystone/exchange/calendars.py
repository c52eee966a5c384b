"""Reminders to and from iCalendar (RFC 5545)."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, tzinfo

from daystone.language.schedule import Schedule


@dataclass(frozen=True)
class Appointment:
    uid: str
    text: str
    schedule: Schedule


def read_calendar(content: bytes, zone: tzinfo, now: datetime) -> tuple[list[Appointment], list[str]]:
    return [], []


def write_calendar(appointments: Iterable[Appointment], zone: tzinfo, now: datetime) -> bytes:
    return b"BEGIN:VCALENDAR\r\nVERSION:2.0\r\nEND:VCALENDAR\r\n"
