"""Adding, listing and searching entries."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

import click

from daystone.app.session import Session
from daystone.audio.decoding import read_sound_file
from daystone.audio.opus import RECORDING_RATE
from daystone.base.cancellation import never
from daystone.base.errors import BadInputError, DamagedError, DaystoneError, ModelMissingError
from daystone.cli import opening
from daystone.cli.backup.targets import back_up_what_is_due
from daystone.cli.lines import input_lines
from daystone.cli.output import (
    end_with,
    entry_line,
    entry_record,
    show,
    show_entry,
    wants_json,
    warn,
)
from daystone.diary.entry import AUDIENCES, Entry, Scope
from daystone.insight.subjects import of_kind
from daystone.search.question import Question
from daystone.vault.database import DatabaseDamagedError
from daystone.vault.spool import Take, TakeInfo
from daystone.whole_diary import Diary

SEALED_FOR_LATER = "The recording is sealed and safe; `daystone catch-up` files it then."


@click.command()
@click.argument("words", metavar="TEXT | FILE...", nargs=-1, required=True)
@click.option("--audio", is_flag=True, help="The arguments are audio files, one entry each.")
@click.option("--at", metavar="TIME", help="When it happened, in ISO 8601.")
@click.option("--audience", type=click.Choice(AUDIENCES), default="owner", show_default=True)
def add(words: tuple[str, ...], audio: bool, at: str | None, audience: str) -> None:
    """Add an entry. It is never taken as a question."""
    with ExitStack() as stack:
        with _told_as_unsaved():
            session = stack.enter_context(opening.opened())
        moment = opening.moment(at, session)
        failures = []
        if audio:
            about = TakeInfo(moment, dictated=True, back_dated=at is not None, audience=audience)
            failures = list(_add_audio(session, [Path(word) for word in words], about))
        else:
            with _told_as_unsaved():
                entry = session.editor.add(" ".join(words), None if at is None else moment, audience)
            show_entry(entry)
        opening.index_new_entries(session, len(words))
    end_with(failures)


@contextmanager
def _told_as_unsaved() -> Iterator[None]:
    try:
        yield
    except DatabaseDamagedError as error:
        raise DamagedError(f"The entry was not saved. {error} Then add it again.") from None


def _add_audio(session: Session, paths: list[Path], about: TakeInfo) -> Iterator[DaystoneError]:
    for path in paths:
        try:
            take = seal_file(session, path, about)
            entry = session.hearing.file(take)
            session.diary.turns.mark_told([take.id])
        except ModelMissingError as error:
            yield ModelMissingError(f"{path}: {error} {SEALED_FOR_LATER}")
        except BadInputError as error:
            yield error
        else:
            if entry:
                show_entry(entry)
            else:
                warn(f"No speech was heard in {path}, so it added no entry.")


def seal_file(session: Session, path: Path, about: TakeInfo) -> Take:
    name = path.name.encode(errors="replace").decode()
    return session.vault.spool.seal(read_sound_file(path, RECORDING_RATE), replace(about, ref=name))


@click.command("list")
def list_entries() -> None:
    """Show every entry, oldest first."""
    with opening.opened() as session:
        diary = session.diary
        for entry in diary.entries.oldest_first(Scope.on_screen()):
            show(entry_record(entry) | (_understood(diary, entry) if wants_json() else {}), entry_line(entry))
        if waiting := len(session.vault.spool.waiting()):
            warn(f"Recordings not yet filed: {waiting}. Run `daystone catch-up`.")


def _understood(diary: Diary, entry: Entry) -> dict[str, object]:
    if (insight := diary.insight.readings.of(entry)) is None:
        return {}
    subjects, life = diary.insight.subjects.of(entry), diary.resurfacing.tiers.lifespan(entry)
    learned = insight.details.learned
    lists = {"people": "person", "places": "place", "activities": "activity"}
    return {
        "mood": insight.mood or entry.marks.mood_score,
        "feelings": insight.feelings,
        "stance": insight.stance,
        **{name: [subject.name for subject in of_kind(subjects, kind)] for name, kind in lists.items()},
        "key_quote": entry.text[slice(*insight.details.key_quote)],
        "learned": learned and entry.text[slice(*learned)],
        "tier": life.tier,
        "shelf": life.shelf,
    }


@click.command()
@click.argument("query", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1, 1_000_000), default=10, show_default=True)
@opening.now_option
def search(query: tuple[str, ...], limit: int, now: str | None) -> None:
    """Show the entries that fit best. With - as the QUERY, read one query a line."""
    with opening.opened() as session:
        moment = opening.moment(now, session)
        opening.warn_if_keywords_alone(session)
        for text in input_lines() if query == ("-",) else [" ".join(query)]:
            question = Question.of_query(text, session.device.language, moment.diary_day)
            hits = session.diary.search.hits(question, Scope.on_screen(moment), limit)
            record = {"query": text, "hits": [entry_record(entry) for entry in hits]}
            show(record, "\n".join(map(entry_line, hits)) or "Nothing found.")


@click.command("catch-up")
@opening.now_option
def catch_up(now: str | None) -> None:
    """Do all waiting work now: file recordings, listen again, index, read, write pages, back up."""
    with opening.opened() as session:
        failures = list(session.chores.catch_up(opening.moment(now, session), never))
        failures += back_up_what_is_due(session)
        waiting = len(session.vault.spool.waiting())
    show({"recordings_waiting": waiting}, "Some work is left." if failures else "Everything is up to date.")
    end_with(failures)
