"""Bringing another diary in, and taking this one out."""

import codecs
import signal
import sys
from dataclasses import asdict
from pathlib import Path

import click

from daystone.app.session import Session
from daystone.base.errors import BadInputError, ModelMissingError
from daystone.base.progress import progress_bar
from daystone.cli import opening
from daystone.cli.diary import SEALED_FOR_LATER
from daystone.cli.output import show, warn
from daystone.cli.reminders import CALENDAR_SUFFIXES, export_calendar, import_calendar
from daystone.diary.entry import Scope
from daystone.diary.imports.messages import phrase_named
from daystone.exchange import exporting, parsing
from daystone.exchange.formats import facts
from daystone.exchange.import_files import opened_source
from daystone.exchange.importing import Importer, ImportOutcome, Plan
from daystone.exchange.written_dates import ORDERS

_MOST_BAD_SHOWN = 50
_ENDINGS = (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


def _known_encoding(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    try:
        return name and codecs.lookup(name).name
    except LookupError:
        raise click.BadParameter("try utf-8, gbk, big5 or cp1252.") from None


@click.command("import")
@click.argument("path", required=False)
@click.option("--dry-run", is_flag=True, help="Show how many entries and which dates, and add nothing.")
@click.option("--date-order", type=click.Choice(ORDERS), help="For dates such as 05/03/2024.")
@click.option("--encoding", callback=_known_encoding, help="For text whose encoding is unclear.")
@click.option("--file-dates", is_flag=True, help="Date a voice memo by its file, if nothing else does.")
@click.option("--skip-bad", is_flag=True, help="Add the rest, even if some records cannot be read.")
@click.option("--list", "only_list", is_flag=True, help="Show the imports that were made.")
@click.option(
    "--undo", is_flag=True, help="Move the latest import, or the one whose ID is given, to the trash."
)
@click.option(
    "--redo", is_flag=True, help="Bring back the import that was undone last, or the one whose ID is given."
)
def import_entries(
    path: str | None,
    dry_run: bool,
    date_order: str | None,
    encoding: str | None,
    file_dates: bool,
    skip_bad: bool,
    only_list: bool,
    undo: bool,
    redo: bool,
) -> None:
    """Add the entries of a file, folder or zip from another diary. It finds the format itself.

    An .ics file gives reminders.
    """
    if not (path or only_list or undo or redo) or ((undo or redo) and (dry_run or only_list or undo == redo)):
        raise click.UsageError("Give a PATH, --list, --undo or --redo.")
    with opening.opened() as session:
        if only_list:
            for each in session.diary.imports.all():
                count = each.trashed or each.entries
                show(asdict(each), f"{each.id}  {each.time[:16]}  {count:>7,}  {each.state}  {each.source}")
        elif undo:
            _undo(session, path)
        elif redo:
            _redo(session, path)
        elif path and Path(path).suffix.lower() in CALENDAR_SUFFIXES:
            import_calendar(session, Path(path).expanduser(), dry_run)
        elif path:
            preferred = session.device.language
            options = parsing.Options(session.clock.zone, preferred, date_order, encoding, file_dates)
            _import(session, Path(path).expanduser(), options, dry_run, skip_bad)


def _import(session: Session, path: Path, options: parsing.Options, dry_run: bool, skip_bad: bool) -> None:
    importer, outcome = Importer(session.diary, session.vault), ImportOutcome()
    with opened_source(path) as source:
        with progress_bar(desc="Reading", unit=" files", delay=1) as bar:
            read = parsing.read(source, options, bar.update)
        _report(path, read, skip_bad)
        plan = importer.plan(read)
        if not dry_run:
            outcome = _add(session, importer, plan, path)
    added = plan.size if dry_run else outcome.added
    days = read.days()
    first, last, formats = str(min(days)), str(max(days)), [name for name in read.formats if name]
    skipped = len(days) - added + read.blank + len(read.deleted) + len(read.bad)
    record = {
        "added": added,
        "skipped": skipped,
        "entries": len(days),
        "first": first,
        "last": last,
        "formats": formats,
        "attachments": read.attachments,
        "secret": read.secrets,
        "audience_not_understood": list(map(str, read.unclear_audiences)),
        "narrowed": len(plan.narrowed),
        "reread": len(plan.reread),
    }
    there = f"; the diary already had {plan.already_there:,}" if plan.already_there else ""
    verdict = f"Would add {added:,}{there}." if dry_run else f"Added {added:,}{there}."
    if read.secrets:
        verdict += f" {phrase_named('secret', count=read.secrets)}"
    if plan.narrowed:
        verdict += f" {phrase_named('will-narrow' if dry_run else 'narrowed', count=len(plan.narrowed))}"
    if plan.reread:
        verdict += f" {phrase_named('will-reread' if dry_run else 'reread', count=len(plan.reread))}"
    undoing = " `daystone import --undo` takes what was added out again." if outcome.added else ""
    show(record, f"{', '.join(formats)}: {len(days):,} found, from {first} to {last}. {verdict}{undoing}")


def _report(path: Path, read: parsing.ParsedImport, skip_bad: bool) -> None:
    for message in (*read.caveats, *(read.bad if skip_bad else read.bad[:_MOST_BAD_SHOWN])):
        warn(message)
    if read.attachments:
        warn(f"Photos and other attachments left behind: {read.attachments:,}. Keep your export for them.")
    readable = len(read.entries) + len(read.memos)
    if read.bad and not (skip_bad and readable):
        rest = f" Mend them, or give --skip-bad to add the other {readable:,}." if readable else ""
        raise BadInputError(f"Nothing was added. Records that cannot be read: {len(read.bad):,}.{rest}")
    if not readable:
        raise BadInputError(f"{path} holds no entries that Daystone knows how to read. {parsing.FORMATS}")


def _add(session: Session, importer: Importer, plan: Plan, path: Path) -> ImportOutcome:
    name = str(path.resolve()).encode(errors="replace").decode()
    try:
        with progress_bar(total=plan.size, desc="Adding", unit=" entries") as bar:
            outcome = importer.add(plan, name, session.clock.now(), session.hearing.file, bar.update)
        opening.index_everything(session)
    except ModelMissingError as error:
        raise ModelMissingError(f"{error} {SEALED_FOR_LATER}") from None
    except KeyboardInterrupt:
        warn("Interrupted. What was added is safe; run the same command again for the rest.")
        raise
    for caveat in outcome.caveats:
        warn(caveat)
    return outcome


def _undo(session: Session, import_id: str | None) -> None:
    undone = Importer(session.diary, session.vault).undo(import_id, session.clock.now())
    made = undone.made
    if undone.memos_dropped:
        warn(phrase_named("memos-dropped", count=undone.memos_dropped))
    show(
        {"undone": made.id, "trashed": made.entries},
        f"Entries from {made.source} that are now in the trash: {made.entries:,}. "
        "`daystone import --redo` brings them back; `daystone trash empty` erases them.",
    )


def _redo(session: Session, import_id: str | None) -> None:
    made = Importer(session.diary, session.vault).redo(import_id)
    opening.index_everything(session)
    show(
        {"redone": made.id, "restored": made.trashed},
        f"Entries from {made.source} that are back in the diary: {made.trashed:,}.",
    )


@click.command()
@click.argument("path", type=opening.PATH_TYPE)
@click.option("--format", "chosen", type=click.Choice(exporting.FORMATS), help="Otherwise PATH tells.")
@click.option("--include-secret", is_flag=True, help="Secret entries too.")
def export(path: Path, chosen: str | None, include_secret: bool) -> None:
    """Write the diary out, unencrypted.

    \b
    FOLDER        Markdown for Obsidian, with the recordings and the facts
    NAME.jsonl    Daystone's own format, with the recordings
    NAME.zip      for Day One
    NAME.journal  for jrnl
    NAME.ics      the reminders, for a calendar
    """
    _unwind_when_told_to_end()
    if chosen is None and path.suffix.lower() in CALENDAR_SUFFIXES:
        exporting.require_room(path)
        export_calendar(path)
        return
    chosen = exporting.format_for(path, chosen)
    with opening.opened() as session, progress_bar(desc="Writing", unit=" entries") as bar:
        scope = Scope.on_screen() if include_secret else Scope.without_secrets()
        done = exporting.Export(session.diary, scope, bar.update).write(path, chosen)
        left_out = 0 if include_secret else session.diary.entries.count(Scope(("secret",)))
        facts_left_out = len(session.diary.facts.current()) - done.facts
        waiting = len(session.vault.spool.waiting())
    warn("The export is not encrypted. Only your account can read it here; keep it as safe as the diary.")
    if left_out:
        warn(f"Secret entries that were left out: {left_out:,}. --include-secret writes them too.")
    if facts_left_out:
        warn(f"Facts that were left out: {facts_left_out:,}. An export to a folder writes them too.")
    if waiting:
        warn(
            f"Recordings that are not filed yet, and so not in it: {waiting}. Run `daystone catch-up` first."
        )
    if done.recordings_of_corrected:
        warn(f"Recordings that still say what you have since corrected: {done.recordings_of_corrected:,}.")
    for entry_id in done.damaged:
        warn(f"The recording of the entry {entry_id[:8]} is damaged. Its text was written.")
    folder = exporting.recordings_folder(path) if chosen == "native" else path
    sounds = f" Recordings: {done.recordings:,}, in {folder}." if done.recordings else ""
    record = {"path": str(path), "format": chosen, "entries": done.entries, "recordings": done.recordings}
    counts = {"secret_left_out": left_out, "facts": done.facts, "facts_left_out": facts_left_out}
    told = f" Facts: {done.facts:,}, in {path / facts.NAME}." if done.facts else ""
    show(record | counts, f"Entries written to {path}: {done.entries:,}.{sounds}{told}")


def _unwind_when_told_to_end() -> None:
    """As Ctrl-C does, so that what was written is gone by the time that the command has ended."""
    for ending in _ENDINGS:
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
