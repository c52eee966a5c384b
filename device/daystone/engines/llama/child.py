"""The child process: load the model named on the command line, then answer jobs until the parent goes."""

import ctypes
import os
import resource
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue

import msgspec

from daystone.engines.llama import faster
from daystone.engines.llama.messages import Done, Piece, Stop, WritingJob, as_line

NICENESS = 10
PR_SET_DUMPABLE = 4


def main(model: Path) -> None:
    _keep_to_itself()
    send = _take_standard_output()
    jobs: SimpleQueue[WritingJob] = SimpleQueue()
    stopped = threading.Event()
    threading.Thread(target=_listen, args=(jobs, stopped), daemon=True).start()
    # Imported last: llama.cpp can crash as it loads, and by now that leaves no core dump.
    faster.load_if_it_runs_here()
    from daystone.engines.llama.writer import Writer

    try:
        writer = Writer(model, stopped.is_set)
    except Exception:  # Whatever went wrong, the parent needs to hear it as a failure to load.
        send(Done("unloadable"))
        return
    send(Done("finished"))
    while True:
        send(Done(writer.answer(jobs.get(), lambda text: send(Piece(text)))))


def _keep_to_itself() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(NICENESS)
    # A core dump would put diary text on the disk, and a system's dump collector may disregard the limit.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)


def _take_standard_output() -> Callable[[Piece | Done], None]:
    """Move the pipe to a descriptor of its own, so that nothing a library prints can get into it."""
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def send(message: Piece | Done) -> None:
        pipe.write(as_line(message))
        pipe.flush()

    return send


def _listen(jobs: SimpleQueue[WritingJob], stopped: threading.Event) -> None:
    """The pipe ends when the parent does, however it died, and this process ends with it."""
    try:
        for line in os.fdopen(os.dup(sys.stdin.fileno()), "rb"):
            message = msgspec.json.decode(line, type=WritingJob | Stop)
            if isinstance(message, Stop):
                stopped.set()
            else:
                stopped.clear()
                jobs.put(message)
    finally:
        os._exit(0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
