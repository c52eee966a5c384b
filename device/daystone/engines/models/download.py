"""One pinned file from the hub to the disk: resumed where it stopped, and checked against its hash."""

import os
import ssl
from contextlib import closing
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx

from daystone.base.errors import ModelMissingError, root_cause
from daystone.base.progress import byte_bar
from daystone.engines.models.catalogue import Model, PinnedFile
from daystone.engines.models.install_record import digest_of

DEFAULT_ENDPOINT = "https://huggingface.co"
CONNECT_SECONDS = 10
DEFAULT_SILENCE_SECONDS = 60
CHUNK_BYTES = 64 * 1024
MIRROR_ADVICE = "Try again later, or set HF_ENDPOINT to a mirror."


class DownloadError(ModelMissingError):
    pass


def download(model: Model, file: PinnedFile, target: Path) -> None:
    """Leave exactly the pinned bytes at `target`, starting from whatever part of them is there."""
    endpoint = os.environ.get("HF_ENDPOINT") or DEFAULT_ENDPOINT
    url = f"{endpoint.rstrip('/')}/{model.repository}/resolve/{model.revision}/{file.path}"
    # A part left by an earlier run may be the damaged one, so it earns a second try from the start.
    for _ in range(2 if size_of(target) else 1):
        _complete(url, file, target)
        if digest_of(target) == file.sha256:
            return
        target.unlink()
    raise _wrong_file(url, file)


def size_of(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def _complete(url: str, file: PinnedFile, target: Path) -> None:
    """Reconnect for as long as each connection gets further than the last."""
    while (had := size_of(target)) < file.size:
        with _client(url) as client, closing(_request(client, url, file, had)) as response:
            ended_cleanly = _receive(response, url, file, target)
        if size_of(target) > had:
            continue
        if ended_cleanly:
            target.unlink()
            raise _wrong_file(url, file)
        raise DownloadError(
            f"The connection to {_host(url)} broke during {file.name}. "
            "Run `daystone models fetch` again to carry on from there."
        )


def _client(url: str) -> httpx.Client:
    timeout = httpx.Timeout(_patience(), connect=CONNECT_SECONDS)
    try:
        return httpx.Client(
            verify=_authorities(), proxy=_proxy(url), trust_env=False, follow_redirects=True, timeout=timeout
        )
    except OSError:
        raise DownloadError("REQUESTS_CA_BUNDLE must name a file or folder of certificates.") from None
    except (ValueError, ImportError, httpx.InvalidURL):
        raise DownloadError("HF_ENDPOINT and HTTPS_PROXY must begin with http:// or https://.") from None


def _authorities() -> ssl.SSLContext:
    if not (bundle := os.environ.get("REQUESTS_CA_BUNDLE")):
        return httpx.create_ssl_context()
    if Path(bundle).is_dir():
        return ssl.create_default_context(capath=bundle)
    return ssl.create_default_context(cafile=bundle)


def _proxy(url: str) -> str | None:
    """Left to choose, httpx fails on a SOCKS proxy in ALL_PROXY even when HTTPS_PROXY is the one to use."""
    proxies = {} if proxy_bypass(_host(url)) else getproxies()
    proxy = proxies.get(urlsplit(url).scheme) or proxies.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


def _request(client: httpx.Client, url: str, file: PinnedFile, start: int) -> httpx.Response:
    # Offsets count the file's own bytes, so it must not be compressed on the way.
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    try:
        response = client.send(client.build_request("GET", url, headers=headers), stream=True)
    except (ValueError, httpx.InvalidURL, httpx.UnsupportedProtocol):
        raise DownloadError(f"HF_ENDPOINT must be an address such as {DEFAULT_ENDPOINT}.") from None
    except httpx.RequestError as error:
        if isinstance(root_cause(error), ssl.SSLError):
            raise DownloadError(
                f"No secure connection to {_host(url)}. Check this machine's clock and its certificates."
            ) from None
        raise DownloadError(f"Cannot reach {_host(url)}. Check the network. {MIRROR_ADVICE}") from None
    if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE and start:
        response.close()
        return _request(client, url, file, 0)
    if response.status_code not in (HTTPStatus.OK, HTTPStatus.PARTIAL_CONTENT):
        response.close()
        raise DownloadError(
            f"{_host(url)} refused {file.name} (HTTP {response.status_code}). {MIRROR_ADVICE}"
        )
    return response


def _receive(response: httpx.Response, url: str, file: PinnedFile, target: Path) -> bool:
    """Write what arrives, and say whether the server finished its answer."""
    resumed = response.status_code == HTTPStatus.PARTIAL_CONTENT
    with (
        target.open("ab" if resumed else "wb") as output,
        byte_bar(desc=file.name, total=file.size, initial=output.tell()) as progress,
    ):
        try:
            for chunk in response.iter_bytes(CHUNK_BYTES):
                if output.tell() + len(chunk) > file.size:
                    target.unlink()
                    raise _wrong_file(url, file)
                output.write(chunk)
                progress.update(len(chunk))
        except httpx.RequestError:
            return False
    return True


def _patience() -> int:
    """A caching mirror can be silent for minutes while it fills. The hub's own client reads this too."""
    seconds = os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    return int(seconds) if seconds.isdecimal() and int(seconds) else DEFAULT_SILENCE_SECONDS


def _host(url: str) -> str:
    # Without the user name and password that a private mirror's address may hold.
    return urlsplit(url).netloc.rpartition("@")[2]


def _wrong_file(url: str, file: PinnedFile) -> DownloadError:
    return DownloadError(
        f"{file.name} from {_host(url)} does not match its pinned size and hash, so it was discarded. "
        f"{MIRROR_ADVICE}"
    )
