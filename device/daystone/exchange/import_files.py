"""The files of an import, whether it is one file, a folder or a zip. Nothing is ever unpacked to disk."""

import io
import lzma
import os
import posixpath
import re
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from daystone.base.saved_text import decode
from daystone.diary.imports.messages import Place, RefusedError, phrase_named

LARGEST_TEXT_FILE, MOST_TEXT = 256_000_000, 1_000_000_000
MOST_FILES, DEEPEST_FOLDER = 200_000, 30
# Text packs some five times smaller, and very repetitive text fifty.
MOST_EXPANSION, _ANY_EXPANSION_BELOW = 200, 10_000_000

# Programs keep their own settings and older copies in these.
_NOT_THE_OWNERS = re.compile(
    r"(^|/)(\.[^/.][^/]*|__MACOSX|logseq/(bak|version-files)|@eaDir|Thumbs\.db)(/|$)"
)
# Besides its own error, zipfile lets through those of each way of packing, and of sizes that make no sense.
_ZIP_FAULTS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error),
    *(OSError, EOFError, ValueError, OverflowError, MemoryError, NotImplementedError),
)
_BLOCK = 2**20
_UTF8_NAME = 0x800
_ZIP_OPENINGS = (b"PK\x03\x04", b"PK\x05\x06")


@dataclass(frozen=True)
class ImportFile:
    # Within the source, with forward slashes.
    name: str
    # For messages.
    place: str
    size: int
    modified: datetime | None
    opener: Callable[[], IO[bytes]] = field(repr=False)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def base_name(self) -> str:
        return PurePosixPath(self.name).name

    def line(self, number: int) -> Place:
        return Place(self.place, line=number)

    def blocks(self) -> Iterator[bytes]:
        try:
            with self.opener() as file:
                while block := file.read(_BLOCK):
                    yield block
        except _ZIP_FAULTS as error:
            if isinstance(error, OSError) and error.filename:
                raise RefusedError(self.place, "cannot-read", cause=error.strerror) from None
            raise RefusedError(self.place, "damaged-member") from None

    def content(self) -> bytes:
        if self.size > LARGEST_TEXT_FILE:
            raise RefusedError(self.place, "file-too-large", megabytes=LARGEST_TEXT_FILE // 10**6)
        return b"".join(self.blocks())

    def text(self, encoding: str | None) -> str:
        try:
            return decode(self.content(), encoding)
        except (UnicodeError, LookupError):
            raise RefusedError(self.place, "not-text", advice=phrase_named("encoding-advice")) from None


@dataclass(frozen=True)
class ImportFiles:
    files: list[ImportFile]
    is_single: bool
    # Another file, by a name that a file here gives. Never one outside the source's own folder.
    find: Callable[[str], ImportFile | None]

    def beside(self, file: ImportFile, name: str) -> ImportFile | None:
        return self.find(posixpath.normpath(posixpath.join(posixpath.dirname(file.name), name)))


def opened_source(path: Path) -> AbstractContextManager[ImportFiles]:
    try:
        if path.is_dir():
            return nullcontext(_of_files(list(_in_folder(path))))
        if not path.is_file():
            raise RefusedError(str(path), "not-a-file" if path.exists() else "missing")
        if _is_zip(path):
            return _zip_source(path, str(path), path.stat().st_size)
        return nullcontext(ImportFiles([_on_disk(path, path.name)], True, partial(_sibling, path.parent)))
    except OSError as error:
        raise RefusedError(str(error.filename or path), "cannot-read", cause=error.strerror) from None


def uploaded_source(files: Mapping[str, bytes]) -> AbstractContextManager[ImportFiles]:
    """Files that are in memory, by name."""
    name, content = next(iter(files.items()), ("", b""))
    if len(files) == 1 and content.startswith(_ZIP_OPENINGS):
        return _zip_source(io.BytesIO(content), name, len(content))
    held = [ImportFile(name, name, len(it), None, partial(io.BytesIO, it)) for name, it in files.items()]
    return nullcontext(replace(_of_files(held), is_single=len(held) == 1))


@contextmanager
def _zip_source(file: Path | IO[bytes], place: str, size: int) -> Iterator[ImportFiles]:
    try:
        archive = zipfile.ZipFile(file)
    except _ZIP_FAULTS:
        raise RefusedError(place, "damaged-zip") from None
    with archive:
        yield _of_files(_in_zip(archive, place, size))


def _of_files(files: list[ImportFile]) -> ImportFiles:
    return ImportFiles(
        sorted(files, key=lambda file: file.name), False, {file.name: file for file in files}.get
    )


def _is_zip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in _ZIP_OPENINGS


def _on_disk(path: Path, name: str) -> ImportFile:
    status = path.stat()
    name, place = (text.encode(errors="replace").decode() for text in (name, str(path)))
    modified = datetime.fromtimestamp(status.st_mtime, UTC)
    return ImportFile(name, place, status.st_size, modified, lambda: path.open("rb"))


def _sibling(folder: Path, name: str) -> ImportFile | None:
    if not name.isprintable():
        return None
    path = Path(os.path.realpath(folder / name))
    return _on_disk(path, name) if path.is_relative_to(folder.resolve()) and os.path.isfile(path) else None  # noqa: PTH113


def _in_folder(top: Path) -> Iterator[ImportFile]:
    """A link is listed but cannot be opened, since it may lead anywhere."""
    folders, count = [top], 0
    while folders:
        for path in folders.pop().iterdir():
            name, count = path.relative_to(top).as_posix(), count + 1
            if count > MOST_FILES or name.count("/") >= DEEPEST_FOLDER:
                raise RefusedError(str(top), "too-many-files", files=MOST_FILES, depth=DEEPEST_FOLDER)
            if _NOT_THE_OWNERS.search(name):
                continue
            if path.is_symlink() or not (path.is_dir() or path.is_file()):
                yield ImportFile(name, f"{path} (a link, not followed)", 0, None, io.BytesIO)
            elif path.is_dir():
                folders.append(path)
            else:
                yield _on_disk(path, name)


def _in_zip(archive: zipfile.ZipFile, path: str, size: int) -> list[ImportFile]:
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    if len(members) > MOST_FILES:
        raise RefusedError(path, "too-many-files", files=MOST_FILES, depth=DEEPEST_FOLDER)
    if sum(member.file_size for member in members) > max(_ANY_EXPANSION_BELOW, MOST_EXPANSION * size):
        raise RefusedError(path, "zip-expands", times=MOST_EXPANSION)
    if any(member.flag_bits & 1 for member in members):
        raise RefusedError(path, "zip-password")
    names = iter(_as_meant([member.filename for member in members if not member.flag_bits & _UTF8_NAME]))
    files = []
    for member in members:
        name = (member.filename if member.flag_bits & _UTF8_NAME else next(names)).replace("\\", "/")
        if not _NOT_THE_OWNERS.search(name):
            place, opener = f"{path}: {name}", partial(archive.open, member)
            files.append(ImportFile(name, place, member.file_size, _modified(member), opener))
    return files


def _as_meant(names: list[str]) -> list[str]:
    """Windows and macOS write a zip's names in their own encoding, and do not say which."""
    with suppress(UnicodeError):
        meant = decode("\n".join(names).encode("cp437", "replace")).split("\n")
        if len(meant) == len(names):
            return meant
    return names


def _modified(member: zipfile.ZipInfo) -> datetime | None:
    try:
        return datetime(*member.date_time)
    except ValueError:
        return None
