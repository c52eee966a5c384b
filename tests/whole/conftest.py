import re
from functools import cache

import pytest

from daystone.app.engines import Engines
from daystone.engines.voice import PiperVoice
from tests.whole.household import Household


@pytest.fixture(scope="session")
def engines(real_models):
    engines = Engines(real_models, "en")
    yield engines
    engines.forget()


@pytest.fixture(scope="session")
def speak(real_models):
    """With a new voice for each text, so that its sound does not depend on which tests ran before."""
    return cache(lambda text: PiperVoice(real_models.require("voice-en")).speak(text))


@pytest.fixture(scope="session")
def words_in(engines):
    return lambda sounds: set(re.findall(r"\w+", engines.quick().transcribe(sounds).text.lower()))


@pytest.fixture
def home(tmp_path, monkeypatch):
    with Household(tmp_path / "home", monkeypatch) as household:
        yield household
