"""S3 and the services that copy it. It has no folders, so each seems to exist while the bucket does."""

import errno
import io
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit
from xml.etree.ElementTree import ParseError

import urllib3
from minio import Minio
from minio.error import InvalidResponseError, MinioException, S3Error, ServerError

from daystone.backup.address import Access
from daystone.backup.stores import TIMEOUT_SECONDS, ListingCutError, http_errors

# Larger than any file of ours, so that each goes in one request and no half-sent parts are left to pay for.
_PART_BYTES = 2**30


class S3Store:
    def __init__(self, access: Access) -> None:
        self._access = access
        self._bucket, *self._folders = access.folders
        self._pool = urllib3.PoolManager(
            timeout=TIMEOUT_SECONDS,
            retries=False,
            ssl_context=http_errors.tls_context(access),
            assert_hostname=False if access.pin else None,
        )
        with self._translated():
            self._client = Minio(
                endpoint=urlsplit(access.address).netloc,
                access_key=access.user,
                secret_key=access.password,
                secure=access.scheme == "s3",
                http_client=self._pool,
            )

    def names(self, folder: str) -> list[str]:
        with self._translated():
            prefix = f"{self._key(folder)}/".lstrip("/")
            keys = [it.object_name or "" for it in self._client.list_objects(self._bucket, prefix=prefix)]
        return [key.removeprefix(prefix).rstrip("/") for key in keys if key != prefix]

    def read(self, path: str) -> bytes:
        with self._translated():
            return self._client.get_object(self._bucket, self._key(path)).read()

    def write(self, path: str, content: bytes) -> None:
        with self._translated():
            self._client.put_object(
                self._bucket, self._key(path), io.BytesIO(content), len(content), part_size=_PART_BYTES
            )

    def remove(self, path: str) -> None:
        with self._translated():
            self._client.remove_object(self._bucket, self._key(path))

    def make_folder(self, path: str) -> None:
        pass

    def remove_folder(self, path: str) -> None:
        pass

    def close(self) -> None:
        self._pool.clear()

    def _key(self, path: str) -> str:
        return "/".join(filter(None, [*self._folders, path]))

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except S3Error as error:
            if error.code == "NoSuchKey":
                raise FileNotFoundError from None
            if error.code == "RequestTimeTooSkewed":
                raise OSError(errno.EIO, "this device's clock is too far off") from None
            failure = http_errors.refusal(error.response.status, error.code or "")
            if isinstance(failure, FileNotFoundError):
                raise OSError(errno.EIO, "there is no such bucket") from None
            raise failure from None
        except (InvalidResponseError, ServerError) as error:
            failure = http_errors.refusal(
                getattr(error, "status_code", None) or getattr(error, "_code", 0), ""
            )
            if isinstance(failure, FileNotFoundError):
                raise OSError(errno.EIO, "the server's answer is not S3") from None
            raise failure from None
        except ParseError:
            raise ListingCutError from None
        except (MinioException, ValueError):
            raise OSError(errno.EINVAL, "that is not an S3 endpoint and bucket") from None
        except urllib3.exceptions.HTTPError as error:
            raise http_errors.connection_failure(error, self._access) from None
