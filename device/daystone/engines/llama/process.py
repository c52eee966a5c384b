"""The parent's hold on the child process. Threads work the pipes, so a frozen child blocks no caller."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO

import msgspec

from daystone.engines.llama.messages import Done, Piece, Stop, WritingJob, as_line

# -P keeps the working folder off the import path.
COMMAND = (sys.executable, "-P", "-m", "daystone.engines.llama.child")
ENVIRONMENT = {
    # On a fatal error llama.cpp would attach a debugger to the process that holds diary text.
    "GGML_NO_BACKTRACE": "1",
    # Threads that spin while they wait would take the cores that hearing and speaking need.
    "OMP_WAIT_POLICY": "PASSIVE",
}
# A child that has not answered after this long is hung. Loading reads gigabytes from an SD card.
LOADING_SECONDS = 300.0
STOPPING_SECONDS = 10.0


class ChildProcess:
    def __init__(self, model: Path) -> None:
        self._process = subprocess.Popen(
            [*COMMAND, str(model)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | ENVIRONMENT,
            process_group=0,  # Out of the terminal's reach from its first instant.
        )
        self.busy = True
        self.loading = True
        self._answer_due: float | None = time.monotonic() + LOADING_SECONDS
        self._outgoing: SimpleQueue[bytes] = SimpleQueue()
        self._incoming: SimpleQueue[Piece | Done] = SimpleQueue()
        threading.Thread(target=self._send_all, args=(self._process.stdin,), daemon=True).start()
        threading.Thread(target=self._receive_all, args=(self._process.stdout,), daemon=True).start()

    def begin(self, job: WritingJob) -> None:
        self.busy = True
        self._outgoing.put(as_line(job))

    def stop(self) -> None:
        """Ask the child to drop its job, without waiting. It stays busy until its `Done` is received."""
        if self.busy:
            self._answer_due = time.monotonic() + STOPPING_SECONDS
            self._outgoing.put(as_line(Stop()))

    def receive(self, seconds: float) -> Piece | Done | None:
        try:
            message = self._incoming.get(timeout=max(seconds, 0))
        except Empty:
            return None
        if isinstance(message, Done):
            self.busy = self.loading = False
            self._answer_due = None
        return message

    def is_lost(self) -> bool:
        """Hung, or dead with nothing left to say. A busy child's death arrives through `receive`."""
        if not self.busy:
            return self._process.poll() is not None
        return self._answer_due is not None and time.monotonic() > self._answer_due and self._incoming.empty()

    def kill(self) -> None:
        self._process.kill()
        self._outgoing.put(b"")
        # A process stuck on a failing disk cannot die yet; subprocess reaps it later.
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout=1)

    def _send_all(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while line := self._outgoing.get():
                pipe.write(line)
                pipe.flush()

    def _receive_all(self, pipe: IO[bytes]) -> None:
        with suppress(msgspec.DecodeError), pipe:
            for line in pipe:
                self._incoming.put(msgspec.json.decode(line, type=Piece | Done))
        self._incoming.put(Done("crashed"))
