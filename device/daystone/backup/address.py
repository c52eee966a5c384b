"""Where a target is, and what it takes to get in."""

import ipaddress
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from daystone.base.errors import BadInputError, UnreachableError

# Everything on a target is inside this folder, which also shows that a disk is mounted.
BASE = "daystone-backup"

_SCHEMES = {
    **dict.fromkeys(("https", "webdavs", "davs", "webdav+https"), "https"),
    **dict.fromkeys(("http", "webdav", "dav", "webdav+http"), "http"),
    **dict.fromkeys(("sftp", "ssh"), "sftp"),
    **dict.fromkeys(("s3", "s3+https"), "s3"),
    "s3+http": "s3+http",
    "smb": "smb",
}
_MOUNTS = ("/mnt", "/media", "/run/media")
_HOME_DOMAINS = ("local", "lan", "home", "internal", "arpa")
_LIKE_A_HOST = re.compile(r".*[:@].*|\d+(\.\d+){3}|[\w.-]+\.(com|net|org|cn|me|local|lan)")
_NOT_A_TARGET = (
    "That is not a target. A target is a folder, https://HOST/FOLDER (WebDAV), sftp://HOST/FOLDER, "
    "smb://HOST/SHARE/FOLDER or s3://ENDPOINT/BUCKET/FOLDER. "
    "Give the name with --user, and the password when asked."
)


@dataclass(frozen=True)
class Access:
    # A folder's absolute path, or a URL without a name or password. It is safe to show.
    address: str
    user: str = field(default="", repr=False)
    password: str = field(default="", repr=False)
    ssh_key: str = field(default="", repr=False)
    # The certificate or host key that the owner confirmed.
    pin: str = field(default="", repr=False)

    @classmethod
    def parse(cls, written: str) -> "Access":
        """No message repeats what was written, since it may hold a password."""
        written = written.strip().strip("'\"")
        if written.startswith("\\\\"):
            written = "smb:" + quote(written.replace("\\", "/"))
        if written.lower().startswith("file:///"):
            written = unquote(written[len("file://") :])
        if "://" in written:
            return cls._from_url(written)
        if not written or _LIKE_A_HOST.fullmatch(written.partition("/")[0]) or not written.isprintable():
            raise BadInputError(_NOT_A_TARGET, trouble="not-a-place")
        return cls(str(Path(*_above_base(list(Path(written).expanduser().resolve().parts)))))

    @classmethod
    def _from_url(cls, written: str) -> "Access":
        try:
            url = urlsplit(written)
            scheme, port = _SCHEMES[url.scheme], url.port
        except (KeyError, ValueError):
            raise BadInputError(_NOT_A_TARGET, trouble="not-a-place") from None
        folders = _above_base([name for name in unquote(url.path).split("/") if name])
        lacks_share = scheme in ("smb", "s3", "s3+http") and not folders
        if not url.hostname or url.query or url.fragment or lacks_share or not all(map(_is_name, folders)):
            raise BadInputError(_NOT_A_TARGET, trouble="not-a-place")
        if scheme.endswith("http") and not _is_at_home(url.hostname):
            raise BadInputError(
                "Plain http would show the sign-in to anyone on the way. "
                "Outside the home network, use https.",
                trouble="plain-http",
            )
        host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname
        path = re.sub("[%?#]", lambda mark: quote(mark[0]), "".join(f"/{name}" for name in folders))
        address = f"{scheme}://{host}{f':{port}' if port else ''}{path}"
        return cls(address, unquote(url.username or ""), unquote(url.password or ""))

    @property
    def scheme(self) -> str:
        """Empty for a folder."""
        return "" if self.address.startswith("/") else urlsplit(self.address).scheme

    @property
    def host(self) -> str:
        return urlsplit(self.address).hostname or ""

    @property
    def folders(self) -> list[str]:
        return unquote(urlsplit(self.address).path).split("/")[1:]

    def port(self, usual: int) -> int:
        return urlsplit(self.address).port or usual


def check_folder(access: Access, home: Path) -> bool:
    """Raises if a folder is no sound place for a backup. True if it is, but on the diary's own disk."""
    if access.scheme:
        return False
    folder = Path(access.address)
    if folder.is_relative_to(home.resolve()):
        raise BadInputError(
            f"{folder} is inside the diary's own folder. Name a place on another disk.",
            trouble="place-in-diary",
        )
    disk = next(each for each in (folder, *folder.parents) if each.exists()).stat().st_dev
    if any(folder.is_relative_to(mounts) for mounts in _MOUNTS) and disk == Path("/").stat().st_dev:
        raise UnreachableError(
            f"Nothing is mounted at {folder}. Plug the disk in or mount the share first.",
            trouble="place-missing",
        )
    return disk == home.stat().st_dev


def _is_at_home(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.rpartition(".")[2] in _HOME_DOMAINS


def _is_name(folder: str) -> bool:
    return folder != ".." and folder.isprintable()


def _above_base(folders: list[str]) -> list[str]:
    """People also name the backup's own folder, or a device folder in it."""
    return folders[: folders.index(BASE)] if BASE in folders[-2:] else folders
