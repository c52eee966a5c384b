"""What the running appliance prints."""

import sys
import threading
import time
from contextlib import suppress
from itertools import pairwise

import click

from daystone.appliance.events import Event, Stage
from daystone.base.errors import DaystoneError
from daystone.cli.output import as_json, plain
from daystone.conversation.dialogue import Turn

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
                _print(as_json({"event": event}))
            elif event in self._lines:
                _print(self._lines[event])
            if event == "speaking" and self._with_timings:
                _print(as_json({"seconds": self._stages()}), err=True)

    def stage(self, stage: Stage) -> None:
        if stage == "released":
            self._times = {}
        self._times.setdefault(stage, time.monotonic())

    def answered(self, turn: Turn) -> None:
        # Anything but a terminal may be a log.
        if not self._as_events and sys.stdout.isatty():
            _print(plain(f"You: {turn.heard}\nDaystone: {turn.reply.text}"))

    def trouble(self, error: DaystoneError) -> None:
        _print(plain(str(error)), err=True)

    def _stages(self) -> dict[str, float]:
        points = [point for point in ("released", *_STAGES) if point in self._times]
        return {
            _STAGES[end]: round(self._times[end] - self._times[start], 3) for start, end in pairwise(points)
        }


def _print(line: str, err: bool = False) -> None:
    """The diary goes on when whoever was reading has gone."""
    with suppress(OSError):
        click.echo(line, err=err)
