"""The page's certificate, and the authority behind it that a phone can be told to trust.

That authority can vouch only for this device's names and for private addresses, so trusting it gives it no
say over any site on the internet.
"""

import ipaddress
import socket
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import ifaddr
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from daystone.base.files import write_durably

_PRIVATE = [
    ipaddress.ip_network(network)
    for network in ("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1/128", "fc00::/7")
]
# Apple's devices refuse one that lasts over 825 days.
_LASTS, _RENEWED_BEFORE, _AUTHORITY_LASTS = timedelta(days=800), timedelta(days=60), timedelta(days=365 * 60)
_PEM = serialization.Encoding.PEM


def own_names(extra: Iterable[str]) -> list[str]:
    host = socket.gethostname().lower().partition(".")[0]
    names = {"localhost", "daystone.local", f"{host}.local", *(name.strip().lower() for name in extra)}
    return sorted(name for name in names if name and name.isascii())


def own_addresses() -> list[ipaddress.IPv4Address | ipaddress.IPv6Address]:
    ips = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    written = {ip if isinstance(ip, str) else ip[0] for ip in ips}
    addresses = map(ipaddress.ip_address, sorted(written | {"127.0.0.1"}))
    return [address for address in addresses if any(address in network for network in _PRIVATE)]


class Certificates:
    """Each file holds a certificate and its key."""

    def __init__(self, folder: Path, names: list[str]) -> None:
        self.served = folder / "page.pem"
        self._authority = folder / "authority.pem"
        self._names = [x509.DNSName(name) for name in names]

    def authority(self) -> x509.Certificate:
        return x509.load_pem_x509_certificate(self._authority.read_bytes())

    def renew(self, now: datetime | None = None) -> bool:
        """True if there is a new one, because the last was about to expire or an address has changed."""
        now = now or datetime.now(UTC)
        constraints = x509.NameConstraints([*self._names, *map(x509.IPAddress, _PRIVATE)], None)
        if not _is_good(self._authority, constraints, now):
            self.served.unlink(missing_ok=True)
            self._make_authority(constraints, now)
        names = x509.SubjectAlternativeName([*self._names, *map(x509.IPAddress, own_addresses())])
        if _is_good(self.served, names, now):
            return False
        signer = serialization.load_pem_private_key(self._authority.read_bytes(), None)
        assert isinstance(signer, ec.EllipticCurvePrivateKey)
        key = ec.generate_private_key(ec.SECP256R1())
        certificate = (
            _builder(_name("Daystone page"), self.authority().subject, key, now - timedelta(days=2), _LASTS)
            .add_extension(names, critical=False)
            .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
            .add_extension(
                x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()), critical=False
            )
        )
        _write(self.served, certificate.sign(signer, hashes.SHA256()), key)
        return True

    def _make_authority(self, constraints: x509.NameConstraints, now: datetime) -> None:
        key = ec.generate_private_key(ec.SECP256R1())
        name = _name(f"Daystone {x509.random_serial_number() % 10**6:06}")
        # From long ago, since the clock of a new Pi may be wrong either way.
        certificate = (
            _builder(name, name, key, min(now, datetime(2020, 1, 1, tzinfo=UTC)), _AUTHORITY_LASTS)
            .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
            .add_extension(
                x509.KeyUsage(False, False, False, False, False, True, True, False, False), critical=True
            )
            .add_extension(constraints, critical=True)
        )
        _write(self._authority, certificate.sign(key, hashes.SHA256()), key)


def _is_good(path: Path, wanted: x509.ExtensionType, now: datetime) -> bool:
    with suppress(FileNotFoundError, ValueError):
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
        renewal = certificate.not_valid_after_utc - _RENEWED_BEFORE
        is_current = certificate.not_valid_before_utc <= now < renewal
        return is_current and wanted in (extension.value for extension in certificate.extensions)
    return False


def _name(common: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, common)])


def _builder(
    subject: x509.Name, issuer: x509.Name, key: ec.EllipticCurvePrivateKey, start: datetime, lasts: timedelta
) -> x509.CertificateBuilder:
    public, serial = key.public_key(), x509.random_serial_number()
    builder = x509.CertificateBuilder(issuer, subject, public, serial, start, start + lasts)
    return builder.add_extension(x509.SubjectKeyIdentifier.from_public_key(public), critical=False)


def _write(path: Path, certificate: x509.Certificate, key: ec.EllipticCurvePrivateKey) -> None:
    private = key.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    write_durably(path, certificate.public_bytes(_PEM) + private)
