"""The running service, which the button, the page and the command line share. Any thread may call it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial

from daystone.app import backup_process
from daystone.app.device import Device
from daystone.appliance import control
from daystone.appliance.background import BackgroundTask
from daystone.appliance.backup_schedule import BackupSchedule
from daystone.appliance.events import Observer
from daystone.appliance.first_run import FirstRun
from daystone.appliance.lock_state import LockState
from daystone.appliance.loop import ButtonLoop, Parts
from daystone.appliance.playback import Playback
from daystone.appliance.states import Limits
from daystone.appliance.systemd import Notifier
from daystone.appliance.worker import Worker
from daystone.base.errors import DaystoneError
from daystone.hardware.button import Button
from daystone.hardware.light import Light
from daystone.reminders.alarm_times import Alarms
from daystone.reminders.ringer import Ringer
from daystone.repair.outcome import RepairOutcome
from daystone.vault.database import DatabaseDamagedError
from daystone.vault.keys import RootKey

_START_SECONDS = 300
_USUAL = Limits()


class Service:
    def __init__(self, device: Device, observer: Observer, has_button: bool) -> None:
        """There need be no diary until `start`, so that the page can set one up."""
        self.device = device
        self.has_button = has_button
        self.first_run = FirstRun(device)
        self.repair = BackgroundTask[RepairOutcome]("repair")
        # Its result is the roles that it did not get.
        self.model_fetch = BackgroundTask[set[str]]("fetch")
        # Called at each lock, to drop whatever else has come from the diary.
        self.on_lock: list[Callable[[], None]] = [self.repair.forget]
        self._observer = observer
        self._backups = BackupSchedule(partial(backup_process.launch, device.places), device)
        self._lock_state = LockState(device, self._backups, self.on_lock)
        self._loop: ButtonLoop | None = None
        self._has_started = threading.Event()

    def start(self, root: RootKey | None) -> None:
        """Loads the models. With no root key it starts locked."""
        if root:
            # It records all the same, and the worker reports the damage when it tries again.
            with suppress(DatabaseDamagedError):
                self._lock_state.unlock(root)
        with Notifier().while_starting():
            for missing in self.device.engines.warm():
                self._observer.trouble(missing)
        self._worker = Worker(self.device, self._lock_state, self._observer)
        self._backups.start(self._worker.owner_is_waiting.is_set)
        self._has_started.set()

    @property
    def worker(self) -> Worker:
        self._await_start()
        return self._worker

    @property
    def lock_state(self) -> LockState:
        self._await_start()
        return self._lock_state

    def unlock(self, root: RootKey) -> None:
        self.worker.call(partial(self._lock_state.unlock, root)).result()

    def lock(self) -> None:
        if self._loop:
            self._loop.hush()
        self.worker.call(self._lock_state.lock).result()

    def reload(self) -> None:
        self.worker.call(self._lock_state.reload).result()

    def do_chores(self) -> None:
        """Now, and not at their next turn."""
        self.worker.call(lambda: None)

    def close(self) -> None:
        self._backups.close()
        if self.worker.close():
            self._lock_state.lock()

    @contextmanager
    def running(self) -> Iterator[Notifier]:
        """Takes orders from the command line, tells systemd, and closes at the end."""
        notifier = Notifier()
        with closing(self), control.serving(self.device.places.home, self._obey):
            notifier.tell("READY=1")
            try:
                yield notifier
            finally:
                notifier.tell("STOPPING=1")

    @contextmanager
    def running_with(self, button: Button, light: Light, limits: Limits = _USUAL) -> Iterator[ButtonLoop]:
        device, observer = self.device, self._observer
        with (
            closing(Playback(device.speaker, device.preferences.gain, observer)) as playback,
            self.running() as notifier,
        ):
            ringer = Ringer(Alarms(device.vault.home), device.clock)
            parts = Parts(button, light, device, playback, self.worker, ringer, observer, notifier.heartbeat)
            self._loop = ButtonLoop(parts, limits)
            yield self._loop

    def _obey(self, order: control.Order) -> bool:
        if order.command == "lock":
            self.lock()
        elif order.command == "unlock":
            self.unlock(RootKey.from_recovery_key(order.recovery_key))
        elif order.command == "put down":
            self.worker.call(self._lock_state.close_database).result()
        elif order.command == "take up":
            self.worker.call(self._lock_state.reopen_database).result()
        return self._lock_state.root is None

    def _await_start(self) -> None:
        if not self._has_started.wait(_START_SECONDS):
            raise DaystoneError("Daystone is still starting. Try again in a minute.", trouble="starting")
