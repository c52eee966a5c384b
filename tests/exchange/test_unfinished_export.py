"""An export that does not finish leaves nothing readable."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from daystone.diary.entry import Scope, Utterance
from daystone.exchange.exporting import Export, format_for
from daystone.exchange.staging import folder_aside, new_file, write_new
from tests.fakes import at

# The real command, which waits for a signal once it has written an entry.
HALTING = """
import time
from daystone.cli.main import main
from daystone.exchange import exporting

def entries(self, whole=exporting.Export._entries):
    yield from whole(self)
    print("written", flush=True)
    time.sleep(600)

exporting.Export._entries = entries
main()
"""


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def export(diary):
    diary.recordings.store(diary.scribe.add(Utterance("Rain.", "en", at(), heard_by="fake")).id, b"OggS")
    return Export(diary, Scope.on_screen())


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL], ids=["TERM", "KILL"])
def test_a_signal_leaves_nothing(export, terminal, vault, tmp_path, out, ending):
    with subprocess.Popen(
        [sys.executable, "-c", HALTING, "export", out / "notes"],
        env=terminal.environment | {"DAYSTONE_HOME": str(tmp_path / "home")},
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as command:
        assert command.stdout.readline() == b"written\n"
        assert len(list(out.rglob("*.md"))) == 1
        os.killpg(command.pid, ending)
        if ending == signal.SIGKILL:
            # The output ends when the process that clears up does.
            command.stdout.read()
    assert (command.returncode in (128 + ending, -signal.SIGKILL), list(out.iterdir())) == (True, [])


@pytest.mark.parametrize(("name", "chosen"), [("a.zip", "dayone"), ("a.jsonl", "native"), ("", "markdown")])
@pytest.mark.parametrize("step", ["fsync", "rename"])
def test_a_full_disk_leaves_nothing(export, out, monkeypatch, name, chosen, step):
    real = getattr(os, step)

    def fill_up(*arguments):
        # Of the moves into place, the last.
        if step == "fsync" or [*Path(arguments[0]).parent.iterdir()] == [Path(arguments[0])]:
            monkeypatch.undo()
            raise OSError(errno.ENOSPC, "No space left on device")
        real(*arguments)

    monkeypatch.setattr(os, step, fill_up)
    with pytest.raises(OSError, match="No space"):
        export.write(out / name, chosen)
    assert list(out.iterdir()) == []


def test_a_file_has_no_name_until_it_is_whole(out):
    with new_file(out / "a") as file:
        file.write(b"Rain.")
        assert list(out.iterdir()) == []
    assert (out / "a").read_bytes() == b"Rain."


def test_a_disk_with_no_unnamed_files_takes_an_export(export, out, monkeypatch):
    # A folder that is opened for writing is refused, as on a kernel without the flag.
    monkeypatch.setattr(os, "O_TMPFILE", os.O_DIRECTORY)
    export.write(out / "a.journal", "jrnl-text")
    assert "Rain." in (out / "a.journal").read_text()


def test_the_next_export_clears_what_a_power_cut_left_but_not_one_that_is_running(export, out):
    with folder_aside(out) as running:
        (left := out / "unfinished-export-abcd1234").mkdir()
        (left / "a.md").write_text("Rain.")
        export.write(out, format_for(out, None))
        assert (left.exists(), running.exists()) == (False, True)


def test_a_file_that_appears_meanwhile_is_not_replaced(diary, export, out):
    with pytest.raises(FileExistsError):
        Export(diary, Scope.on_screen(), lambda _: (out / "a.jsonl").write_text("Mine.")).write(
            out / "a.jsonl", "native"
        )
    assert [path.read_text() for path in out.iterdir()] == ["Mine."]


def test_nor_is_one_replaced_by_a_calendar(out):
    write_new(out / "a.ics", b"Mine.")
    with pytest.raises(FileExistsError):
        write_new(out / "a.ics", b"Other.")
    assert [path.read_text() for path in out.iterdir()] == ["Mine."]
