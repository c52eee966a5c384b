"""The owner's word list."""

import click

from daystone.cli import opening
from daystone.cli.output import show


@click.group()
def words() -> None:
    """Names and terms for the recogniser to expect, and for search to keep whole."""


@words.command("add")
@click.argument("new", metavar="WORD...", nargs=-1, required=True)
def add_words(new: tuple[str, ...]) -> None:
    """Add words. Put a name of several words in quotes."""
    with opening.opened() as session, session.diary.transaction():
        for word in new:
            session.diary.insight.vocabulary.add(word)
    show({"added": len(new)}, f"Words added: {len(new)}.")


@words.command()
@click.argument("word")
def remove(word: str) -> None:
    """Take a word off the list."""
    with opening.opened() as session:
        session.diary.insight.vocabulary.remove(word)
    show({"removed": 1}, "It is off the list.")


@words.command("list")
def list_words() -> None:
    """Show the words, newest first."""
    with opening.opened() as session:
        for word in session.diary.insight.vocabulary.words():
            show({"word": word}, word)
        for word in session.diary.insight.vocabulary.learnt():
            show({"word": word, "learnt": True}, f"{word} (learnt)")
