"""The appliance, put together and run."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial

from daystone.appliance import control
from daystone.appliance.backup_schedule import BackupSchedule
from daystone.appliance.events import Observer
from daystone.appliance.keeper import Keeper
from daystone.appliance.loop import ButtonLoop, Parts
from daystone.appliance.playback import Playback
from daystone.appliance.responder import Responder
from daystone.appliance.states import Limits
from daystone.appliance.systemd import Notifier
from daystone.appliance.worker import Worker
from daystone.assembly import backup_process
from daystone.assembly.daystone import Daystone
from daystone.assembly.installation import Installation
from daystone.hardware.button import Button
from daystone.hardware.light import Light
from daystone.vault.keys import RootKey


@contextmanager
def appliance(
    here: Installation,
    root: RootKey | None,
    controls: tuple[Button, Light],
    observer: Observer,
    tell: Callable[[str], None],
    limits: Limits = Limits(),  # noqa: B008 (frozen)
) -> Iterator[ButtonLoop]:
    """Warm, and ready to run. With no root key it starts locked."""
    spool, notifier = here.vault.spool(), Notifier()
    schedule = BackupSchedule(partial(backup_process.launch, here.places), here.outbox, spool, here.clock)

    def open_with(key: RootKey) -> Daystone:
        daystone = Daystone(here, here.vault.accept(key.recovery_key), tell)
        schedule.unlock(key, here.backups(here.vault.open(key)))
        return daystone

    keeper = Keeper(open_with, schedule.lock, here.key_stick, spool.reserve, here.clock)
    with ExitStack() as stack:
        stack.callback(schedule.close)
        if root:
            keeper.unlock(root)
        del root  # From here on the keeper holds the only copy, so that locking lets go of it.
        for missing in here.engines.warm():
            observer.trouble(missing)
        playback = stack.enter_context(closing(Playback(here.speaker, here.preferences.gain, observer)))
        worker = Worker(
            keeper, Responder(keeper, here.speech, spool, here.clock, here.language, observer), observer
        )
        stack.callback(_shut_down, worker, keeper)
        schedule.start(worker.owner_is_waiting.is_set)
        parts = Parts(
            *controls, here.microphone, here.clock, spool, playback, worker, observer, notifier.heartbeat
        )
        loop = ButtonLoop(parts, limits)
        stack.enter_context(control.serving(here.places.home, partial(_obey, loop, worker, keeper)))
        notifier.tell("READY=1")
        stack.callback(notifier.tell, "STOPPING=1")
        yield loop


def _shut_down(worker: Worker, keeper: Keeper) -> None:
    if worker.close():
        keeper.lock()


def _obey(loop: ButtonLoop, worker: Worker, keeper: Keeper, order: control.Order) -> bool:
    if order.command == "lock":
        loop.hush()
        worker.call(keeper.lock).result()
    elif order.command == "unlock":
        worker.call(lambda: keeper.unlock(RootKey.from_recovery_key(order.recovery_key))).result()
    return keeper.unlocked is None
