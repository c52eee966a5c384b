"""Reminders and standing facts, and calendars in and out."""

from pathlib import Path

import click

from daystone.app.session import Session
from daystone.base.errors import BadInputError
from daystone.cli import opening
from daystone.cli.output import show, warn
from daystone.exchange.staging import write_new
from daystone.reminders.read_back import describe

CALENDAR_SUFFIXES = (".ics", ".ical")


@click.command()
def reminders() -> None:
    """Show the open reminders, soonest first. `daystone talk` sets, moves and cancels them."""
    with opening.opened() as session:
        now, language = session.local_now(), session.device.language
        for it in session.diary.reminders.open(now):
            due = it.due or now
            repeats = describe(it.as_it_stands(now), language, now) if it.schedule.repeats else None
            record = {"text": it.in_full, "due": due.isoformat(), "id": it.id, "repeats": repeats}
            line = f"{due:%Y-%m-%d %H:%M}  {' '.join(it.in_full.split())}"
            show(record, f"{line}  ({repeats})" if repeats else line)


@click.command()
def facts() -> None:
    """Show what you have asked Daystone to remember, newest first."""
    with opening.opened() as session:
        for fact in session.diary.facts.current():
            show({"text": fact.text, "day": fact.day.isoformat()}, f"{fact.day}  {fact.text}")


def import_calendar(session: Session, path: Path, dry_run: bool) -> None:
    from daystone.reminders.icalendar.format import LARGEST_MEGABYTES
    from daystone.reminders.icalendar.transfer import import_reminders

    if not path.is_file():
        raise BadInputError(f"There is no file {path}.")
    with path.open("rb") as file:
        content = file.read(2 * LARGEST_MEGABYTES * 2**20)
    taken = import_reminders(session.diary.reminders, content, session.local_now(), dry_run)
    for refusal in taken.refusals:
        warn(refusal)
    show(
        {"added": taken.added, "skipped": taken.skipped + len(taken.refusals)},
        f"Reminders {'that would be ' * dry_run}added: {taken.added:,}. "
        f"Over, or there already: {taken.skipped:,}.",
    )


def export_calendar(path: Path) -> None:
    from daystone.reminders.icalendar.transfer import export_reminders

    with opening.opened() as session:
        content, count = export_reminders(session.diary.reminders, session.local_now())
    write_new(path, content)
    warn("The export is not encrypted.")
    record = {"path": str(path), "format": "icalendar", "reminders": count}
    show(record, f"Reminders written to {path}: {count:,}.")
