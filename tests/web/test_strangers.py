"""Every route, walked by someone who has no business there."""

import re
import time

import pytest

from daystone.backup.address import Access
from daystone.backup.contents import OWNED_TABLES
from daystone.diary.entry import Marks, Utterance
from daystone.web import throttle, visits
from tests.backup.device import files_in
from tests.fakes import at
from tests.web.site import ORIGIN, Service, Visitor

MARKER = "zanzibar"
# What a stranger may see or use, and nothing else.
OPEN = {"/sign-in", "/recover", "/language", "/trust", "/daystone.crt", "/static/page.css"}
FIELDS = {
    **dict.fromkeys(("passphrase", "key", "text", "query", "secret", "code"), "guess"),
    **dict.fromkeys(("new", "again"), "violet kettle under nine bridges"),
    "day": "2020-01-01",
    "time": "10:00",
    "audience": "public",
    "count": "1",
    "format": "native",
    "language": "zh",
    "script": "traditional",
    "zone": "Asia/Tokyo",
    "address": "/nowhere/at/all",
}


@pytest.fixture
def routes(service, tmp_path):
    """Each with real ids in it, from a diary that has something of everything."""
    with service.opened() as session:
        diary, now = session.diary, session.clock.now()
        entry, trashed = (
            diary.entries.add(
                Utterance(MARKER, "en", now, heard_by="x", settled=True, marks=Marks((MARKER,)))
            )
            for _ in range(2)
        )
        diary.recordings.store(entry.id, MARKER.encode())
        diary.scribe.trash(trashed, now)
        diary.turns.add(turn := Utterance(MARKER, "en", now), "question")
        session.backups.targets.add(Access(str(tmp_path / MARKER)), True, "shelf", time.time())
        values = {
            "entry_id": entry.id,
            "turn_id": turn.id,
            "import_id": diary.imports.begin(MARKER, at()),
            "target_id": session.backups.targets.all()[0].id,
        }
        session.backups.targets.update(values["target_id"], tried=time.time(), rest_seconds=3600)
    return walk(service, values | {"written": str(entry.day)})


def walk(service, values):
    values = {"unit": "week", "kind": "ogg", "filename": "page.css"} | values
    return [
        (method, re.sub("<(?:[^>]*:)?(.*?)>", lambda name: values.get(name[1], "0" * 32), rule.rule))
        for rule in service.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD"}
    ]


def state(service):
    with service.opened() as session:
        rows = [
            session.vault.database.rows(f"SELECT * FROM {table}")
            for table in OWNED_TABLES
            if table != "notes"
        ]
    return rows, {
        path: content
        for path, content in files_in(service.device.places.home).items()
        if ".db" not in path.name
    }


def request(who, method, path, **headers):
    data = {"token": who.token, **FIELDS} if method == "POST" else None
    return who.client.open(
        path, method=method, base_url=ORIGIN, data=data, headers={"Origin": ORIGIN} | headers
    )


@pytest.mark.parametrize("who", ["stranger", "signed out", "expired", "locked out since"])
def test_a_stranger_sees_nothing_and_changes_nothing(service, routes, who, monkeypatch):
    stranger = Visitor(service)
    if who != "stranger":
        stranger.sign_in()
        cookie = stranger.client.get_cookie("__Host-daystone")
        assert (cookie.secure, cookie.http_only, cookie.same_site, cookie.max_age) == (
            True,
            True,
            "Strict",
            43200,
        )
    if who == "signed out":
        stranger.post("/sign-out")
    elif who == "expired":
        monkeypatch.setattr(visits, "monotonic", lambda: time.monotonic() + 31 * 60)
    elif who == "locked out since":
        service.lock()
        service.unlock(service.root)
    before = state(service)
    assert len(routes) > 80
    for method, path in routes:
        response = request(stranger, method, path)
        assert MARKER.encode() not in response.data, path
        is_no_link = path.startswith("/guest/") and (response.status_code == 404 or method == "OPTIONS")
        assert path in OPEN or is_no_link or response.location == "/sign-in", (method, path)
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert response.headers["Cache-Control"] == "no-store" or path.startswith("/static")
    assert state(service) == before


def test_the_same_walk_does_show_the_owner_the_diary(visitor, routes):
    shown = {
        path.split("/")[1]
        for method, path in routes
        if method == "GET" and MARKER.encode() in visitor.get(path).data
    }
    assert shown >= {"", "diary", "day", "entry", "recording", "trash", "turns", "box", "recap"}


@pytest.mark.parametrize("fault", ["no token", "another site", "no origin", "another name"])
def test_another_site_cannot_use_the_owners_cookie(service, visitor, routes, fault):
    before = state(service)
    headers = {"another site": {"Origin": "https://localhost.example"}, "no origin": {"Origin": ""}}.get(
        fault, {}
    )
    visitor.token = "" if fault == "no token" else visitor.token
    for method, path in routes:
        if fault == "another name":
            response = visitor.client.open(path, method=method, base_url="https://rebound.example")
            assert response.status_code == 421
        elif method == "POST" and not (
            fault == "no token" and (path in OPEN or path.startswith(("/setup", "/guest/")))
        ):
            assert request(visitor, method, path, **headers).status_code == 403, path
    assert state(service) == before


def test_a_new_device_cannot_be_claimed_without_its_code(tmp_path):
    with Service(tmp_path / "home", has_diary=False) as service:
        stranger = Visitor(service)
        for method, path in walk(service, {}):
            response = request(stranger, method, path)
            assert service.first_run.claim_code.encode() not in response.data
            if path.startswith("/guest/"):
                assert response.status_code == 404 or method == "OPTIONS"
                continue
            assert path in {"/setup", *OPEN} - {"/sign-in", "/recover"} or response.location == "/setup", path
        assert not service.device.vault.exists()
        statuses = [stranger.post("/setup", {"code": "x"}).status_code for _ in range(5)]
        assert statuses == [400] * 4 + [429]
        assert stranger.post("/setup", {"code": service.first_run.claim_code}).status_code == 429


def test_guessing_is_slowed_for_one_address_and_for_many(service, monkeypatch):
    guesser = Visitor(service)
    assert [guesser.sign_in("guess").status_code for _ in range(6)] == [400] * 5 + [429]
    assert guesser.sign_in().status_code == 429
    assert Visitor(service, "192.168.1.6").sign_in().request.path == "/"
    statuses = [Visitor(service, f"10.0.0.{number}").sign_in("guess").status_code for number in range(21)]
    assert statuses == [400] * 20 + [429]
    monkeypatch.setattr(throttle, "monotonic", lambda: time.monotonic() + 16)
    assert guesser.sign_in().request.path == "/"


def test_a_page_that_only_watches_does_not_keep_its_visit_alive(visitor, monkeypatch):
    for minutes, status in ((20, 200), (40, 303)):
        monkeypatch.setattr(visits, "monotonic", lambda minutes=minutes: time.monotonic() + minutes * 60)
        assert visitor.get("/visit").status_code == status
