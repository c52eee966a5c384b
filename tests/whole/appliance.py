"""The real appliance as a process, on a private sound server."""

import json
import queue
import subprocess
import sys
import threading
import time
from pathlib import Path

PATIENCE = 120
ON_MOCK_PIN = (sys.executable, "-P", str(Path(__file__).with_name("with_mock_pin.py")))


class RunningAppliance:
    def __init__(self, terminal, server, button, *options):
        program = ON_MOCK_PIN if button == "gpio" else terminal.program
        self.log = terminal.folder / "appliance.log"
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*program, "run", "--button", button, "--events", *options],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=terminal.environment | server.environment,
                cwd=terminal.folder / "work",
                bufsize=0,
            )
        self._events = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def send(self, line=""):
        self.process.stdin.write(f"{line}\n".encode())

    def expect(self, *events):
        """Returns the time at which the last of them came."""
        for event in events:
            came, when = self._events.get(timeout=PATIENCE)
            assert came == {"event": event}, self.log.read_text()
        return when

    def _read(self):
        for line in self.process.stdout:
            self._events.put((json.loads(line), time.monotonic()))
        self._events.put((None, None))
