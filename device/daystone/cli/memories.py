"""What Daystone notices and offers: the choices, the people, the day's pages, and clean-up."""

from datetime import timedelta

import click

from daystone.app.session import Session
from daystone.base.cancellation import never
from daystone.base.days import ALWAYS
from daystone.base.errors import BadInputError
from daystone.cli import opening
from daystone.cli.output import entry_line, show, wants_json, warn
from daystone.diary.entry import Scope
from daystone.insight.subjects import of_kind
from daystone.recaps.highlights import evenly
from daystone.resurfacing.clean_up import CleanUpPlan
from daystone.text.language import language_of

_PREVIEWED = 10


@click.command()
@click.argument("name", required=False)
@click.argument("value", required=False)
def choices(name: str | None, value: str | None) -> None:
    """Show what is noticed and offered, or set one choice: `daystone choices patterns off`."""
    if name and value is None:
        raise click.UsageError("Give the choice's new VALUE too.")
    with opening.opened() as session:
        if name and value is not None:
            session.diary.choose({name: value})
        chosen = session.diary.choices.get().by_name()
    words = {
        name: {True: "on", False: "off"}[it] if isinstance(it, bool) else it for name, it in chosen.items()
    }
    show(chosen, "\n".join(f"{name:17}{word}" for name, word in words.items()))


@click.command()
def people() -> None:
    """Show who is in the diary, the most often named first."""
    with opening.opened() as session:
        with session.diary.if_there_is_room():
            _read_everything(session)
        subjects = session.diary.insight.subjects
        muted = subjects.muted_keys()
        for it in of_kind(subjects.within(ALWAYS, Scope.without_secrets()), "person"):
            record = {"name": it.name, "entries": len(it.seqs), "muted": it.key in muted}
            show(record, f"{len(it.seqs):>6,}  {it.name}" + (" (muted)" if it.key in muted else ""))


@click.command("day-page")
@click.argument("day", required=False)
@click.option("--shareable", is_flag=True, help="The page that is made only from shared entries.")
def day_page(day: str | None, shareable: bool) -> None:
    """Show the page that was written for a DAY, such as 2026-03-01. The default is yesterday."""
    with opening.opened() as session:
        moment = opening.moment(day, session)
        wanted = moment.time.date() if day else moment.diary_day - timedelta(days=1)
        pages = session.diary.recaps.day_pages
        page = pages.of(wanted, "shareable" if shareable else "private")
        if page and shareable and not pages.is_all_within(page, Scope.shared_with("family")):
            raise BadInputError(
                "That page was edited, and an entry behind it is no longer shared. See it on the page."
            )
    record = {"day": str(wanted), "text": page and page.text, "edited": bool(page and page.is_edited)}
    show(record, page.text if page else "That day has no such page.")


@click.command("clean-up")
@click.argument("words", nargs=-1)
@click.option("--yes", is_flag=True, help="Move them, without asking first.")
@click.option("--undo", is_flag=True, help="Bring back what the latest clean-up moved.")
def clean_up(words: tuple[str, ...], yes: bool, undo: bool) -> None:
    """Preview moving many entries to the trash, such as "before 2024, except the happiest"."""
    if bool(words) == undo:
        raise click.UsageError("Give the WORDS, or --undo.")
    with opening.opened() as session:
        diary, now, text = session.diary, session.clock.now(), " ".join(words)
        if undo:
            count = diary.scribe.undo_clean_up()
            show({"restored": count}, f"Entries brought back: {count:,}.")
            return
        _read_everything(session)
        language = language_of(text, session.device.language)
        plan = diary.resurfacing.clean_up.plan(text, language, now.diary_day, Scope.on_screen())
        if not wants_json():
            _preview(session, plan)
        moved = 0
        if plan.going and (yes or (opening.can_ask() and click.confirm("Move them to the trash?"))):
            diary.scribe.clean_up(plan.going, now)
            moved = len(plan.going)
    show(
        {"would_trash": len(plan.going), "spared": len(plan.spared), "trashed": moved},
        f"Entries moved to the trash: {moved:,}. `daystone clean-up --undo` brings them back."
        if moved
        else "Nothing was moved." + (" --yes moves them." if plan.going else ""),
    )


def _preview(session: Session, plan: CleanUpPlan) -> None:
    for title, seqs in (("Would go", plan.going), ("Would stay", plan.spared)):
        warn(f"{title}: {len(seqs):,}" + (", such as" if len(seqs) > _PREVIEWED else ""))
        for entry in session.diary.entries.by_seq(evenly(seqs, _PREVIEWED), Scope.on_screen()):
            warn(f"  {entry_line(entry)[:100]}")


def _read_everything(session: Session) -> None:
    reader = session.diary.insight.reader
    if reader.lacks_direction():
        reader.find_direction(never)
    while reader.read_some():
        pass
