import socket
import ssl
from datetime import UTC, datetime, timedelta

import pytest
from cryptography.hazmat.primitives.serialization import Encoding

from daystone.base.errors import DaystoneError
from daystone.web.certificate import Certificates
from daystone.web.server import serving
from tests.backup import servers


def fetch(port, context, name):
    with (
        socket.create_connection(("127.0.0.1", port), 10) as plain,
        context.wrap_socket(plain, server_hostname=name) as tls,
    ):
        tls.sendall(f"GET /sign-in HTTP/1.1\r\nHost: {name}\r\nConnection: close\r\n\r\n".encode())
        return tls.recv(12)


def test_a_browser_that_trusts_the_authority_accepts_the_page_and_nothing_on_the_internet(service):
    with serving(service, "127.0.0.1", 0) as address:
        port = int(address.rpartition(":")[2].strip("/"))
        certificates = Certificates(service.device.places.home / "page", [])
        context = ssl.create_default_context(cadata=certificates.authority().public_bytes(Encoding.DER))
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        # A connection that says nothing must not hold up the others.
        with socket.create_connection(("127.0.0.1", port)):
            assert [fetch(port, context, name) for name in ("daystone.local", "127.0.0.1")] == [
                b"HTTP/1.1 200"
            ] * 2
        with socket.create_connection(("127.0.0.1", port)) as plain:
            plain.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert b"<html" not in plain.recv(9999)
        with pytest.raises(DaystoneError, match="--port"), serving(service, "127.0.0.1", port):
            pass
    [permitted] = (
        it.value.permitted_subtrees
        for it in certificates.authority().extensions
        if it.oid.dotted_string == "2.5.29.30"
    )
    assert all(str(it.value).endswith(("local", "localhost")) or it.value.is_private for it in permitted)


def test_it_is_renewed_before_it_expires_under_the_same_authority(tmp_path):
    certificates, now = Certificates(tmp_path, ["daystone.local"]), datetime.now(UTC)
    assert certificates.renew(now)
    authority = certificates.authority()
    assert [certificates.renew(now + timedelta(days=days)) for days in (700, 750, -400)] == [
        False,
        True,
        True,
    ]
    assert certificates.authority() == authority


def test_the_owners_own_certificate_is_served(service, tmp_path):
    certificate, key = servers.certificate(tmp_path)
    (service.device.places.home / "settings.toml").write_text(
        f'[page]\ncertificate = "{certificate}"\nkey = "{key}"\n'
    )
    service.device.reload()
    with serving(service, "127.0.0.1", 0) as address:
        served = ssl.get_server_certificate(("127.0.0.1", int(address.rpartition(":")[2].strip("/"))))
    assert served == (tmp_path / "cert.pem").read_text()
