"""The appliance."""

import signal
import sys
import threading
from contextlib import AbstractContextManager, ExitStack, closing

import click
from filelock import FileLock, Timeout

from daystone.appliance.events import Event
from daystone.appliance.loop import ButtonLoop
from daystone.appliance.playback import Playback
from daystone.appliance.worker import Worker
from daystone.assembly import Daystone, Installation
from daystone.cli import opening
from daystone.cli.keys import start_diary
from daystone.cli.lines import input_lines
from daystone.cli.output import as_json, json_option, plain, wants_json, warn
from daystone.cli.talk import take_turn
from daystone.engines.recogniser import never
from daystone.errors import BadInputError, DaystoneError, HardwareError
from daystone.hardware.button import Button, GpioButton, KeyboardButton
from daystone.hardware.sound_devices import find_device
from daystone.skills.reply import Turn

_HINTS = {
    "gpio": "Ready. Hold the button and speak, or tap it, speak, and tap again. Ctrl-C ends.",
    "keyboard": "Ready. Press Enter, speak, and press Enter again. Ctrl-C ends.",
}


class _Console:
    def __init__(self, as_events: bool, ready: str) -> None:
        self._as_events = as_events
        self._lines: dict[Event, str] = {"ready": ready, "listening": "Listening..."}
        self._printing = threading.Lock()

    def event(self, event: Event) -> None:
        with self._printing:
            if self._as_events:
                click.echo(as_json({"event": event}))
            elif event in self._lines:
                click.echo(self._lines[event])

    def answered(self, turn: Turn) -> None:
        # Anything but a terminal may be a log.
        if not self._as_events and sys.stdout.isatty():
            click.echo(plain(f"You: {turn.heard}\nDaystone: {turn.reply.text}"))

    def trouble(self, error: DaystoneError) -> None:
        warn(str(error))


@click.command()
@click.option(
    "--button", "kind", type=click.Choice(["gpio", "keyboard"]), help="The default is in the settings."
)
@click.option("--events", is_flag=True, help="Print what happens as JSON Lines, never with diary text.")
@json_option
def run(kind: str | None, events: bool) -> None:
    """Listen at the button. On a new machine, start a diary first."""
    here = opening.installation()
    is_new = not here.vault.exists() and opening.can_ask()
    root = start_diary(here) if is_new else opening.unlock(here)
    here = opening.installation()
    kind = kind or here.button_kind
    events = events or wants_json()
    with _only_appliance(here), closing(Daystone(here, root, warn)) as daystone:
        try:
            find_device(here.settings.sound.microphone, "input")
            find_device(here.settings.sound.speaker, "output")
        except HardwareError as error:
            if events or kind == "gpio":
                raise
            warn(f"{error}\nUntil then, you can have the same conversation by typing. Ctrl-D ends it.")
            _converse_by_typing(daystone)
        else:
            button = (
                GpioButton(here.settings.button.pin) if kind == "gpio" else KeyboardButton(sys.stdin.fileno())
            )
            _serve(daystone, button, _Console(events, _HINTS[kind]))


def _serve(daystone: Daystone, button: Button, console: _Console) -> None:
    here = daystone.installation
    with ExitStack() as parts:
        parts.callback(button.close)
        daystone.warm()
        playback = parts.enter_context(closing(Playback(here.speaker, console)))
        worker = parts.enter_context(closing(Worker(daystone.faculties(), console)))
        loop = ButtonLoop(
            button, here.microphone, playback, worker, daystone.vault.spool, here.clock, console
        )
        for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(ending, lambda *_: loop.stop())
        loop.run()


def _converse_by_typing(daystone: Daystone) -> None:
    for failure in daystone.chores.file_left_behind(never):
        warn(str(failure))
    opening.warn_if_keywords_alone(daystone)
    click.echo("You: ", nl=False)
    for line in input_lines():
        if line.strip():
            try:
                click.echo(plain(f"Daystone: {take_turn(daystone, line, daystone.clock.now()).reply.text}"))
            except BadInputError as error:
                warn(str(error))
        click.echo("You: ", nl=False)
    click.echo()


def _only_appliance(here: Installation) -> AbstractContextManager[object]:
    lock = FileLock(here.places.home / "run.lock", mode=0o600)
    try:
        return lock.acquire(blocking=False)
    except Timeout:
        raise DaystoneError("Daystone is already running for this diary.") from None


COMMANDS = (run,)
