"""Putting things right: the trash, recent turns, and an entry's text and audience."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import TypeVar

import click

from daystone.base.errors import BadInputError
from daystone.cli import opening
from daystone.cli.output import show, show_entry
from daystone.diary.entry import AUDIENCES, Entry, Scope
from daystone.whole_diary import Diary

Item = TypeVar("Item")

_SHORTEST_ID = 4


@click.group()
def trash() -> None:
    """Delete entries, bring them back, or erase them for good."""


@trash.command("add")
@click.argument("entry_id", metavar="ID")
def add_to_trash(entry_id: str) -> None:
    """Move an entry to the trash."""
    with opening.opened() as session:
        entry = _entry(session.diary, entry_id)
        session.diary.scribe.trash(entry, session.clock.now())
    show({"trashed": entry.id}, "It is in the trash.")


@trash.command("list")
def list_trash() -> None:
    """Show what is in the trash."""
    with opening.opened() as session:
        for entry in session.diary.trash.contents():
            show_entry(entry)


@trash.command()
@click.argument("entry_id", metavar="ID")
def restore(entry_id: str) -> None:
    """Bring an entry back."""
    with opening.opened() as session:
        entry = one_by_id(entry_id, session.diary.trash.contents(), "daystone trash list")
        session.diary.scribe.restore(entry)
    show_entry(entry)


@trash.command()
@click.option("--yes", is_flag=True, help="Do not ask first.")
def empty(yes: bool) -> None:
    """Erase everything in the trash, with its recordings. This cannot be undone."""
    with opening.opened() as session:
        diary = session.diary
        count, leftovers = diary.trash.count(), len(diary.facts.former()) + len(diary.reminders.finished())
        if (count or leftovers) and not yes:
            held = f"Entries in the trash: {count}. Former facts and finished reminders: {leftovers}."
            if not opening.can_ask():
                raise BadInputError(f"{held} Nothing was erased. Add --yes to erase them for good.")
            click.confirm(f"{held} Erase them for good?", abort=True)
        erased = diary.scribe.empty_trash()
    show({"erased": erased}, f"Entries erased: {erased}.")


@click.group()
def turns() -> None:
    """What was said and not kept as an entry."""


@turns.command("list")
def list_turns() -> None:
    """Show recent questions and commands, and recordings in which nothing was heard."""
    with opening.opened() as session, session.editor.showing_turns() as shown:
        for turn in shown:
            said, time = turn.said, turn.said.moment.time
            record = {"id": said.id, "time": time.isoformat(), "intent": turn.intent, "text": said.text}
            show(record, f"{time:%Y-%m-%d %H:%M}  {said.id[:8]}  {turn.intent:9}{said.text}")


@turns.command()
@click.argument("turn_id", metavar="ID")
@click.argument("text", required=False)
def keep(turn_id: str, text: str | None) -> None:
    """Make an entry of a turn, with its recording. TEXT replaces what was heard."""
    with opening.opened() as session:
        recent = session.diary.turns.oldest_first()
        turn = one_by_id(turn_id, recent, "daystone turns list", attrgetter("said.id"))
        show_entry(session.editor.save_turn(turn, text))
        opening.index_new_entries(session, 1)


@click.command()
@click.argument("entry_id", metavar="ID")
@click.argument("audience", type=click.Choice(AUDIENCES))
def audience(entry_id: str, audience: str) -> None:
    """Set who an entry is for. A secret one is never spoken."""
    with opening.opened() as session:
        entry = _entry(session.diary, entry_id)
        session.editor.correct(entry, audience=audience)
    show({"id": entry.id, "audience": audience}, f"Its audience is now {audience}.")


@click.command()
@click.argument("entry_id", metavar="ID")
@click.argument("text")
def correct(entry_id: str, text: str) -> None:
    """Replace an entry's text. The recording stays, and no recogniser changes the text again."""
    with opening.opened() as session:
        entry = _entry(session.diary, entry_id)
        show_entry(session.editor.correct(entry, text=text))
        opening.index_new_entries(session, 1)


def _entry(diary: Diary, start: str) -> Entry:
    return one_by_id(start, diary.entries.by_start_of_id(start, Scope.on_screen()), "daystone list")


def one_by_id(
    start: str, items: Iterable[Item], listing: str, id_of: Callable[[Item], str] = attrgetter("id")
) -> Item:
    found = [item for item in items if id_of(item).startswith(start.lower())]
    if len(found) != 1 or len(start) < _SHORTEST_ID:
        fault = "Too little of the ID was given" if found else "Nothing has that ID"
        raise BadInputError(f"{fault}; see `{listing}`.")
    return found[0]
