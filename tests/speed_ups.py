"""A pytest plugin that spares every test the costs which prove nothing. It loads before the program does."""

import gc
import os
import shutil
import tempfile
from pathlib import Path
from unittest.mock import patch

import pytest
from werkzeug.routing import Rule

MEMORY, DISK = Path("/dev/shm"), Path("/var/tmp")
_ROOM_BYTES = 3 * 10**9


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests():
    """Before numpy is imported: its idle threads spin, on cores that other tests are using."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_configure():
    """The diary syncs each write, which costs nothing in memory. Set TMPDIR to test on a disk."""
    is_roomy = MEMORY.is_dir() and shutil.disk_usage(MEMORY).free > _ROOM_BYTES
    if is_roomy and "TMPDIR" not in os.environ and not os.statvfs(MEMORY).f_flag & os.ST_NOEXEC:
        tempfile.tempdir = str(MEMORY)


def on_another_disk(folder):
    """A temporary folder that stands for a USB stick."""
    other = next(it for it in (MEMORY, DISK) if it.stat().st_dev != folder.stat().st_dev)
    return tempfile.TemporaryDirectory(dir=other)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    gc.disable()
    try:
        return (yield)
    finally:
        gc.enable()


def pytest_collection_modifyitems(config, items):
    """Idle workers take tests from the end of another's queue, so the longest must not be left there."""

    def turn(test):
        is_real = bool(test.get_closest_marker("real"))
        return not is_real, not (is_real and test.path.parent.name in ("whole", "web"))

    if hasattr(config, "workerinput"):
        items.sort(key=turn)


@pytest.fixture(scope="module", autouse=True)
def _old_objects_are_left_alone():
    """Locking a diary collects garbage, which would walk through every test and dictionary each time."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _addresses_are_compiled_once():
    """Werkzeug compiles two functions for each address of each app, which is most of making one."""
    compiled, compile_builder = {}, Rule._compile_builder

    def remembered(rule, append_unknown):
        if (key := (rule.rule, repr(rule.defaults), append_unknown)) not in compiled:
            compiled[key] = compile_builder(rule, append_unknown)
        return compiled[key]

    with patch.object(Rule, "_compile_builder", remembered):
        yield
