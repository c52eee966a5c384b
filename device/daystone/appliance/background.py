"""Long work that the page begins, and that goes on if the phone goes away."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from daystone.base.errors import DaystoneError, explained

Result = TypeVar("Result")


class BackgroundTask(Generic[Result]):
    def __init__(self, name: str) -> None:
        # Of the latest run.
        self.result: Result | DaystoneError | None = None
        self._name = name
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()

    def start(self, work: Callable[[], Result]) -> None:
        """Unless it is running."""
        with self._starting:
            if self.has_ended():
                self.result = None
                self._thread = threading.Thread(target=self._run, args=(work,), name=self._name, daemon=True)
                self._thread.start()

    def has_ended(self, patience: float = 0) -> bool:
        if self._thread:
            self._thread.join(patience)
        return not (self._thread and self._thread.is_alive())

    def forget(self) -> None:
        self.result = None

    def _run(self, work: Callable[[], Result]) -> None:
        try:
            with explained():
                self.result = work()
        except DaystoneError as error:
            self.result = error
