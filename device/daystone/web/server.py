"""Listening, always over TLS."""

import socket
import ssl
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cheroot import wsgi
from cheroot.ssl.builtin import BuiltinSSLAdapter

from daystone.appliance.service import Service
from daystone.base.errors import BadInputError, DaystoneError
from daystone.web.certificate import Certificates, own_addresses, own_names

_THREADS, _SILENCE_SECONDS, _LONGEST_HEADERS = 16, 30, 32_000
_RENEWAL_SECONDS = 600


@contextmanager
def serving(service: Service, host: str, port: int) -> Iterator[str]:
    """Yields the page's address."""
    home, settings = service.device.places.home, service.device.settings.page
    names = own_names(settings.names)
    certificates = None if settings.certificate else Certificates(home / "page", names)
    if certificates:
        certificates.renew()
        files = [str(certificates.served)] * 2
    else:
        given = (settings.certificate, settings.key or settings.certificate)
        files = [str(home / Path(it).expanduser()) for it in given]
    app = _Lazy(service, names, certificates)
    server = wsgi.Server((host, port), app, _THREADS, "Daystone", timeout=_SILENCE_SECONDS)
    server.max_request_header_size, server.shutdown_timeout = _LONGEST_HEADERS, 1
    # It would print a line for each browser that has yet to trust the certificate.
    server.error_log = lambda *_, **__: None  # type: ignore[method-assign]
    try:
        server.ssl_adapter = adapter = _Tls(*files)
    except (OSError, ValueError):
        raise BadInputError(
            "`page.certificate` and `page.key` must name a PEM certificate and its key."
        ) from None
    adapter.context.minimum_version = ssl.TLSVersion.TLSv1_2
    try:
        server.prepare()
    except OSError:
        raise DaystoneError(
            f"The page cannot listen on {host}, port {port}. Choose another with --port."
        ) from None
    ending = threading.Event()

    def renew() -> None:
        while not ending.wait(_RENEWAL_SECONDS):
            with suppress(OSError):
                if certificates is None or certificates.renew():
                    adapter.context.load_cert_chain(*files)

    for work in (server.serve, renew):
        threading.Thread(target=work, name="page", daemon=True).start()
    try:
        yield f"https://{_shown(host)}:{server.bind_addr[1]}/"
    finally:
        ending.set()
        server.stop()


def _shown(host: str) -> str:
    if host in ("0.0.0.0", "::"):
        reachable = (it for it in own_addresses() if it.version == 4 and not it.is_loopback)
        return str(next(reachable, "localhost"))
    return f"[{host}]" if ":" in host else host


class _Tls(BuiltinSSLAdapter):
    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        """Cheroot shakes hands as it accepts, so one silent connection would hold up all the others."""
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class _Lazy:
    """The framework takes no memory until somebody opens the page."""

    def __init__(self, service: Service, names: list[str], certificates: Certificates | None) -> None:
        self._parts = (service, names, certificates)
        self._app: WSGIApplication | None = None
        self._making = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        from daystone.web.app import make_app

        with self._making:
            self._app = self._app or make_app(*self._parts)
        response = self._app(environ, start_response)
        # Cheroot would read what is left of a refused upload in one piece, however large.
        while environ["wsgi.input"].read(2**16):
            pass
        return response
