"""The appliance."""

import signal
import sys
from contextlib import ExitStack, closing

import click

from daystone.app.device import Device
from daystone.app.session import Session
from daystone.appliance.service import Service
from daystone.base.cancellation import never
from daystone.base.errors import BadInputError, DaystoneError, HardwareError, explained
from daystone.cli import opening
from daystone.cli.backup.targets import back_up_if_asked
from daystone.cli.keys import start_diary
from daystone.cli.lines import input_lines
from daystone.cli.output import plain, wants_json, warn
from daystone.cli.service.console import Console
from daystone.cli.service.serve import ENDINGS, host_option, page, port_option
from daystone.cli.talk import take_turn
from daystone.conversation import delivery
from daystone.hardware.button import Button, GpioButton, KeyboardButton
from daystone.hardware.input_button import InputButton
from daystone.hardware.light import Light, NoLight, light_of
from daystone.vault.keys import RootKey

_HINTS = {
    "gpio": "Ready. Hold the button and speak, or tap it, speak, and tap again. Ctrl-C ends.",
    "input": "Ready. Hold the USB button and speak, or tap it, speak, and tap again. Ctrl-C ends.",
    "keyboard": "Ready. Press Enter, speak, and press Enter again. Ctrl-C ends.",
}


@click.command()
@click.option(
    "--button",
    "kind",
    type=click.Choice(["gpio", "input", "keyboard", "hardware"]),
    help="The default is in the settings.",
)
@click.option("--events", is_flag=True, help="Print what happens as JSON Lines, never with diary text.")
@click.option("--timings", is_flag=True, help="Print how long each stage of a turn took, on standard error.")
@click.option(
    "--locked", is_flag=True, help="Start locked, as it does when it cannot ask for the passphrase."
)
@host_option
@port_option
def run(
    kind: str | None, events: bool, timings: bool, locked: bool, host: str | None, port: int | None
) -> None:
    """Listen at the button, and serve the page. On a new machine, start a diary first."""
    # Until it listens there is nothing to keep, and being told to stop is no failure.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    # In a list that is emptied, so that no variable here keeps the key once the diary is locked.
    keys: list[RootKey | None] = []
    if not (device := opening.this_device()).vault.exists() and opening.can_ask():
        keys.append(start_diary(device))
        device.reload()
    if kind == "hardware":
        kind = _hardware_button(device)
    kind, events = kind or device.button_kind, events or wants_json()
    with opening.alone_in(device.places.home), ExitStack() as stack:
        if trouble := device.sound.trouble("input") or device.sound.trouble("output"):
            warn(trouble)
            if kind == "keyboard" and not events:
                _converse_by_typing(device, (keys.pop() if keys else None) or opening.unlock(device))
                return
        can_unlock = opening.passphrase_from_file() or (opening.can_ask() and not events)
        if not keys and not locked and can_unlock and device.vault.exists():
            keys.append(opening.unlock(device))
        button, light = _controls(device, kind, stack)
        service = Service(device, Console(events, timings, _HINTS[kind]), has_button=True)
        _open_page(service, host, port, stack)
        if not device.vault.exists():
            keys.append(service.first_run.await_diary(button))
            device.vault.require()
        if not keys:
            warn("The diary is locked. It takes recordings, and files them once it is unlocked.")
        service.start(keys.pop() if keys else None)
        loop = stack.enter_context(service.running_with(button, light))
        for ending in ENDINGS:
            signal.signal(ending, lambda *_: loop.stop())
        loop.run()


def _open_page(service: Service, host: str | None, port: int | None, stack: ExitStack) -> None:
    try:
        with explained():
            if service.device.settings.page.enabled:
                warn(f"The page is at {stack.enter_context(page(service, host, port))}")
    except DaystoneError as error:
        warn(f"{error} Daystone carries on without the page.")


def _hardware_button(device: Device) -> str:
    """A box with no screen must still serve its page when its pins cannot be used."""
    if device.button_kind != "gpio":
        return "input"
    try:
        GpioButton(device.profile.button_pin).close()
    except HardwareError as error:
        warn(f"{error} Daystone carries on with the page, and a USB button if there is one.")
        return "input"
    return "gpio"


def _controls(device: Device, kind: str, stack: ExitStack) -> tuple[Button, Light]:
    if kind == "keyboard":
        return KeyboardButton(sys.stdin.fileno()), NoLight()
    if kind == "input":
        return stack.enter_context(closing(InputButton(device.settings.board.input_devices))), NoLight()
    button = stack.enter_context(closing(GpioButton(device.profile.button_pin)))
    try:
        return button, stack.enter_context(closing(light_of(device.profile)))
    except HardwareError as error:
        warn(f"{error} Daystone carries on without the light.")
        return button, NoLight()


def _converse_by_typing(device: Device, root: RootKey) -> None:
    warn("Until then, you can type here (Ctrl-D ends it), or talk through a browser with `daystone serve`.")
    with closing(Session(device, root)) as session:
        for failure in session.chores.file_and_carry_out(never):
            warn(failure)
        opening.warn_if_keywords_alone(session)
        click.echo("You: ", nl=False)
        for line in input_lines():
            try:
                if line.strip():
                    turn = take_turn(session, line, session.clock.now())
                    click.echo(plain(f"Daystone: {turn.reply.text}"))
                    delivery.confirm(session.diary, turn, session.clock.now())
                    back_up_if_asked(session)
                    if turn.reply.locks:
                        return
            except BadInputError as error:
                warn(error)
            click.echo("You: ", nl=False)
        click.echo()
