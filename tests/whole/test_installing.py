"""Daystone works away from its checkout, with only what it declares."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from daystone.audio.decoding import read_sound_file
from tests.conftest import Terminal
from tests.whole.test_real_loop import are_mostly_in

pytestmark = pytest.mark.real

PROJECT = Path(__file__).parents[2]
SHIPPED = ("device", "models", "pyproject.toml", "README.md", "LICENSE")
SEEDING = """
import sys

if sys.orig_argv[-2:] == ["demo", "--json"]:
    import daystone, onnxruntime

    onnxruntime.set_seed(0)
"""


def run(*command, **options):
    subprocess.run([str(part) for part in command], check=True, **options)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    for name in SHIPPED:
        if (PROJECT / name).is_dir():
            shutil.copytree(
                PROJECT / name, folder / name, symlinks=True, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(PROJECT / name, folder)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for command in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Test"]):
        run("git", *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    # The demo asks its questions in Piper's voice, which is now and then misheard unless it is seeded.
    [packages] = folder.glob("lib/python*/site-packages")
    (packages / "sitecustomize.py").write_text(SEEDING)
    yield folder
    shutil.rmtree(folder)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_runs_from_an_install(source, repository, environment, tmp_path, words_in):
    wanted = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", repository, capture_output=True)
        [wanted] = (tmp_path / "dist").glob("*.whl")
    pip = (environment / "bin" / "python", "-m", "pip", "--quiet", "--disable-pip-version-check")
    run(*pip, "uninstall", "--yes", "daystone")
    run(*pip, "install", "--no-compile", "--constraint", PROJECT / "constraints.txt", wanted)

    terminal = Terminal(tmp_path, [environment / "bin" / "daystone"]).with_models()
    turns = terminal.json("demo")

    english, mandarin = turns[: len(turns) // 2], turns[len(turns) // 2 :]
    assert "harbour" in english[1]["reply"]
    assert "码头" in mandarin[1]["reply"]
    assert [turn["intent"] for turn in mandarin] == ["entry", *["question"] * 4, "recap"]
    heard = words_in(read_sound_file(tmp_path / "work" / english[1]["wav"], 16_000))
    assert are_mostly_in(heard, "watch boats knew every skipper name")
    assert not terminal.home.exists()
    assert list((tmp_path / "tmp").iterdir()) == []
