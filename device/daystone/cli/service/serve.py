"""The page, alone or beside the button."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import click

from daystone.appliance.service import Service
from daystone.cli import opening
from daystone.cli.output import show
from daystone.cli.service.console import Console

ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_HEARTBEAT_SECONDS = 2.0

host_option = click.option("--host", metavar="ADDRESS", help="0.0.0.0 opens the page to the home network.")
port_option = click.option("--port", type=click.IntRange(0, 65535), help="The page's; 0 for any free one.")


@click.command()
@host_option
@port_option
def serve(host: str | None, port: int | None) -> None:
    """Serve the page without the button, as on a NAS. With no diary, the page sets one up."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    device = opening.this_device()
    # In a list that is emptied, so that no variable here keeps the key once the diary is locked.
    keys = [opening.unlock(device) if device.vault.exists() and opening.passphrase_from_file() else None]
    service = Service(device, Console(False, False, ""), has_button=False)
    with opening.alone_in(device.places.home), page(service, host, port) as address:
        show({"url": address}, f"The page is at {address}. Ctrl-C ends.")
        if not device.vault.exists():
            keys = [service.first_run.await_diary(None)]
        service.start(keys.pop())
        ending = threading.Event()
        with service.running() as notifier:
            for each in ENDINGS:
                signal.signal(each, lambda *_: ending.set())
            while not ending.wait(_HEARTBEAT_SECONDS):
                if service.worker.is_alive():
                    notifier.heartbeat()


@contextmanager
def page(service: Service, host: str | None, port: int | None) -> Iterator[str]:
    from daystone.web.server import serving

    settings = service.device.settings.page
    with serving(service, host or settings.host, settings.port if port is None else port) as address:
        yield address
