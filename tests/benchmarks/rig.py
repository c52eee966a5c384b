"""The real appliance on a virtual microphone, with a sample diary, for the benchmarks."""

import json
import tempfile
import time
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
from dateutil.relativedelta import relativedelta

from daystone.app.device import Device
from daystone.app.session import Session
from daystone.audio import Sound, join, silence
from daystone.base.settings import Places
from daystone.text.language import languages
from tests.conftest import MODELS_FOLDER, PASSPHRASE, Terminal
from tests.sound_server import sound_server

QUESTIONS = [
    "What did I do a year ago?",
    "Where are the passports?",
    "What did I do yesterday?",
    "When did I last go to pottery?",
    "Tell me about the lighthouse.",
]


@contextmanager
def rig(model_set):
    """Yields a terminal, a sound server, and the same diary opened in this process."""
    with tempfile.TemporaryDirectory() as folder, sound_server() as server:
        terminal = Terminal(Path(folder)).with_models()
        terminal.run("init", "--models", model_set)
        now = datetime.now() - timedelta(hours=4)
        lines = [
            json.dumps(
                {"text": it.text, "time": f"{now - relativedelta(years=it.years_ago, days=it.days_ago):%F}"}
            )
            for it in languages()["en"].sample.entries
        ]
        (Path(folder) / "sample.jsonl").write_text("\n".join(lines))
        terminal.run("import", Path(folder) / "sample.jsonl")
        device = Device(Places(terminal.home, MODELS_FOLDER))
        with closing(Session(device, device.vault.unlock(PASSPHRASE))) as session:
            yield terminal, server, session


def to_last_word(sound):
    return Sound(sound.samples[: np.flatnonzero(np.abs(sound.samples) > 0.02)[-1]], sound.rate)


def turn(box, server, speech, pause):
    """Seconds from the release to the first spoken sample. The reply is then cut short with a tap."""
    box.send()
    box.expect("listening")
    server.say(join([silence(0.2), speech, silence(pause)], speech.rate))
    released = time.monotonic()
    box.send()
    seconds = box.expect("saved", "speaking") - released
    box.send()
    box.expect("idle")
    return seconds
