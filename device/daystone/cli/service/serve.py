"""The page, alone or beside the button."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import click
from filelock import FileLock, Timeout

from daystone.app.installation import Installation
from daystone.app.service import Core, running
from daystone.app.station import Station
from daystone.base.errors import DaystoneError
from daystone.base.files import make_private_folder
from daystone.cli import opening
from daystone.cli.output import json_option, show, warn
from daystone.cli.service.console import Console

ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_HEARTBEAT_SECONDS = 2.0


def page_options(command: Callable[..., Any]) -> Callable[..., Any]:
    command = click.option("--port", type=click.IntRange(0, 65535), help="The page's; 0 for any free one.")(
        command
    )
    return click.option("--host", metavar="ADDRESS", help="0.0.0.0 opens the page to the home network.")(
        command
    )


@click.command()
@page_options
@json_option
def serve(host: str | None, port: int | None) -> None:
    """Serve the page without the button, as on a NAS. With no diary, the page sets one up."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    here = opening.installation()
    # In a list that is emptied, so that no variable here keeps the key once the diary is locked.
    keys = [opening.unlock(here) if here.vault.exists() and opening.passphrase_from_file() else None]
    station = Station(here, warn, has_button=False)
    with only_service(here), page(station, host, port) as address:
        show({"url": address}, f"The page is at {address}. Ctrl-C ends.")
        if not here.vault.exists():
            keys = [station.await_diary(None)]
        core, ending = (
            station.attach(Core(here, keys.pop(), Console(False, False, ""), warn)),
            threading.Event(),
        )
        with running(here, core) as notifier:
            for each in ENDINGS:
                signal.signal(each, lambda *_: ending.set())
            while not ending.wait(_HEARTBEAT_SECONDS):
                if core.worker.is_alive():
                    notifier.heartbeat()


@contextmanager
def page(station: Station, host: str | None, port: int | None) -> Iterator[str]:
    from daystone.web.server import serving

    settings = station.here.settings.page
    with serving(station, host or settings.host, settings.port if port is None else port) as address:
        yield address


def only_service(here: Installation) -> AbstractContextManager[object]:
    make_private_folder(here.places.home)
    try:
        return FileLock(here.places.home / "run.lock", mode=0o600).acquire(blocking=False)
    except Timeout:
        raise DaystoneError("Daystone is already running for this diary.") from None


COMMANDS = (serve,)
