import queue
import threading
import time
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from daystone.app.device import Device
from daystone.app.session import Session
from daystone.appliance.control import Order, send
from daystone.appliance.service import Service
from daystone.appliance.states import Limits
from daystone.base.cancellation import never
from daystone.base.settings import Places
from daystone.diary.entry import Scope
from daystone.text.language import languages
from daystone.vault.keys import RootKey
from tests.conftest import PASSPHRASE
from tests.fakes import FakeButton, FakeEngines, FakeLight, FakeMicrophone, FakeSpeaker

PATIENCE = 30
# No press is a hold, and no microphone is given up on, unless a test says so.
UNHURRIED = Limits(hold=PATIENCE, dead_microphone=PATIENCE, idle=0.05)


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Appliance:
    """The real loop, worker and vault, with fake models and hardware."""

    def __init__(self, home):
        self.home, self.root = home, RootKey.generate()
        self.button, self.light, self.microphone, self.speaker = (
            FakeButton(),
            FakeLight(),
            FakeMicrophone(),
            FakeSpeaker(),
        )
        self.engines = FakeEngines()
        self.recogniser, self.voice = self.engines.quick_one, self.engines.the_voice
        self.events, self.history, self.troubles = queue.Queue(), [], []
        self.running = ExitStack()
        self.device().vault.create(self.root, PASSPHRASE)

    def device(self):
        device = Device(Places(self.home, self.home / "no-models"))
        device.engines, device.microphone, device.speaker = self.engines, self.microphone, self.speaker
        return device

    def start(self, locked=False, **limits):
        self.service = Service(self.device(), self, has_button=True)
        self.service.start(None if locked else self.root)
        self.loop = self.running.enter_context(
            self.service.running_with(self.button, self.light, replace(UNHURRIED, **limits))
        )
        self.thread = threading.Thread(target=self.loop.run, daemon=True)
        self.thread.start()
        self.running.callback(self.thread.join, PATIENCE)
        self.running.callback(self.loop.stop)
        self.expect("ready")
        return self

    def event(self, event):
        self.history.append(event)
        self.events.put(event)

    def stage(self, stage):
        pass

    def answered(self, turn):
        pass

    def trouble(self, error):
        self.troubles.append(type(error))

    def expect(self, *events):
        assert tuple(self.events.get(timeout=PATIENCE) for _ in events) == events

    def begin(self, seconds):
        self.button.tap()
        self.expect("listening")
        self.microphone.hear(seconds)

    def turn(self, text=None, then="idle"):
        """Returns what was said in reply."""
        self.recogniser.texts = self.recogniser.texts if text is None else [text]
        self.voice.said.clear()
        self.begin(1)
        self.button.tap()
        self.expect("saved", "speaking", then)
        return " ".join(self.voice.said)

    def order(self, command, root=None):
        return send(self.home, Order(command, (root or self.root).recovery_key))

    def opened(self):
        return closing(Session(self.device(), self.root))

    def entries(self):
        with self.opened() as session:
            return list(session.diary.entries.oldest_first(Scope.on_screen()))

    def entries_at_end(self):
        self.running.close()
        assert not self.thread.is_alive()
        assert not self.microphone.is_open
        with self.opened() as session:
            assert list(session.chores.catch_up(session.clock.now(), never)) == []
        return self.entries()


@pytest.fixture
def box(tmp_path, monkeypatch):
    monkeypatch.setattr("daystone.appliance.worker._TICK_SECONDS", 0.05)
    monkeypatch.setattr("daystone.appliance.loop._SAVED_LIGHT_SECONDS", 0.02)
    monkeypatch.setattr("daystone.vault.reserve.LOW_SPACE_BYTES", 0)
    # The fake voice shows what is said only when it is asked to say it.
    for language in languages().values():
        monkeypatch.setattr(language.about, "openings", ())
    # A path longer than a socket's may be.
    box = Appliance(tmp_path / ("a long name " * 10))
    with box.running:
        yield box
