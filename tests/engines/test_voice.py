import json
import logging
import os
import socket

import numpy as np
import pytest

from daystone.base.errors import ModelMissingError
from daystone.engines.voice import EspeakVoice, PiperVoice

MANDARIN = "cmn-latn-pinyin"


@pytest.mark.parametrize("config", [None, "{", "[]", "{}"])
def test_a_piper_voice_that_does_not_load_is_reported_when_first_used(tmp_path, config):
    (tmp_path / "voice.onnx").write_bytes(b"not a model")
    if config:
        (tmp_path / "voice.onnx.json").write_text(config)
    voice = PiperVoice(tmp_path / "voice.onnx")
    with pytest.raises(ModelMissingError, match="does not load"):
        voice.speak("hello")


def test_a_piper_voice_that_would_download_is_refused(tmp_path):
    (tmp_path / "voice.onnx.json").write_text(json.dumps({"phoneme_type": "pinyin"}))
    with pytest.raises(ModelMissingError, match="download"):
        PiperVoice(tmp_path / "voice.onnx").speak("hello")


def test_a_missing_espeak_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not EspeakVoice.installed()
    with pytest.raises(ModelMissingError, match="espeak-ng package"):
        EspeakVoice(MANDARIN).speak("你好")


def test_espeak_gets_its_text_as_pinyin_on_standard_input_only(tmp_path, monkeypatch):
    program = tmp_path / "espeak-ng"
    program.write_text('#!/bin/sh\necho "$@" > "$0.arguments"\n/bin/cat > "$0.input"\nexit 1\n')
    program.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ModelMissingError) as failure:
        EspeakVoice(MANDARIN).speak("[[银行]]")
    assert (tmp_path / "espeak-ng.input").read_text() == "yin2 hang2"
    assert "hang2" not in (tmp_path / "espeak-ng.arguments").read_text() + str(failure.value)


@pytest.mark.real
def test_espeak_leaves_the_sound_server_alone(tmp_path, monkeypatch):
    with socket.socket(socket.AF_UNIX) as server:
        monkeypatch.chdir(tmp_path)
        server.bind("pulse")
        server.listen()
        server.setblocking(False)
        monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path / 'pulse'}")
        assert EspeakVoice(MANDARIN).speak("你好").seconds > 0.3
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.fixture(params=["piper", "espeak"])
def voice(request, real_models):
    return PiperVoice(real_models.require("voice-en")) if request.param == "piper" else EspeakVoice("en")


@pytest.mark.real
def test_speaking_leaves_no_file_and_no_log(voice, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "TMPDIR"):
        monkeypatch.setenv(name, os.fspath(tmp_path))
    with caplog.at_level(logging.DEBUG):
        sound = voice.speak("The lantern\x00 is in the shed. It is green.")
    assert sound.seconds > 1.5
    assert 0.1 < np.abs(sound.samples).max() <= 1
    assert "lantern" not in caplog.text
    assert not list(tmp_path.iterdir())


@pytest.mark.real
def test_nothing_to_say_is_no_sound(voice):
    assert voice.speak(" ").seconds == 0
