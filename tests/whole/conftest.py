import re

import pytest

from daystone.app.engines import Engines
from tests.whole.household import Household


@pytest.fixture(scope="session")
def engines(real_models):
    engines = Engines(real_models, "en")
    yield engines
    engines.forget()


@pytest.fixture(scope="session")
def speak(engines):
    return engines.voice("en").speak


@pytest.fixture(scope="session")
def words_in(engines):
    return lambda sounds: set(re.findall(r"\w+", engines.quick().transcribe(sounds).text.lower()))


@pytest.fixture
def home(tmp_path, monkeypatch):
    with Household(tmp_path / "home", monkeypatch) as household:
        yield household
