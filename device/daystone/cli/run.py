"""The appliance."""

import signal
import sys
from contextlib import AbstractContextManager, ExitStack, closing

import click
from filelock import FileLock, Timeout

from daystone.assembly.daystone import Daystone
from daystone.assembly.installation import Installation
from daystone.assembly.service import appliance
from daystone.cli import opening
from daystone.cli.backup import back_up_if_asked
from daystone.cli.console import Console
from daystone.cli.keys import start_diary
from daystone.cli.lines import input_lines
from daystone.cli.output import json_option, plain, wants_json, warn
from daystone.cli.talk import take_turn
from daystone.engines.recogniser import never
from daystone.errors import BadInputError, DaystoneError, HardwareError
from daystone.hardware.button import Button, GpioButton, KeyboardButton
from daystone.hardware.light import Light, NoLight, light_of
from daystone.vault.keys import RootKey

_HINTS = {
    "gpio": "Ready. Hold the button and speak, or tap it, speak, and tap again. Ctrl-C ends.",
    "keyboard": "Ready. Press Enter, speak, and press Enter again. Ctrl-C ends.",
}
_ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@click.command()
@click.option(
    "--button", "kind", type=click.Choice(["gpio", "keyboard"]), help="The default is in the settings."
)
@click.option("--events", is_flag=True, help="Print what happens as JSON Lines, never with diary text.")
@click.option("--timings", is_flag=True, help="Print how long each stage of a turn took, on standard error.")
@click.option(
    "--locked", is_flag=True, help="Start locked, as it does when it cannot ask for the passphrase."
)
@json_option
def run(kind: str | None, events: bool, timings: bool, locked: bool) -> None:
    """Listen at the button. On a new machine, start a diary first."""
    # Until it listens there is nothing to keep, and being told to stop is no failure.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    # In a list that is emptied, so that no variable here keeps the key once the diary is locked.
    keys = (
        [start_diary(here)]
        if not (here := opening.installation()).vault.exists() and opening.can_ask()
        else []
    )
    here = opening.installation()
    here.vault.require()
    kind, events = kind or here.button_kind, events or wants_json()
    with _only_appliance(here), ExitStack() as stack:
        if trouble := _sound_trouble(here):
            warn(str(trouble))
            if kind == "keyboard" and not events:
                _converse_by_typing(here, keys.pop() if keys else opening.unlock(here))
                return
        if not keys and not locked and (opening.passphrase_from_file() or (opening.can_ask() and not events)):
            keys.append(opening.unlock(here))
        if not keys:
            warn("The diary is locked. It takes recordings, and files them after `daystone unlock`.")
        controls, console = _controls(here, kind, stack), Console(events, timings, _HINTS[kind])
        loop = stack.enter_context(appliance(here, keys.pop() if keys else None, controls, console, warn))
        for ending in _ENDINGS:
            signal.signal(ending, lambda *_: loop.stop())
        loop.run()


def _sound_trouble(here: Installation) -> HardwareError | None:
    try:
        here.sound.device("input")
        here.sound.device("output")
    except HardwareError as error:
        return error
    return None


def _controls(here: Installation, kind: str, stack: ExitStack) -> tuple[Button, Light]:
    if kind == "keyboard":
        return KeyboardButton(sys.stdin.fileno()), NoLight()
    button = stack.enter_context(closing(GpioButton(here.profile.button_pin)))
    try:
        return button, stack.enter_context(closing(light_of(here.profile)))
    except HardwareError as error:
        warn(f"{error} Daystone carries on without the light.")
        return button, NoLight()


def _converse_by_typing(here: Installation, root: RootKey) -> None:
    warn("Until then, you can have the same conversation by typing. Ctrl-D ends it.")
    with closing(Daystone(here, root, warn)) as daystone:
        for failure in daystone.chores.file_left_behind(never):
            warn(str(failure))
        opening.warn_if_keywords_alone(daystone)
        click.echo("You: ", nl=False)
        for line in input_lines():
            try:
                if line.strip():
                    reply = take_turn(daystone, line, daystone.clock.now()).reply
                    click.echo(plain(f"Daystone: {reply.text}"))
                    back_up_if_asked(daystone)
                    if reply.locks:
                        return
            except BadInputError as error:
                warn(str(error))
            click.echo("You: ", nl=False)
        click.echo()


def _only_appliance(here: Installation) -> AbstractContextManager[object]:
    try:
        return FileLock(here.places.home / "run.lock", mode=0o600).acquire(blocking=False)
    except Timeout:
        raise DaystoneError("Daystone is already running for this diary.") from None


COMMANDS = (run,)
