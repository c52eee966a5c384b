"""The running service, put together: its core, and the button loop around that."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial

from daystone.app import backup_process
from daystone.app.device import Device
from daystone.app.session import Session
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
from daystone.hardware.button import Button
from daystone.hardware.light import Light
from daystone.reminders.alarms import Alarms
from daystone.reminders.ringer import Ringer
from daystone.vault.database import DatabaseDamagedError
from daystone.vault.keys import RootKey


class Core:
    """The key, the worker and the backups: all that the button and the page share."""

    def __init__(
        self, device: Device, root: RootKey | None, observer: Observer, tell: Callable[[str], None]
    ) -> None:
        """With no root key it starts locked."""
        self.spool = device.vault.spool()
        # None while it is locked, or awaits repair. Only the worker's thread may use it.
        self.session: Session | None = None
        # Stops any speech, and is told of each lock.
        self.hush: Callable[[], None] = lambda: None
        self.on_lock: Callable[[], None] = lambda: None
        self._here = device
        self._tell = tell
        launch = partial(backup_process.launch, device.places)
        self._schedule = BackupSchedule(launch, device.outbox, self.spool, device.clock)
        self._keeper = Keeper(
            self._open,
            self._closed,
            lambda: self.on_lock(),
            device.key_stick,
            self.spool.reserve,
            device.clock,
        )
        if root:
            # It records all the same, and the worker reports the damage when it tries again.
            with suppress(DatabaseDamagedError):
                self._keeper.unlock(root)
        with Notifier().while_starting():
            for missing in device.engines.warm():
                observer.trouble(missing)
        responder = Responder(
            self._keeper,
            device.speech,
            self.spool,
            Alarms(device.vault.home),
            device.clock,
            lambda: device.language,
            observer,
        )
        self.worker = Worker(self._keeper, responder, observer)
        self._schedule.start(self.worker.owner_is_waiting.is_set)

    @property
    def root(self) -> RootKey | None:
        """None while it is locked."""
        return self._keeper.root

    def put_down(self) -> None:
        """So that a repair can replace the database."""
        self.worker.call(self._keeper.put_down).result()

    def take_up(self) -> None:
        self.worker.call(self._keeper.take_up).result()

    def unlock(self, root: RootKey) -> None:
        self.worker.call(lambda: self._keeper.unlock(root)).result()

    def lock(self) -> None:
        self.hush()
        self.worker.call(self._keeper.lock).result()

    def do_chores(self) -> None:
        """Now, and not at their next turn."""
        self.worker.call(lambda: None)

    def reload(self) -> None:
        """Take up changed settings, and models that have come since the start."""

        def reload() -> None:
            self._here.reload()
            if self.session:
                self.session.reload()

        self.worker.call(reload).result()

    def obey(self, order: control.Order) -> bool:
        if order.command == "lock":
            self.lock()
        elif order.command == "unlock":
            self.unlock(RootKey.from_recovery_key(order.recovery_key))
        elif order.command == "put down":
            self.put_down()
        elif order.command == "take up":
            self.take_up()
        return self.root is None

    def close(self) -> None:
        self._schedule.close()
        if self.worker.close():
            self._keeper.lock()

    def _open(self, root: RootKey) -> Session:
        device = self._here
        session = Session(device, device.vault.accept(root.recovery_key))
        try:
            self._schedule.unlock(root, device.backups(device.vault.open(root)))
        except BaseException:
            session.close()
            raise
        self.session = session
        return session

    def _closed(self) -> None:
        self.session = None
        self._schedule.lock()


@contextmanager
def running(device: Device, core: Core) -> Iterator[Notifier]:
    """Takes orders from the command line, and tells systemd."""
    notifier = Notifier()
    with closing(core), control.serving(device.places.home, core.obey):
        notifier.tell("READY=1")
        try:
            yield notifier
        finally:
            notifier.tell("STOPPING=1")


@contextmanager
def appliance(
    device: Device,
    core: Core,
    controls: tuple[Button, Light],
    observer: Observer,
    limits: Limits = Limits(),  # noqa: B008 (frozen)
) -> Iterator[ButtonLoop]:
    with ExitStack() as stack:
        playback = stack.enter_context(closing(Playback(device.speaker, device.preferences.gain, observer)))
        notifier = stack.enter_context(running(device, core))
        parts = Parts(
            *controls,
            device.microphone,
            device.clock,
            core.spool,
            playback,
            core.worker,
            Ringer(Alarms(device.vault.home), device.clock),
            observer,
            notifier.heartbeat,
        )
        loop = ButtonLoop(parts, limits)
        core.hush = loop.hush
        yield loop
