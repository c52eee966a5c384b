"""The language model, kept in a process of its own so that its crashes and hangs never reach the diary."""

import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from daystone.base.cancellation import never
from daystone.base.errors import DaystoneError
from daystone.engines.llama.messages import Done, Outcome, Piece, WritingJob
from daystone.engines.llama.process import ChildProcess

POLL_SECONDS = 0.02
MOST_CRASHES_IN_A_ROW = 3

Reason = Outcome | Literal["late", "given-up"]

EXPLANATIONS: dict[Reason, str] = {
    "too-long": "The text is too long for the language model.",
    "cut-off": "The language model's answer was cut short.",
    "late": "The language model took too long.",
    "crashed": "The language model stopped unexpectedly. It may not fit this machine's memory or processor.",
    "unloadable": "The language model {path} cannot be loaded as a chat model. "
    "Replace it, or delete it and run `daystone models fetch`.",
    "given-up": "The language model {path} keeps failing, so it stays off until Daystone is started again.",
}


class LanguageModelError(DaystoneError):
    """The reason tells a caller whether the same prompt could succeed later."""

    def __init__(self, message: str, reason: Reason = "crashed") -> None:
        super().__init__(message)
        self.reason = reason


@dataclass(frozen=True)
class Prompt:
    """Instructions and examples are read once and reused, so put whatever varies in the request."""

    instructions: str
    examples: tuple[tuple[str, str], ...]
    request: str
    max_tokens: int
    # In llama.cpp's GBNF. With one, the model can write nothing else.
    grammar: str = ""

    def as_job(self) -> WritingJob:
        texts = [self.instructions, *(turn for example in self.examples for turn in example), self.request]
        # A badly decoded argument can hold lone surrogates, which UTF-8 cannot.
        instructions, *turns = (text.encode(errors="replace").decode() for text in texts)
        return WritingJob(instructions, turns, self.max_tokens, self.grammar)


class LanguageModel(Protocol):
    # Differs between models.
    identity: str

    def write(
        self, prompt: Prompt, seconds: float, cancelled: Callable[[], bool] = never
    ) -> Generator[str, None, None]:
        """Stream the answer in pieces. Ends quietly once `cancelled`; failures are LanguageModelError."""

    def close(self) -> None: ...


def whole_answer(model: LanguageModel, prompt: Prompt, seconds: float, cancelled: Callable[[], bool]) -> str:
    with closing(model.write(prompt, seconds, cancelled)) as pieces:
        return "".join(pieces)


class LlamaModel:
    """A GGUF chat model on llama.cpp. Calls take turns; waiting and loading count against `seconds`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.identity = path.name
        self._child: ChildProcess | None = None
        self._crashes = 0
        self._turn = threading.Lock()

    def write(
        self, prompt: Prompt, seconds: float, cancelled: Callable[[], bool] = never
    ) -> Generator[str, None, None]:
        deadline = time.monotonic() + seconds
        while not self._turn.acquire(timeout=POLL_SECONDS):
            if cancelled():
                return
            self._check(deadline)
        try:
            if child := self._idle_child(deadline, cancelled):
                yield from self._answer(child, prompt, deadline, cancelled)
        finally:
            self._turn.release()

    def close(self) -> None:
        """Free the model's memory. A later `write` loads it again."""
        child, self._child = self._child, None
        if child:
            child.kill()

    def _idle_child(self, deadline: float, cancelled: Callable[[], bool]) -> ChildProcess | None:
        """Wait out the load, or the tail of an abandoned answer. None when cancelled meanwhile."""
        while not cancelled():
            child = self._child or self._start()
            if child.is_lost():
                self._count_crash()
                continue
            if not child.busy:
                return child
            # One that dies finishing an earlier call's work is replaced; one that dies loading is reported.
            loading = child.loading
            match child.receive(POLL_SECONDS):
                case Done("crashed" | "unloadable" as outcome):
                    self._count_crash()
                    if loading:
                        raise self._error(outcome)
                case None:
                    self._check(deadline)
        return None

    def _answer(
        self, child: ChildProcess, prompt: Prompt, deadline: float, cancelled: Callable[[], bool]
    ) -> Iterator[str]:
        try:
            child.begin(prompt.as_job())
            while not cancelled():
                # Pieces that came while the caller was busy are still delivered after the deadline.
                match child.receive(min(POLL_SECONDS, deadline - time.monotonic())):
                    case Piece(text):
                        yield text
                    case Done(outcome):
                        self._conclude(outcome)
                        return
                    case None:
                        self._check(deadline)
        finally:
            child.stop()

    def _conclude(self, outcome: Outcome) -> None:
        if outcome == "crashed":
            self._count_crash()
        else:
            self._crashes = 0
        if outcome != "finished":
            raise self._error(outcome)

    def _start(self) -> ChildProcess:
        if self._crashes >= MOST_CRASHES_IN_A_ROW:
            raise self._error("given-up")
        try:
            child = self._child = ChildProcess(self._path)
        except OSError:
            raise self._error("crashed") from None
        return child

    def _count_crash(self) -> None:
        # There is no child when another thread closed it on purpose.
        if self._child:
            self._crashes += 1
            self.close()

    def _check(self, deadline: float) -> None:
        if time.monotonic() >= deadline:
            raise self._error("late")

    def _error(self, reason: Reason) -> LanguageModelError:
        return LanguageModelError(EXPLANATIONS[reason].format(path=self._path), reason)
