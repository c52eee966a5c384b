"""The `daystone` command."""

import io
import os
import resource
import sys

import click

from daystone.base.errors import DaystoneError, explained
from daystone.cli import corrections, diary, exchange, keys, life, reminders, repair, sharing, talk, words
from daystone.cli.backup import restore, targets
from daystone.cli.machine import bench, demo, doctor, models
from daystone.cli.output import json_option, warn
from daystone.cli.service import locking, run, serve


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="daystone")
@json_option
def daystone() -> None:
    """A private voice diary. Begin with `daystone demo`, or `daystone run`."""


for module in (
    *(keys, models, diary, talk, corrections, words, exchange, life, reminders, sharing),
    *(run, serve, locking, targets, restore, repair, demo, doctor, bench),
):
    for command in module.COMMANDS:
        daystone.add_command(command)


def main() -> None:
    os.umask(0o077)
    # A core dump would put the key and the diary's text on disk.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        with explained():
            daystone()
    except DaystoneError as error:
        warn(str(error))
        sys.exit(error.exit_code)
