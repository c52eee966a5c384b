import pytest

from daystone.app.device import Device
from daystone.app.new_models import fetch_models
from daystone.base.settings import Places
from tests.backup.servers import free_port


@pytest.fixture
def told():
    return []


@pytest.fixture
def device(tmp_path, monkeypatch, told):
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{free_port()}")
    return Device(Places(tmp_path, tmp_path / "models"), told.append)


def test_every_model_that_cannot_be_had_is_named_with_its_reason(device, told):
    roles = {model.role for model in device.models.listing()}
    assert "voice-zh" in roles
    assert fetch_models(device, with_restricted=True) == roles
    assert {line.partition(": Cannot reach")[0] for line in told} == roles


def test_a_fetch_that_ends_without_an_answer_is_reported(device, told):
    (device.places.home / "settings.toml").write_text("[")
    assert fetch_models(device, with_restricted=False) == set()
    assert len(told) == 1
