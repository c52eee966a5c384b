"""WebDAV, as Nextcloud, Synology and Jianguoyun have it. Nothing is renamed, since MOVE often fails."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import ParseError

import httpx
from webdav4 import client as dav

from daystone.backup.address import Access
from daystone.backup.stores import TIMEOUT_SECONDS, ListingCutError, http_errors

# Jianguoyun ends a listing here, without saying so.
_LONGEST_LISTING = 750


class WebdavStore:
    def __init__(self, access: Access) -> None:
        self._access = access
        self._client = dav.Client(
            access.address,
            auth=(access.user, access.password) if access.user else None,
            retry=False,
            verify=http_errors.tls_context(access),
            timeout=TIMEOUT_SECONDS,
            # A proxy that is set for browsing must not be shown a NAS's password.
            trust_env=False,
        )

    def names(self, folder: str) -> list[str]:
        with self._translated():
            listing = self._client.propfind(folder, headers={"Depth": "1"}, follow_redirects=True)
        responses = list(listing.responses.values())
        statuses = {it.status_code for it in responses}
        if len(responses) >= _LONGEST_LISTING or HTTPStatus.INSUFFICIENT_STORAGE in statuses:
            raise ListingCutError
        # Behind a proxy the paths may begin differently, but the folder's own is always the shortest.
        paths = sorted((unquote(it.href).rstrip("/") for it in responses), key=len)
        return [path.rpartition("/")[2] for path in paths[1:]]

    def read(self, path: str) -> bytes:
        return self._request("GET", path, follow_redirects=True).content

    def write(self, path: str, content: bytes) -> None:
        # Given bytes, httpx sends their length. Without it, Nextcloud may store nothing and report success.
        self._request("PUT", path, content=content)

    def remove(self, path: str) -> None:
        self._request("DELETE", path)

    def make_folder(self, path: str) -> None:
        # Servers differ in how they refuse to make a folder that exists, so look first.
        try:
            self._request("PROPFIND", path, headers={"Depth": "0"}, add_trailing_slash=True)
        except FileNotFoundError:
            self._request("MKCOL", path, add_trailing_slash=True)

    def remove_folder(self, path: str) -> None:
        self._request("DELETE", path, add_trailing_slash=True)

    def close(self) -> None:
        self._client.http.close()

    def _request(self, method: str, path: str, **options: Any) -> httpx.Response:
        with self._translated():
            response: httpx.Response = self._client.request(method, path, **options)
        return response

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except dav.ResourceNotFound:
            raise FileNotFoundError from None
        except dav.InsufficientStorage:
            raise http_errors.refusal(HTTPStatus.INSUFFICIENT_STORAGE, "") from None
        except dav.HTTPError as error:
            raise http_errors.refusal(error.status_code, error.response.text) from None
        except ParseError:
            raise ListingCutError from None
        except (dav.ClientError, ValueError):
            raise OSError(errno.EIO, "the server's answer is not WebDAV") from None
        except httpx.HTTPError as error:
            raise http_errors.connection_failure(error, self._access) from None
