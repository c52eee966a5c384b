"""The real child process around a writer that acts out its request, and needs no model."""

import os
import resource
import signal
import sys
import time
from pathlib import Path
from types import SimpleNamespace

from daystone.engines.llama import child


class ScriptedWriter:
    def __init__(self, model, stopped):
        self.stopped = stopped

    def answer(self, job, emit):
        match job.turns[-1]:
            case "who are you":
                emit(str(os.getpid()))
            case "describe yourself":
                emit(f"{os.nice(0)} {resource.getrlimit(resource.RLIMIT_CORE)[1]}")
            case "crash":
                os.kill(os.getpid(), signal.SIGKILL)
            case "hang":
                emit(str(os.getpid()))
                time.sleep(600)
            case "read for ever":
                while not self.stopped():
                    time.sleep(0.001)
            case "write for ever":
                while not self.stopped():
                    emit("stale")
                    time.sleep(0.001)
            case words:
                print("noise", flush=True)
                print("noise", file=sys.stderr, flush=True)
                for word in words.split():
                    emit(word)
        return "finished"


if __name__ == "__main__":
    sys.modules["daystone.engines.llama.writer"] = SimpleNamespace(Writer=ScriptedWriter)
    child.main(Path(sys.argv[1]))
