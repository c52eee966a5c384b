"""What the running appliance prints."""

import sys
import threading
import time
from itertools import pairwise

import click

from daystone.appliance.events import Event, Stage
from daystone.cli.output import as_json, plain, warn
from daystone.errors import DaystoneError
from daystone.skills.reply import Turn

# Each stage is named by the point that ends it.
_STAGES = {"saved": "seal", "answered": "hear and look up", "voiced": "first clause", "speaking": "speaker"}


class Console:
    def __init__(self, as_events: bool, with_timings: bool, ready: str) -> None:
        self._as_events = as_events
        self._with_timings = with_timings
        self._lines: dict[Event, str] = {"ready": ready, "listening": "Listening..."}
        self._times: dict[str, float] = {}
        self._printing = threading.Lock()

    def event(self, event: Event) -> None:
        with self._printing:
            self._times.setdefault(event, time.monotonic())
            if self._as_events:
                click.echo(as_json({"event": event}))
            elif event in self._lines:
                click.echo(self._lines[event])
            if event == "speaking" and self._with_timings:
                warn(as_json({"seconds": self._stages()}))

    def stage(self, stage: Stage) -> None:
        if stage == "released":
            self._times = {}
        self._times.setdefault(stage, time.monotonic())

    def answered(self, turn: Turn) -> None:
        # Anything but a terminal may be a log.
        if not self._as_events and sys.stdout.isatty():
            click.echo(plain(f"You: {turn.heard}\nDaystone: {turn.reply.text}"))

    def trouble(self, error: DaystoneError) -> None:
        warn(str(error))

    def _stages(self) -> dict[str, float]:
        points = [point for point in ("released", *_STAGES) if point in self._times]
        return {
            _STAGES[end]: round(self._times[end] - self._times[start], 3) for start, end in pairwise(points)
        }
