"""Letting others in: guests at the device, guests with a link, and another program."""

from datetime import datetime

import click

from daystone.cli import opening
from daystone.cli.corrections import one_by_id
from daystone.cli.output import show, warn
from daystone.diary.entry import AUDIENCES, GUEST_AUDIENCES, Scope
from daystone.diary.sharing.guests import LONGEST_LINK_DAYS

_audience = click.argument("audience", type=click.Choice(GUEST_AUDIENCES))


@click.group()
def guest() -> None:
    """A stand-in that answers guests as you, from what you have shared with them."""


@guest.command()
@_audience
def on(audience: str) -> None:
    """Let the button answer as the stand-in, until `guest off` or the key stick."""
    with opening.opened() as session:
        session.diary.guests.let_in(audience, session.clock.now())
        count = session.diary.entries.count(Scope.shared_with(audience))
    for_people = f"Guest mode is on. Entries that {audience} can hear: {count:,}."
    show({"guest": audience, "entries": count}, for_people)


@guest.command()
def off() -> None:
    """Leave guest mode."""
    with opening.opened() as session:
        session.diary.guests.see_out(session.clock.now())
    show({"guest": None}, "Guest mode is off.")


@guest.command()
@_audience
@click.option("--days", type=click.IntRange(1, LONGEST_LINK_DAYS), default=7, show_default=True)
@click.option("--name", default="", help="To know it by.")
def link(audience: str, days: int, name: str) -> None:
    """Make a link to the page, for a guest. It is shown only now."""
    with opening.opened() as session:
        token = session.diary.guests.invite(audience, name, days, session.clock.now())
    warn("Put the page's address before it, such as https://daystone.local:8443.")
    show({"path": f"/guest/{token}"}, f"/guest/{token}")


@guest.command("list")
def list_guests() -> None:
    """Show whether guest mode is on, and the links that still work."""
    with opening.opened() as session:
        guests, zone = session.diary.guests, session.clock.zone
        audience = guests.at_device()
        show({"guest": audience}, f"Guest mode is on, for {audience}." if audience else "Guest mode is off.")
        for it in guests.links(session.clock.now()):
            expires = datetime.fromtimestamp(it.expires, zone)
            record = {"id": it.id, "audience": it.audience, "name": it.label, "expires": expires.isoformat()}
            show(record, f"{it.id[:8]}  {it.audience:8} until {expires:%Y-%m-%d %H:%M}  {it.label}")


@guest.command()
@click.argument("link_id", metavar="ID")
def revoke(link_id: str) -> None:
    """End a link now."""
    with opening.opened() as session:
        guests = session.diary.guests
        found = one_by_id(link_id, guests.links(session.clock.now()), "daystone guest list")
        guests.revoke(found.id)
    show({"revoked": found.id}, "That link no longer works.")


@click.command()
@click.option(
    "--read",
    type=click.Choice(AUDIENCES[1:]),
    default="public",
    show_default=True,
    help="Let it read all that this audience may. Secret entries never pass.",
)
@click.option("--allow-changes", is_flag=True, help="Let it amend, shelve and trash what it can read.")
def mcp(read: str, allow_changes: bool) -> None:
    """Serve the Model Context Protocol on standard input and output."""
    from daystone.mcp.server import make_server
    from daystone.mcp.tools import Grant, Tools

    with opening.opened() as session:
        make_server(Tools(session, Grant(read, allow_changes))).run()
