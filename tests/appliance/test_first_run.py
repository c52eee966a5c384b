import threading

import pytest

from daystone.app.device import Device
from daystone.appliance.first_run import FirstRun
from daystone.audio import join
from daystone.base.settings import Places
from daystone.engines.recogniser import WhisperRecogniser
from tests.benchmarks.hearing import hints, units
from tests.conftest import MODELS_FOLDER
from tests.fakes import FakeButton, FakeSpeaker


@pytest.mark.real
@pytest.mark.parametrize("has_models", [True, False])
def test_a_press_has_the_code_spoken_in_english_too_even_with_no_voice(tmp_path, real_models, has_models):
    device = Device(Places(tmp_path, MODELS_FOLDER if has_models else tmp_path))
    device.speaker, button = FakeSpeaker(), FakeButton()
    first_run = FirstRun(device)
    first_run.claim_code = "419572"
    button.watch = lambda report: threading.Thread(
        target=lambda: [report(it) for it in ("down", "gone")]
    ).start()
    assert first_run.await_diary(button) is None
    recogniser = WhisperRecogniser(
        real_models.require("quick-recogniser"), "quick", hints("en"), careful=True
    )
    heard = recogniser.transcribe([join(device.speaker.played, 16_000)]).text
    assert "419572" in "".join(filter(str.isdigit, heard)) or "four one nine five seven two" in " ".join(
        units(heard, "en")
    )
