"""The real page and worker, with fake models unless a test brings the real command."""

import re
import threading
import time
from unittest.mock import patch

from jinja2 import BytecodeCache

from daystone.app.device import Device
from daystone.appliance import service
from daystone.appliance.worker import Worker
from daystone.base.settings import Places
from daystone.diary.entry import Scope
from daystone.vault.keys import RootKey
from daystone.web.app import make_app
from daystone.web.certificate import Certificates
from tests.conftest import PASSPHRASE
from tests.fakes import FakeEngines

ORIGIN = "https://localhost"
_PATIENCE = 60
_STARTING = threading.Lock()


class CompiledTemplates(BytecodeCache):
    """Shared by every app, which would each compile them again."""

    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


_TEMPLATES = CompiledTemplates()


class Quiet:
    def __getattr__(self, _):
        return lambda *_: None


class SteadyWorker(Worker):
    """It does idle work only in `idle`, so that no chore changes the diary behind a test's back."""

    def idle(self):
        def tick():
            try:
                Worker._tick(self)
            finally:
                done.set()

        done = threading.Event()
        self._inbox.put(tick)
        assert done.wait(_PATIENCE)

    def _tick(self):
        # Still due, but no longer at once.
        self._chores_due = self._chores_due or 1.0


class Service(service.Service):
    def __init__(self, home, has_diary=True, root=None, clock=None, worker=SteadyWorker):
        """With `root`, the diary is there already."""
        self.told, self._worker_class = [], worker
        device = Device(Places(home, home / "no-models"), self.told.append)
        self.engines = device.engines = FakeEngines()
        if clock:
            device.clock = clock
        super().__init__(device, Quiet(), has_button=False)
        if has_diary:
            if root is None:
                device.vault.create(root := RootKey.generate(), PASSPHRASE)
            self.root = root
            self.start(root)
        else:
            threading.Thread(target=lambda: self.start(self.first_run.await_diary(None)), daemon=True).start()
        (certificates := Certificates(home / "page", ["localhost"])).renew()
        self.app = make_app(self, ["localhost"], certificates)
        self.app.jinja_env.bytecode_cache = _TEMPLATES

    def start(self, root):
        # No backup starts behind a test's back.
        self._backups.start = lambda _: None
        with _STARTING, patch.object(service, "Worker", self._worker_class):
            super().start(root)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.device.vault.exists():
            self.close()

    def opened(self):
        return self.lock_state.borrow()

    def use_clock(self, clock):
        """For the page alone."""
        self.device.clock = clock
        self.lock_state._close_spare()

    def entries(self):
        with self.opened() as session:
            return list(session.diary.entries.oldest_first(Scope.on_screen()))

    def until(self, condition):
        """Meanwhile the worker does whatever chores are due."""
        deadline = time.monotonic() + _PATIENCE / 2
        while not condition():
            assert time.monotonic() < deadline
            if self._has_started.is_set():
                self.worker.idle()
            time.sleep(0.02)


class Visitor:
    """A browser without scripts."""

    def __init__(self, service, address="192.168.1.5"):
        self.client, self.token = service.app.test_client(), ""
        self.client.environ_base["REMOTE_ADDR"] = address

    def get(self, path, **options):
        return self._noted(self.client.get(path, base_url=ORIGIN, **options))

    def post(self, path, fields=None, headers=None, **options):
        data = options.pop("data", {"token": self.token, **(fields or {})})
        headers = {"Origin": ORIGIN} | (headers or {})
        response = self.client.post(path, base_url=ORIGIN, data=data, headers=headers, **options)
        while response.status_code == 303:
            response = self.client.get(response.location, base_url=ORIGIN)
        return self._noted(response)

    def send(self, path, data):
        """As the page's script does."""
        return self.post(path, data=data, headers={"X-Form-Token": self.token})

    def sign_in(self, passphrase=PASSPHRASE):
        return self.post("/sign-in", {"passphrase": passphrase})

    def _noted(self, response):
        if response.mimetype == "text/html" and (found := re.search('data-token="(.+?)"\\s', response.text)):
            self.token = found[1]
        return response
