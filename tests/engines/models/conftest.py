import hashlib
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from daystone.engines.models.catalogue import Catalogue, Model, PinnedFile
from daystone.engines.models.store import ModelStore


class Hub(ThreadingHTTPServer):
    """A model hub on loopback, with the faults that real ones have."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), HubHandler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.requests = []
        self.honours_range = True
        # For each file name, how many bytes each coming answer gets out before its connection drops.
        self.drops = defaultdict(list)

    def publish(self, name, layout, files, **details):
        self.files |= files
        pins = tuple(
            PinnedFile(f"folder/{file}", len(content), hashlib.sha256(content).hexdigest())
            for file, content in files.items()
        )
        return Model(name, f"maker/{name}", "abc123", "MIT", layout, pins, **details)

    def ranges_of(self, name):
        return [wanted for path, wanted in self.requests if path.startswith("/cdn/") and path.endswith(name)]


class HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name, wanted = self.server, self.path.rpartition("/")[2], self.headers["Range"]
        hub.requests.append((self.path, wanted))
        if name not in hub.files:
            return self.answer(404)
        if "/cdn/" not in self.path:
            return self.answer(302, Location=f"/cdn/{name}")
        start = int(wanted.removeprefix("bytes=").rstrip("-")) if wanted and hub.honours_range else 0
        if start >= len(hub.files[name]):
            return self.answer(416)
        body = hub.files[name][start:]
        self.answer(206 if start else 200, len(body))
        self.wfile.write(body[: hub.drops[name].pop(0)] if hub.drops[name] else body)
        return None

    def answer(self, status, length=0, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": length, **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(monkeypatch):
    with Hub() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", server.address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


@pytest.fixture
def catalogue(hub):
    weights = b"GGUF" + hashlib.shake_128(b"weights").digest(500_000)
    models = (
        hub.publish("writer", "gguf", {"writer.gguf": weights}),
        hub.publish("english", "piper", {"en.onnx.json": b"{}", "en.onnx": b"English voice"}),
        hub.publish("mandarin", "piper", {"zh.onnx.json": b"{}", "zh.onnx": b"Mandarin"}, notice="Unclear."),
    )
    roles = {"language-model": "writer", "voice-en": "english", "voice-zh": "mandarin"}
    return Catalogue({"small": roles}, models)


@pytest.fixture
def store(catalogue, tmp_path):
    return ModelStore(tmp_path / "models", "small", catalogue=catalogue)
