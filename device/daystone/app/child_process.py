"""Work in a process of its own. A typed order goes to its standard input, and a typed answer comes back."""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import msgspec

from daystone.app.device import Device
from daystone.base.errors import DaystoneError, explained
from daystone.base.settings import Places

Order = TypeVar("Order")


def start(module: str, order: object, places: Places, **options: Any) -> subprocess.Popen[bytes]:
    """`module` calls `obey` when it is run. The options are Popen's."""
    folders = {"DAYSTONE_HOME": str(places.home), "DAYSTONE_MODELS": str(places.models)}
    process: subprocess.Popen[bytes] = subprocess.Popen(
        [sys.executable, "-P", "-m", module], stdin=subprocess.PIPE, env=os.environ | folders, **options
    )
    assert process.stdin
    with process.stdin:
        process.stdin.write(msgspec.json.encode(order))
    return process


def obey(kind: type[Order], work: Callable[[Device, Order], object], failure: str) -> None:
    """What `work` returns goes to standard output, and whatever it prints to standard error."""
    tell = partial(print, file=sys.stderr)
    try:
        with explained(), os.fdopen(os.dup(1), "wb") as answer:
            os.dup2(2, 1)
            order = msgspec.json.decode(sys.stdin.buffer.read(), type=kind)
            answer.write(msgspec.json.encode(work(Device(Places.from_environment(), tell), order)))
    except DaystoneError as error:
        tell(failure, error)
        sys.exit(error.exit_code)
