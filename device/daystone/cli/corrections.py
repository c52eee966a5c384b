"""Putting things right: the trash, recent turns, and an entry's text and audience."""

from collections.abc import Iterable
from typing import TypeVar

import click

from daystone.base.errors import BadInputError
from daystone.cli import opening
from daystone.cli.output import json_option, show, show_entry
from daystone.diary.entry import AUDIENCES, Entry, Scope
from daystone.whole_diary import Diary

Item = TypeVar("Item")

_SHORTEST_ID = 4


@click.group()
def trash() -> None:
    """Delete entries, bring them back, or erase them for good."""


@trash.command("add")
@click.argument("entry_id", metavar="ID")
@json_option
def add_to_trash(entry_id: str) -> None:
    """Move an entry to the trash."""
    with opening.opened() as session:
        entry = _entry(session.diary, entry_id)
        session.diary.scribe.trash(entry, session.clock.now())
    show({"trashed": entry.id}, "It is in the trash.")


@trash.command("list")
@json_option
def list_trash() -> None:
    """Show what is in the trash."""
    with opening.opened() as session:
        for entry in session.diary.trash.contents():
            show_entry(entry)


@trash.command()
@click.argument("entry_id", metavar="ID")
@json_option
def restore(entry_id: str) -> None:
    """Bring an entry back."""
    with opening.opened() as session:
        entry = one_by_id(
            entry_id, ((it.id, it) for it in session.diary.trash.contents()), "daystone trash list"
        )
        session.diary.scribe.restore(entry)
    show_entry(entry)


@trash.command()
@click.option("--yes", is_flag=True, help="Do not ask first.")
@json_option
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
@json_option
def list_turns() -> None:
    """Show recent questions and commands, and recordings in which nothing was heard."""
    with opening.opened() as session, session.editor.showing_turns() as shown:
        for turn in shown:
            said = turn.said
            record = {
                "id": said.id,
                "time": said.moment.time.isoformat(),
                "intent": turn.intent,
                "text": said.text,
            }
            show(record, f"{said.moment.time:%Y-%m-%d %H:%M}  {said.id[:8]}  {turn.intent:9}{said.text}")


@turns.command()
@click.argument("turn_id", metavar="ID")
@click.argument("text", required=False)
@json_option
def keep(turn_id: str, text: str | None) -> None:
    """Make an entry of a turn, with its recording. TEXT replaces what was heard."""
    with opening.opened() as session:
        turn = one_by_id(
            turn_id,
            ((turn.said.id, turn) for turn in session.diary.turns.oldest_first()),
            "daystone turns list",
        )
        show_entry(session.editor.save_turn(turn, text))
        opening.index_new_entries(session, 1)


@click.command()
@click.argument("entry_id", metavar="ID")
@click.argument("audience", type=click.Choice(AUDIENCES))
@json_option
def audience(entry_id: str, audience: str) -> None:
    """Set who an entry is for. A secret one is never spoken."""
    with opening.opened() as session:
        entry = _entry(session.diary, entry_id)
        session.editor.correct(entry, audience=audience)
    show({"id": entry.id, "audience": audience}, f"Its audience is now {audience}.")


@click.command()
@click.argument("entry_id", metavar="ID")
@click.argument("text")
@json_option
def correct(entry_id: str, text: str) -> None:
    """Replace an entry's text. The recording stays, and no recogniser changes the text again."""
    with opening.opened() as session:
        entry = _entry(session.diary, entry_id)
        show_entry(session.editor.correct(entry, text=text))
        opening.index_new_entries(session, 1)


def _entry(diary: Diary, start: str) -> Entry:
    entries = diary.entries.by_start_of_id(start, Scope.on_screen())
    return one_by_id(start, ((entry.id, entry) for entry in entries), "daystone list")


def one_by_id(start: str, items: Iterable[tuple[str, Item]], listing: str) -> Item:
    found = [item for item_id, item in items if item_id.startswith(start.lower())]
    if len(found) != 1 or len(start) < _SHORTEST_ID:
        raise BadInputError(
            f"{'Too little of the ID was given' if found else 'Nothing has that ID'}; see `{listing}`."
        )
    return found[0]
