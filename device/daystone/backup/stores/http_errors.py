"""What WebDAV and S3 share: certificates, and the meaning of a status code."""

import errno
import hashlib
import ssl
from http import HTTPStatus

from daystone.backup.address import Access
from daystone.backup.stores import TIMEOUT_SECONDS, BusyError, CredentialsRefusedError, UnknownServerError
from daystone.base.errors import root_cause

# OpenSSL's X509_V_FLAG_NO_CHECK_TIME. A NAS goes on using its own certificate long after it has expired.
_NO_CHECK_TIME = 0x200000
_BANDWIDTH_EXCEEDED = 509
# Jianguoyun and S3 give these with codes that would otherwise mean a wrong password or a broken server.
_SLOW_DOWN = ("BlockedTemporarily", "TrafficRateExhausted", "SlowDown")
_NO_ROOM = ("QuotaExceeded", "StorageFull", "StorageSpaceExhausted")


def tls_context(access: Access) -> ssl.SSLContext:
    """Trusts the pinned certificate alone, or without one the system's authorities."""
    if not access.pin:
        return ssl.create_default_context()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.load_verify_locations(cadata=access.pin)
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN | _NO_CHECK_TIME
    return context


def connection_failure(error: BaseException, access: Access) -> Exception:
    error = root_cause(error)
    if not isinstance(error, ssl.SSLCertVerificationError):
        return ConnectionError(errno.ECONNABORTED, getattr(error, "strerror", None) or "the connection broke")
    certificate = ssl.get_server_certificate((access.host, access.port(443)), timeout=TIMEOUT_SECONDS)
    digest = hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate)).digest()
    return UnknownServerError(certificate, digest.hex(":").upper())


def refusal(status: int, body: str) -> Exception:
    if status in (HTTPStatus.TOO_MANY_REQUESTS, _BANDWIDTH_EXCEEDED) or any(it in body for it in _SLOW_DOWN):
        return BusyError()
    if status == HTTPStatus.INSUFFICIENT_STORAGE or any(it in body for it in _NO_ROOM):
        return OSError(errno.ENOSPC, "full")
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.CONFLICT):
        return FileNotFoundError()
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return CredentialsRefusedError()
    return OSError(errno.EIO, f"the server answered with the code {status}")
