import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from daystone.backup.targets import Targets
from daystone.base.preferences import Preferences
from daystone.base.settings import Places
from daystone.cli.main import daystone
from daystone.conversation import delivery
from daystone.conversation.conversation import Conversation
from daystone.conversation.stand_in import StandIn, new_history
from daystone.diary.entry import Utterance
from daystone.engines.models.store import ModelStore
from daystone.search.retelling import Reteller
from daystone.text.language import languages
from daystone.vault import keys, passphrases
from daystone.vault.keys import RootKey
from daystone.vault.vault import Vault
from daystone.whole_diary import Diary
from tests.fakes import NOW, FakeClock, FakeEmbedder, at
from tests.forking import LIGHT_STRETCHING_KIB, run_forked, seed_voices
from tests.lives import Life
from tests.speed_ups import DISK

MODELS_FOLDER = Places.from_environment().models
PASSPHRASE = "four unrelated test words"
PROGRAM = (sys.executable, "-m", "daystone")
COMMAND_SECONDS = 600

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def quick_passphrases():
    """A command that starts cold still stretches a new passphrase in full."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(keys, "STRETCHING_KIB", LIGHT_STRETCHING_KIB)
        patch.setattr(passphrases, "is_guessable", cache(passphrases.is_guessable))
        yield


@pytest.fixture(autouse=True)
def untaught_languages():
    """A diary teaches its words to the whole process."""
    yield
    for language in languages().values():
        language.teach([])


@pytest.fixture
def real_disk():
    """A folder whose writes take time to sync, which those of `tmp_path` may not."""
    with tempfile.TemporaryDirectory(dir=DISK) as folder:
        yield Path(folder)


@pytest.fixture(scope="session")
def real_models():
    seed_voices()
    return ModelStore(MODELS_FOLDER, "demo")


@pytest.fixture(scope="session")
def empty_vault(tmp_path_factory):
    home, root = tmp_path_factory.mktemp("empty"), RootKey.generate()
    Vault(home).create(root, PASSPHRASE)
    return home, root


@pytest.fixture
def vault(tmp_path, empty_vault):
    """A real, open vault."""
    home, root = empty_vault
    opened = Vault(shutil.copytree(home, tmp_path / "home")).open(root)
    yield opened
    opened.database.close()


@pytest.fixture
def diary(vault):
    return Diary(vault, FakeEmbedder())


class Owner:
    """Someone who keeps a diary and talks to it."""

    def __init__(self, diary, session):
        self.diary, self.session = diary, session
        self.language_models = {}
        self.conversation = Conversation(diary, Reteller(self.language_models), languages()["en"], session)

    def wrote(self, time, text, **details):
        said = self.conversation.typed(text, at(time))
        entry = self.diary.entries.add(Utterance(said.text, said.language, said.moment, **details))
        self.diary.search.vectors.embed_some()
        return entry

    def says(self, text, now=NOW):
        return self.conversation.answer(self.conversation.typed(text, at(now))).reply

    def hears(self, text, now=NOW):
        """The whole reply to `text`, listened to until its end."""
        return self.is_answered(text, now).text

    def is_answered(self, text, now=NOW):
        turn = self.conversation.answer(self.conversation.typed(text, at(now)))
        assert turn.reply.text
        delivery.confirm(self.diary, turn, at(now))
        return turn.reply

    def rests(self, now=NOW):
        """What the box does by itself in idle time, short of hearing and indexing."""
        diary, today = self.diary, at(now).diary_day
        while diary.insight.reader.read_some():
            pass
        while diary.recaps.day_pages.write_next(today) or diary.recaps.portraits.make_next(today):
            pass
        diary.resurfacing.offers.prepare(at(now))

    def stand_in(self, audience):
        return StandIn(self.diary, self.session, languages()["en"], audience, new_history())


@pytest.fixture
def owner(vault, diary, tmp_path):
    preferences, targets = Preferences(tmp_path / "preferences.json"), Targets(vault.database)
    return Owner(diary, SimpleNamespace(preferences=preferences, clock=FakeClock(), targets=targets))


@pytest.fixture(params=["en", "zh"])
def life(request, owner):
    return Life(owner, request.param)


class Terminal:
    """Runs the real command, with a home, a temporary folder and a diary of its own."""

    def __init__(self, folder, program=PROGRAM):
        self.folder = folder
        self.program = list(program)
        self.home = folder / "diary"
        for name in ("user", "tmp", "work"):
            (folder / name).mkdir()
        (folder / "passphrase").write_text(PASSPHRASE + "\n")
        (folder / "asound.conf").write_text("pcm.absent { type hw card 99 }")
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder / "user"),
            "TMPDIR": str(folder / "tmp"),
            "TZ": "Europe/London",
            # Hides the sound server that the person running the tests is listening to.
            "ALSA_CONFIG_PATH": str(folder / "asound.conf"),
            "DAYSTONE_HOME": str(self.home),
            "DAYSTONE_MODELS": str(folder / "no-models"),
            "DAYSTONE_PASSPHRASE_FILE": str(folder / "passphrase"),
        }

    def with_models(self):
        self.environment["DAYSTONE_MODELS"] = str(MODELS_FOLDER)
        return self

    def run(self, *arguments, stdin="", exit_code=0, under=()):
        done = self._run([str(argument) for argument in arguments], stdin, under)
        assert "Traceback" not in done.stderr
        assert done.returncode == exit_code, done.stderr
        return done

    def json(self, *arguments, **options):
        return [json.loads(line) for line in self.run(*arguments, "--json", **options).stdout.splitlines()]

    def files(self):
        return {path: path.read_bytes() for path in Path(self.home).rglob("*") if path.is_file()}

    def _run(self, arguments, stdin, under):
        return subprocess.run(
            [*under, *self.program, *arguments],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=self.environment,
            cwd=self.folder / "work",
            start_new_session=True,
            timeout=COMMAND_SECONDS,
        )


class QuickTerminal(Terminal):
    """Its commands start warm and stretch lightly, unless a test changes how Python starts."""

    def _run(self, arguments, stdin, under):
        if under or self.program != list(PROGRAM) or any(it.startswith("PYTHON") for it in self.environment):
            return super()._run(arguments, stdin, under)
        return run_forked(arguments, stdin, self.environment, self.folder / "work", COMMAND_SECONDS)


@pytest.fixture
def terminal(tmp_path):
    return QuickTerminal(tmp_path)


@pytest.fixture
def cli(terminal):
    """A terminal with a new diary and no models."""
    made = CliRunner().invoke(daystone, ["init", "--models", "demo", "--json"], env=terminal.environment)
    terminal.recovery_key = json.loads(made.stdout)["recovery_key"]
    return terminal
