"""The `daystone` command."""

import atexit
import gc
import io
import os
import resource
import sys

import click

from daystone.base.errors import DaystoneError, explained
from daystone.cli.commands import LazyGroup
from daystone.cli.output import json_option, warn


@click.group(
    cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="daystone")
@json_option
def daystone() -> None:
    """A private voice diary. Begin with `daystone demo`, or `daystone run`."""


def main() -> None:
    os.umask(0o077)
    # A core dump would put the key and the diary's text on disk.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Python would otherwise search the languages' dictionaries for garbage on its way out.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        with explained():
            daystone()
    except DaystoneError as error:
        warn(error)
        sys.exit(error.exit_code)
