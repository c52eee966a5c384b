"""One device's folder on a target."""

import re
import secrets
from contextlib import suppress
from itertools import count, takewhile

from daystone.backup.format import Manifest, Signer, from_lines
from daystone.backup.target import CutListingError, Target
from daystone.base.errors import DamagedError, UnreachableError
from daystone.vault.keys import RootKey

KEY, SNAPSHOTS, WAITING = "key.json", "snapshots", "waiting"
# Holds the key while KEY is being replaced, so that there is a whole one at every instant.
NEXT_KEY = "key.next.json"
FOLDERS = (SNAPSHOTS, WAITING, *(f"data/{digit:x}" for digit in range(16)))

_DEVICE_FOLDER = re.compile("[0-9a-f]{12}-[0-9a-f]{8}")
_OURS = re.compile(r"[-0-9a-f]+\.(age|tar)|key(\.next)?\.json|upload\.part")
_SNAPSHOT = re.compile(r"(\d{8})\.age", re.ASCII)


class MissingError(DamagedError):
    pass


def new_folder_name(root: RootKey) -> str:
    return f"{Signer(root).diary}-{secrets.token_hex(4)}"


def folder_names(target: Target) -> list[str]:
    return sorted(filter(_DEVICE_FOLDER.fullmatch, target.names("")))


def device_folders_of(root: RootKey, target: Target) -> list["DeviceFolder"]:
    diary = Signer(root).diary
    return [DeviceFolder(target, root, name) for name in folder_names(target) if name.startswith(diary)]


def data_path(name: str) -> str:
    return f"data/{name[0]}/{name}.age"


def snapshot_path(generation: int) -> str:
    return f"{SNAPSHOTS}/{generation:08}.age"


class DeviceFolder:
    def __init__(self, target: Target, root: RootKey, name: str) -> None:
        self.target = target
        self.name = name
        self.device = name.partition("-")[2]
        self.signer = Signer(root)
        self.root = root

    def others(self) -> list["DeviceFolder"]:
        """This diary's other device folders on the same target."""
        return [each for each in device_folders_of(self.root, self.target) if each.name != self.name]

    def make(self) -> None:
        for folder in ("", "data", *FOLDERS):
            self.target.make_folder(f"{self.name}/{folder}".rstrip("/"))

    def listed(self) -> set[int]:
        found = map(_SNAPSHOT.fullmatch, self.target.names(f"{self.name}/{SNAPSHOTS}"))
        return {int(match[1]) for match in found if match}

    def later_than(self, generation: int) -> set[int]:
        """Asked for by name, since a listing may end early without saying so."""
        return set(takewhile(lambda later: self.has(snapshot_path(later)), count(generation + 1)))

    def has(self, path: str) -> bool:
        return self.target.read(f"{self.name}/{path}") is not None

    def write(self, path: str, content: bytes) -> int:
        """Returns the size on the target."""
        stored = content if path == KEY else self.root.public.seal(content)
        for each in (NEXT_KEY, KEY) if path == KEY else (path,):
            self.target.write(f"{self.name}/{each}", stored)
        if path == KEY:
            self.remove(NEXT_KEY)
        return len(stored)

    def read(self, path: str, size: int = 0) -> bytes:
        """Opened, but not yet known to be ours. `size` is what it should have on the target, if known."""
        stored = self.target.read(f"{self.name}/{path}")
        if stored is None:
            raise MissingError(f"{self.where(path)} is missing.")
        if not stored:
            raise DamagedError(f"{self.where(path)} is empty.")
        if path == KEY:
            return stored
        with suppress(DamagedError):
            return self.root.unseal(stored)
        fault = "altered or cut short" if not size else "cut short" if len(stored) < size else "altered"
        raise DamagedError(f"{self.where(path)} has been {fault}.")

    def data(self, name: str) -> bytes:
        content = self.read(data_path(name))
        if self.signer.name(content) != name:
            raise DamagedError(f"{self.where(data_path(name))} has been replaced by another file.")
        return content

    def packs_named_in(self, part_name: str) -> set[str]:
        return {row["pack"] for row in from_lines(self.data(part_name)) if "pack" in row}

    def manifest(self, generation: int) -> Manifest:
        path = snapshot_path(generation)
        manifest = self.signer.manifest(self.read(path))
        if manifest is None or (manifest.device_folder, manifest.generation) != (self.name, generation):
            raise DamagedError(f"{self.where(path)} is forged: this diary did not write it there.")
        return manifest

    def remove(self, path: str) -> None:
        self.target.remove(f"{self.name}/{path}")

    def remove_key(self) -> None:
        self.remove(NEXT_KEY)
        self.remove(KEY)

    def erase(self) -> None:
        """The manifests go first, so that what is left of it is never taken for a backup."""
        for folder in (*FOLDERS, "data", ""):
            path = f"{self.name}/{folder}".rstrip("/")
            # Only WebDAV cuts a listing short, and there a folder goes with all that it holds.
            with suppress(CutListingError):
                for name in filter(_OURS.fullmatch, self.target.names(path)):
                    self.target.remove(f"{path}/{name}")
            # A NAS may have put files of its own there.
            with suppress(UnreachableError):
                self.target.remove_folder(path)

    def where(self, path: str) -> str:
        return f"{self.name}/{path} on {self.target.address}"
