import os
from pathlib import Path

import platformdirs
import pytest

import daystone  # noqa: F401  (switches telemetry off before any test imports an engine)

MODELS_FOLDER = Path(os.environ.get("DAYSTONE_MODELS") or platformdirs.user_data_path("daystone") / "models")


@pytest.fixture(scope="session")
def real_models():
    from daystone.engines.models.store import ModelStore

    return ModelStore(MODELS_FOLDER, "demo")
