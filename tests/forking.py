"""Runs the command in a process of its own, forked from one that has already loaded the program."""

import importlib
import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LIGHT_STRETCHING_KIB = 128

_CONTEXT = multiprocessing.get_context("forkserver")
# Each child would otherwise import pytest again, as the parent's main module.
_CONTEXT.set_forkserver_preload(["pytest", "tests.warm_program"])


def seed_voices():
    """Piper varies its delivery at random. With this, a newly loaded voice always begins alike."""
    import onnxruntime

    onnxruntime.set_seed(0)


def run_forked(arguments, stdin, environment, folder, timeout):
    """Like `subprocess.run`, in a new session."""
    with tempfile.TemporaryDirectory() as name:
        streams = [Path(name, stream) for stream in ("stdin", "stdout", "stderr")]
        for path, text in zip(streams, (stdin, "", ""), strict=True):
            path.write_text(text, encoding="utf-8")
        process = _CONTEXT.Process(target=_become_command, args=(arguments, streams, environment, folder))
        process.start()
        try:
            process.join(timeout)
            assert process.exitcode is not None, "The command did not end"
        finally:
            process.kill()
        printed = (path.read_text(encoding="utf-8") for path in streams[1:])
        return subprocess.CompletedProcess(arguments, process.exitcode, *printed)


def _become_command(arguments, streams, environment, folder):
    os.setsid()
    os.chdir(folder)
    for number, path in enumerate(streams):
        with path.open("ab" if number else "rb") as file:
            os.dup2(file.fileno(), number)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    tempfile.tempdir = None
    # The package sets variables of its own as it is imported.
    importlib.reload(importlib.import_module("daystone"))
    sys.argv = ["daystone", *arguments]
    runpy.run_module("daystone", run_name="__main__")
