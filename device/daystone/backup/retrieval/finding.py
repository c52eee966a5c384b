"""On a blank device: finding the diary on a target that a passphrase opens, and choosing a snapshot of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from daystone.backup.device_folder import (
    KEY,
    NEXT_KEY,
    DeviceFolder,
    device_folders_of,
    folder_names,
    snapshot_path,
)
from daystone.backup.format import Manifest
from daystone.backup.target import CutListingError, Target
from daystone.base.errors import BadInputError, DamagedError, WrongKeyError
from daystone.vault.keys import RootKey, unwrap


@dataclass(frozen=True)
class Key:
    root: RootKey
    # As it lay on the target, if a passphrase opened it.
    wrapped: bytes | None = None


@dataclass(frozen=True)
class FoundDiary:
    key: Key
    device_folder: DeviceFolder
    manifest: Manifest

    @property
    def id(self) -> str:
        return f"{self.device_folder.device}-{self.manifest.generation}"

    @property
    def diary(self) -> str:
        return self.device_folder.signer.diary

    @property
    def progress(self) -> tuple[int, datetime]:
        """Sorts the furthest of a diary's devices last."""
        return self.manifest.filed, self.manifest.time

    def __str__(self) -> str:
        return f"{self.id}, made {self.manifest.time:%Y-%m-%d %H:%M}, entries: {self.manifest.entries:,}"


@dataclass
class Choice:
    snapshot: FoundDiary
    # The latest of every other device folder.
    others: list[FoundDiary]
    # Manifests that may be newer, and cannot be read.
    damage: list[str]

    @property
    def fuller(self) -> FoundDiary | None:
        """Another device folder's snapshot of the same diary, if it has more entries."""
        own = (it for it in self.others if it.diary == self.snapshot.diary)
        fullest = max((self.snapshot, *own), key=lambda it: it.manifest.entries)
        return None if fullest is self.snapshot else fullest


def keys_for(secret: str, target: Target) -> list[Key]:
    """`secret` is a passphrase or a recovery key."""
    # It may be the recovery key without its opening words. Its checksum tells.
    try:
        return [Key(RootKey.from_recovery_key(secret))]
    except WrongKeyError:
        if re.search(r"(?i)age\W*secret\W*key", secret):
            raise
    return keys_opened_by(secret, target)


def keys_opened_by(passphrase: str, target: Target) -> list[Key]:
    wrapped = {target.read(f"{name}/{file}") for name in _any_folders(target) for file in (KEY, NEXT_KEY)}
    keys, is_damaged = {}, False
    for content in sorted(each for each in wrapped if each is not None):
        try:
            root = unwrap(content, passphrase)
            keys[root.recovery_key] = Key(root, content)
        except WrongKeyError:
            continue
        except DamagedError:
            is_damaged = True
    if keys:
        return list(keys.values())
    instead = "Restore with the recovery key: --recovery-key-file, or type it in place of the passphrase."
    if is_damaged:
        raise DamagedError(
            f"The key file on {target.address} is damaged. {instead}", trouble="needs-recovery-key"
        )
    if wrapped == {None}:
        raise WrongKeyError(
            f"The backup on {target.address} holds no key for a passphrase. {instead}",
            trouble="needs-recovery-key",
        )
    raise WrongKeyError(f"That passphrase opens no backup on {target.address}. {instead}")


def every_snapshot(keys: Sequence[Key], target: Target) -> Iterator[FoundDiary | DamagedError]:
    for key, folder in _folders(keys, target):
        yield from history(key, folder, folder.listed())


def history(key: Key, folder: DeviceFolder, generations: set[int]) -> Iterator[FoundDiary | DamagedError]:
    """The newest first."""
    for generation in sorted(generations, reverse=True):
        try:
            yield FoundDiary(key, folder, folder.manifest(generation))
        except DamagedError as error:
            yield error


def readable(folder: DeviceFolder, generations: set[int]) -> Iterator[FoundDiary]:
    return (it for it in history(Key(folder.root), folder, generations) if isinstance(it, FoundDiary))


def latest_on(folder: DeviceFolder) -> FoundDiary | None:
    return next(readable(folder, folder.listed()), None)


def choose(keys: Sequence[Key], target: Target, wanted: str | None = None) -> Choice:
    """The latest of the device that got furthest. Of diaries with one passphrase, the fullest."""
    latest: list[FoundDiary] = []
    damage: dict[str, list[str]] = {}
    for key, folder in _folders(keys, target):
        generations = _named(folder, wanted) if wanted else _generations(folder)
        for found in history(key, folder, generations):
            if isinstance(found, FoundDiary):
                latest.append(found)
                break
            damage.setdefault(folder.name, []).append(str(found))
    if not latest:
        if damage:
            raise DamagedError(f"{next(iter(damage.values()))[0]} No snapshot could be read.")
        if wanted:
            raise BadInputError("There is no such snapshot. See `daystone restore --list`.")
        raise DamagedError(
            f"{target.address} holds no snapshot: it is missing, or no backup was finished.",
            trouble="no-backup",
        )
    by_diary = {it.diary: it for it in sorted(latest, key=lambda it: it.progress)}
    chosen = max(by_diary.values(), key=lambda it: (it.manifest.entries, it.manifest.time))
    others = [found for found in latest if found is not chosen]
    passed_over = {found.device_folder.name for found in others}
    newer = [message for name, messages in damage.items() if name not in passed_over for message in messages]
    return Choice(chosen, others, newer)


def _generations(folder: DeviceFolder) -> set[int]:
    """Thinning leaves gaps, so once a listing is seen to end early, the latest cannot be found."""
    listed = folder.listed()
    if unlisted := folder.later_than(max(listed, default=0)):
        # Or a backup has just finished.
        listed = folder.listed()
        if not unlisted <= listed:
            raise CutListingError(
                f"{folder.target.address} cut its list of files short, so the latest snapshot is unknown. "
                f"Try again, or from a copy of it. --snapshot {folder.device}-{max(unlisted)} may be older."
            )
    return listed


def _named(folder: DeviceFolder, wanted: str) -> set[int]:
    found = re.fullmatch(rf"{folder.device}-([0-9]{{1,8}})", wanted.strip().lower())
    return {int(found[1])} if found and folder.has(snapshot_path(int(found[1]))) else set()


def _folders(keys: Sequence[Key], target: Target) -> list[tuple[Key, DeviceFolder]]:
    folders = [(key, folder) for key in keys for folder in device_folders_of(key.root, target)]
    if not folders and _any_folders(target):
        raise WrongKeyError(f"That key belongs to no diary that has a backup on {target.address}.")
    return folders


def _any_folders(target: Target) -> list[str]:
    if names := folder_names(target):
        return names
    raise BadInputError(f"There is no backup on {target.address}.", trouble="no-backup")
