import json

import numpy as np
import pytest

from daystone.audio import Sound, silence
from daystone.audio.decoding import read_sound_file
from daystone.audio.wav import write_wav
from tests.audio_files import FORMATS, save
from tests.conftest import MODELS_FOLDER

pytestmark = pytest.mark.real


def test_every_format_becomes_an_entry_and_a_bad_file_stops_no_other(cli, tmp_path, speak):
    sound = speak("We had a picnic in the garden.")
    files = [save(tmp_path / name, sound, *encoding) for name, *encoding in FORMATS]
    write_wav(tmp_path / "silence.wav", [silence(3)])
    write_wav(tmp_path / "hiss.wav", [Sound(np.random.default_rng(0).normal(0, 0.05, 48_000).astype("f"))])
    others = [tmp_path / name for name in ("absent.wav", "silence.wav", "hiss.wav")]
    entries = cli.with_models().json("add", "--audio", *others, *files, exit_code=2)
    assert [entry["ref"] for entry in entries] == [file.name for file in files]
    assert all("garden" in entry["text"] for entry in entries)


def test_a_recording_made_before_the_models_came_is_filed_and_can_be_played(cli, tmp_path, speak, words_in):
    write_wav(tmp_path / "memo.wav", [speak("We had a picnic in the garden.")])
    cli.run("talk", "--audio", tmp_path / "memo.wav", exit_code=7)
    cli.with_models().run("catch-up")
    assert "garden" in cli.json("list")[0]["text"]
    cli.run("talk", "Play the recording", "--say-to", tmp_path / "reply.wav")
    assert {"voice", "garden"} <= words_in(read_sound_file(tmp_path / "reply.wav", 16_000))


def test_the_owners_own_careful_recogniser_listens_again(cli, tmp_path, speak, real_models):
    write_wav(tmp_path / "memo.wav", [speak("We had a picnic in the garden.")])
    cli.with_models().run("talk", "--audio", tmp_path / "memo.wav")
    path = json.dumps(str(real_models.require("quick-recogniser")))
    (cli.home / "settings.toml").write_text(f'[models]\nset = "demo"\ncareful-recogniser = {path}\n')
    cli.run("catch-up")
    assert "garden" in cli.json("list")[0]["text"]


def test_a_missing_mandarin_voice_is_stood_in_for_and_said_once(cli, tmp_path):
    cli.environment["DAYSTONE_MODELS"] = str(MODELS_FOLDER)
    told = [
        cli.run("talk", "今天去公园散步了。", "--say-to", tmp_path / "reply.wav").stderr for _ in range(2)
    ]
    assert ["中文语音" in stderr for stderr in told] == [True, False]
    assert max(abs(sound.samples).max() for sound in read_sound_file(tmp_path / "reply.wav", 16_000)) > 0.1


def test_a_question_finds_an_entry_in_the_other_language(cli):
    cli.with_models().run("add", "周末带孩子去了动物园。", "--at", "2026-03-01")
    cli.run("add", "Repaired the bicycle.", "--at", "2026-03-02")
    asked = "\n".join(
        json.dumps({"text": text})
        for text in ("When did I go to the zoo?", "我什么时候修的自行车", "When did I go to the opera?")
    )
    turns = cli.json("talk", "--jsonl", "--now", "2026-12-31", stdin=asked)
    assert [[source["day"] for source in turn["sources"]] for turn in turns] == [
        ["2026-03-01"],
        ["2026-03-02"],
        [],
    ]
