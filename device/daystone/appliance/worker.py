"""The thread that owns the diary and the models. It answers takes, and does chores in between."""

import queue
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from daystone.appliance.chores import Chores
from daystone.appliance.events import Observer
from daystone.appliance.playback import Performance
from daystone.engines.recogniser import Interrupted
from daystone.errors import DaystoneError, DiskFullError, explained
from daystone.hardware.clock import Clock
from daystone.language.language import Language
from daystone.skills.hearing import Hearing
from daystone.skills.reply import Line
from daystone.skills.speaking import Speech
from daystone.sound import Sound, chimes
from daystone.vault.recordings import Recordings
from daystone.vault.spool import Take

# A follow-up often comes at once, and the careful recogniser cannot stop in the middle of a window.
CHORES_AFTER_SECONDS = 5.0
CHORES_EVERY_SECONDS = 600.0


@dataclass(frozen=True)
class Job:
    performance: Performance
    take: Take | None
    # The name of a reply to say first, such as why the recording was ended.
    notice: str | None = None


@dataclass(frozen=True)
class Faculties:
    hearing: Hearing
    speech: Speech
    chores: Chores
    recordings: Recordings
    language: Language
    clock: Clock


class Worker:
    def __init__(
        self, faculties: Faculties, observer: Observer, chores_after: float = CHORES_AFTER_SECONDS
    ) -> None:
        self._faculties = faculties
        self._observer = observer
        self._chores_after = chores_after
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._told: set[str] = set()
        # Set from a press until its reply has been heard.
        self.owner_is_waiting = threading.Event()
        self._thread = threading.Thread(target=self._run, name="worker", daemon=True)
        self._thread.start()

    def submit(self, job: Job) -> None:
        self._jobs.put(job)

    def close(self) -> None:
        """Returns once every take that was submitted has been filed or left safely in the spool."""
        self._jobs.put(None)
        self._thread.join()

    def _run(self) -> None:
        wait = 0.0
        while True:
            try:
                job = self._jobs.get(timeout=wait)
            except queue.Empty:
                wait = CHORES_EVERY_SECONDS if self._do_chores() else self._chores_after
                continue
            if job is None:
                return
            self._answer(job)
            wait = self._chores_after

    def _answer(self, job: Job) -> None:
        faculties, performance = self._faculties, job.performance
        turn = None
        try:
            with explained():
                if job.take:
                    turn = faculties.hearing.answer(job.take, performance.is_stopped)
                if job.notice:
                    self._say(job.notice, performance)
                if turn:
                    self._perform(faculties.speech.of_reply(turn.reply, faculties.recordings), performance)
        except DaystoneError as error:
            self._observer.trouble(error)
            self._say(
                "disk-full" if isinstance(error, DiskFullError) else "trouble" if turn else "kept-for-later",
                performance,
            )
        finally:
            performance.add(None)
        if turn:
            self._guarded(lambda: self._observer.answered(turn))

    def _say(self, reply: str, performance: Performance) -> None:
        language = self._faculties.language
        try:
            with explained():
                self._perform(
                    self._faculties.speech.of_lines([Line(language.say(reply), language.code)]), performance
                )
        except DaystoneError:
            performance.add(chimes.trouble())

    def _perform(self, sounds: Iterable[Sound], performance: Performance) -> None:
        coming = iter(sounds)
        while not performance.is_stopped() and (sound := next(coming, None)):
            performance.add(sound)

    def _do_chores(self) -> bool:
        """False when they had to give way."""

        def must_give_way() -> bool:
            return self.owner_is_waiting.is_set() or not self._jobs.empty()

        def catch_up() -> None:
            for error in self._faculties.chores.catch_up(self._faculties.clock.now(), must_give_way):
                self._tell_once(error)

        self._guarded(catch_up)
        return not must_give_way()

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            with explained(Interrupted):
                work()
        except Interrupted:
            return
        except DaystoneError as error:
            self._tell_once(error)

    def _tell_once(self, error: DaystoneError) -> None:
        if str(error) not in self._told:
            self._told.add(str(error))
            self._observer.trouble(error)
