import errno
import shutil
import ssl
import threading
from types import SimpleNamespace

import pytest
from filelock import FileLock
from tqdm import tqdm

from daystone.base.errors import DiskFullError, ModelMissingError
from daystone.engines.models import fetch as fetching
from daystone.engines.models import integrity
from daystone.engines.models.catalogue import Catalogue
from daystone.engines.models.download import CHUNK_BYTES
from daystone.engines.models.fetch import fetch_missing
from daystone.engines.models.store import ModelStore
from daystone.web.certificate import Certificates
from tests.repair.damaging import flip_at

PART = 2 * CHUNK_BYTES


def fetch(store, tell=lambda line: None, agree=lambda notice: True):
    return fetch_missing(store, tell, agree)


def present(store):
    return [status.role for status in store.listing() if status.present]


def leftovers(store):
    return [path for path in store.folder.glob(".incoming/**/*") if path.is_file()]


def test_installs_the_pinned_revision_from_the_endpoint(store, hub, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", f"{hub.address}/mirror/")
    assert fetch(store) == {}
    assert hub.requests[0][0] == "/mirror/maker/writer/resolve/abc123/folder/writer.gguf"
    assert store.require("language-model").read_bytes() == hub.files["writer.gguf"]
    assert store.require("voice-en").with_suffix(".onnx.json").read_bytes() == b"{}"
    assert leftovers(store) == []


def test_asks_for_nothing_when_all_is_present(store, hub):
    fetch(store)
    hub.requests.clear()
    assert fetch(store, tell=pytest.fail, agree=pytest.fail) == {}
    assert hub.requests == []


def test_reconnects_where_the_connection_dropped(store, hub):
    hub.drops["writer.gguf"] = [PART, PART]
    assert fetch(store) == {}
    assert hub.ranges_of("writer.gguf") == [None, f"bytes={PART}-", f"bytes={2 * PART}-"]


def test_stops_when_no_progress_is_made_and_resumes_on_the_next_run(store, hub):
    hub.drops["writer.gguf"] = [PART, 0]
    assert "again to carry on" in str(fetch(store)["language-model"])
    assert store.find("language-model") is None
    hub.requests.clear()
    assert fetch(store) == {}
    assert hub.ranges_of("writer.gguf") == [f"bytes={PART}-"]


def test_an_interruption_installs_nothing_and_keeps_the_part(store, hub, monkeypatch):
    def interrupt(bar, count):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(tqdm, "update", interrupt)
        with pytest.raises(KeyboardInterrupt):
            fetch(store)
    assert present(store) == []
    assert fetch(store, tell=lambda line: "Waiting" not in line or pytest.fail(line)) == {}
    assert hub.ranges_of("writer.gguf") == [None, f"bytes={CHUNK_BYTES}-"]


def test_starts_over_when_the_server_ignores_the_range(store, hub):
    hub.honours_range = False
    hub.drops["writer.gguf"] = [PART]
    assert fetch(store) == {}
    assert store.require("language-model").read_bytes() == hub.files["writer.gguf"]


@pytest.mark.parametrize("size", [PART, 500_004, 600_000])
def test_replaces_a_damaged_part(store, hub, size):
    hub.drops["writer.gguf"] = [PART, 0]
    fetch(store)
    [part] = leftovers(store)
    part.write_bytes(bytes(size))
    assert fetch(store) == {}
    assert store.require("language-model").read_bytes() == hub.files["writer.gguf"]


@pytest.mark.parametrize("honours_range", [True, False])
@pytest.mark.parametrize(
    "spoil",
    [lambda body: body[::-1], lambda body: body + b"more", lambda body: b"<html>Sign in</html>"],
    ids=["wrong hash", "oversize", "sign-in page"],
)
def test_discards_a_file_that_is_not_the_pinned_one(store, hub, spoil, honours_range):
    hub.honours_range = honours_range
    hub.files["writer.gguf"] = spoil(hub.files["writer.gguf"])
    assert "does not match" in str(fetch(store)["language-model"])
    assert present(store) == ["voice-en", "voice-zh"]
    assert leftovers(store) == []


def test_a_refusal_is_final_and_does_not_stop_the_others(store, hub):
    del hub.files["writer.gguf"]
    failure = fetch(store)["language-model"]
    assert isinstance(failure, ModelMissingError)
    assert "HTTP 404" in str(failure)
    assert sum(path.endswith("writer.gguf") for path, _ in hub.requests) == 1
    assert present(store) == ["voice-en", "voice-zh"]


def test_half_a_model_is_not_installed(store, hub):
    del hub.files["en.onnx"]
    assert list(fetch(store)) == ["voice-en"]
    assert not store.status("voice-en").path.parent.exists()


def test_an_unreachable_hub_is_named_without_its_password(store, hub, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", hub.address.replace("//", "//me:secret@"))
    hub.shutdown()
    hub.server_close()
    message = str(fetch(store)["voice-en"])
    assert message.startswith("Cannot reach 127.0.0.1:")
    assert "secret" not in message


def test_an_endpoint_that_is_no_address_is_explained(store, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", "mirror")
    assert "HF_ENDPOINT must be" in str(fetch(store)["voice-en"])


def test_the_proxy_for_the_address_is_used_beside_a_socks_proxy_for_the_rest(store, hub, monkeypatch):
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("http_proxy", hub.address.removeprefix("http://"))
    monkeypatch.setenv("all_proxy", hub.address.replace("http", "socks5"))
    assert fetch(store) == {}
    # A proxy is asked for the whole address.
    assert all(path.startswith(hub.address) for path, _ in hub.requests)


def test_a_hub_is_trusted_only_by_the_authorities_that_are_named(store, hub, monkeypatch, tmp_path):
    certificates = Certificates(tmp_path, ["localhost"])
    certificates.renew()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificates.served)
    hub.socket = context.wrap_socket(hub.socket, server_side=True)
    monkeypatch.setenv("HF_ENDPOINT", hub.address.replace("http", "https"))
    assert "No secure connection" in str(fetch(store)["voice-en"])
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "authority.pem"))
    assert fetch(store) == {}


def test_a_declined_licence_skips_that_model_before_any_request(store, hub):
    asked = []
    assert fetch(store, agree=lambda notice: asked.append((notice, len(hub.requests))) or False) == {}
    assert asked == [("Unclear.", 0)]
    assert not any("mandarin" in path for path, _ in hub.requests)
    assert present(store) == ["language-model", "voice-en"]


def test_the_owners_model_is_never_fetched_over(catalogue, hub, tmp_path):
    store = ModelStore(tmp_path, "small", {"language-model": tmp_path / "mine.gguf"}, catalogue=catalogue)
    assert "settings.toml" in str(fetch(store)["language-model"])
    assert hub.ranges_of("writer.gguf") == []


@pytest.mark.parametrize("name", ["en.onnx", "en.onnx.json", "receipt.json"])
@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_bytes(b"{")])
def test_a_harmed_model_is_absent_and_is_fetched_again(store, name, harm):
    fetch(store)
    harm(store.require("voice-en").with_name(name))
    with pytest.raises(ModelMissingError, match=r"incomplete.*daystone models fetch"):
        store.require("voice-en")
    assert fetch(store) == {}
    assert store.require("voice-en").read_bytes() == b"English voice"


def test_a_new_pin_replaces_the_old_model(store, hub):
    fetch(store)
    newer = hub.publish("writer", "gguf", {"writer.gguf": b"GGUF, improved"})
    catalogue = Catalogue({"small": {"language-model": "writer"}}, (newer,))
    updated = ModelStore(store.folder, "small", catalogue=catalogue)
    assert present(updated) == []
    fetch(updated)
    assert updated.require("language-model").read_bytes() == b"GGUF, improved"


def test_too_little_room_is_noticed_before_downloading(store, hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=fetching.SPARE_BYTES + 1000))
    failures = fetch(store)
    assert {role: type(error) for role, error in failures.items()} == {"language-model": DiskFullError}
    assert hub.ranges_of("writer.gguf") == []


def test_a_disk_that_fills_midway_gets_its_room_back(store, monkeypatch):
    def full(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(fetching, "sync", full)
    assert isinstance(fetch(store)["language-model"], DiskFullError)
    assert present(store) == leftovers(store) == []


def test_a_folder_that_cannot_be_made_is_explained(store):
    store.folder.write_text("a file in the way")
    assert "Cannot write" in str(fetch(store)["voice-en"])


def test_a_second_fetch_waits_for_the_first(store, hub):
    store.folder.mkdir()
    waiting = threading.Event()
    second = threading.Thread(target=fetch, args=(store, lambda line: "Waiting" in line and waiting.set()))
    with FileLock(store.folder / ".lock"):
        second.start()
        assert waiting.wait(timeout=60)
        assert hub.requests == []
    second.join()
    assert len(present(store)) == 3


def test_a_model_with_a_flipped_bit_is_noticed_stays_in_use_and_is_fetched_again(store, hub):
    fetch(store)
    assert integrity.check_all(store) == []
    flip_at(weights := store.require("language-model"), 1000)
    assert integrity.check_all(store) == integrity.known_damaged(store) == ["language-model"]
    assert store.find("language-model")
    assert fetch(store) == {}
    assert (weights.read_bytes(), integrity.known_damaged(store)) == (hub.files["writer.gguf"], [])
