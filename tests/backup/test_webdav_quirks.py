"""WsgiDAV, made to misbehave as hosted services do."""

import io

import pytest

from daystone.backup.target import CutListingError, RateLimitError, TargetFullError
from daystone.base.errors import DamagedError, UnreachableError
from tests.backup import servers
from tests.backup.device import Device, restored

pytestmark = pytest.mark.real


class Cloud:
    def __init__(self):
        self.requests, self.quirk = [], None

    def around(self, app):
        def serve(request, respond):
            self.requests.append(request["REQUEST_METHOD"])
            return (self.quirk or (lambda app, *exchange: app(*exchange)))(app, request, respond)

        return serve


def refusing(method, status, body=b""):
    def quirk(app, request, respond):
        if request["REQUEST_METHOD"] != method:
            return app(request, respond)
        request["wsgi.input"].read()
        respond(status, [("Content-Length", str(len(body)))])
        return [body]

    return quirk


def storing_nothing(app, request, respond):
    if request["REQUEST_METHOD"] == "PUT":
        assert len(request["wsgi.input"].read()) == int(request["CONTENT_LENGTH"])
        request = request | {"wsgi.input": io.BytesIO(), "CONTENT_LENGTH": "0"}
    return app(request, respond)


@pytest.fixture
def cloud(tmp_path):
    cloud = Cloud()
    (tmp_path / "files").mkdir()
    with servers.webdav(tmp_path, tmp_path / "files", secure=False, around=cloud.around) as access:
        cloud.device = Device(tmp_path / "home").add_target(access)
        cloud.device.wrote("Kept.", audio=100)
        cloud.device.run()
        yield cloud


@pytest.mark.parametrize(
    ("quirk", "error", "message"),
    [
        (refusing("PUT", "429 Too Many Requests"), RateLimitError, "wants a rest"),
        (
            refusing("GET", "403 Forbidden", b"<exception>BlockedTemporarily</exception>"),
            RateLimitError,
            "rest",
        ),
        (refusing("PUT", "507 Insufficient Storage"), TargetFullError, "is full"),
        (refusing("GET", "500 Server Error"), UnreachableError, "code 500"),
        (
            refusing("PROPFIND", "207 Multi-Status", b'<multistatus xmlns="DAV:"><resp'),
            CutListingError,
            "short",
        ),
        (
            refusing("PROPFIND", "200 OK", b"<html>Sign in to the Wi-Fi</html>"),
            UnreachableError,
            "not WebDAV",
        ),
        (storing_nothing, DamagedError, "zero bytes"),
    ],
)
def test_each_has_its_own_message_and_loses_nothing(cloud, blank, quirk, error, message):
    device = cloud.device
    device.wrote("Later.", audio=100)
    cloud.quirk = quirk
    with pytest.raises(error, match=message):
        device.run()
    cloud.quirk = None
    assert (device.backups.targets.all()[0].rest_seconds >= 1800) == (error is RateLimitError)
    assert restored(device.access, blank()).texts() == ["Kept."]
    assert device.run().damage == []
    assert restored(device.access, blank()).everything() == device.everything()


def test_a_new_entry_takes_at_most_fifteen_requests(cloud):
    for day in range(40):
        cloud.device.clock.wait(hours=9)
        cloud.device.wrote(f"Day {day}.", audio=100)
        cloud.requests.clear()
        cloud.device.run()
        assert len(cloud.requests) <= 15
