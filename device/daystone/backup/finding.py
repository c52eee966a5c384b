"""On a blank device: finding the diary on a target that a passphrase opens, and choosing a snapshot of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from daystone.backup.format import Manifest
from daystone.backup.shelf import KEY, Shelf, shelf_names, shelves_of
from daystone.backup.target import Target
from daystone.errors import BadInputError, DamagedError, WrongKeyError
from daystone.vault.keys import RootKey, unwrap


@dataclass(frozen=True)
class Key:
    root: RootKey
    # As it lay on the target, if a passphrase opened it.
    wrapped: bytes | None = None


@dataclass(frozen=True)
class Found:
    key: Key
    shelf: Shelf
    manifest: Manifest

    @property
    def id(self) -> str:
        return f"{self.shelf.device}-{self.manifest.generation}"

    def __str__(self) -> str:
        return f"{self.id}, made {self.manifest.time:%Y-%m-%d %H:%M}, entries: {self.manifest.entries:,}"


@dataclass
class Choice:
    snapshot: Found
    # Shelves of the same diary with no snapshot yet. They may hold takes.
    unused: list[Shelf]
    # The latest of every other shelf.
    others: list[Found] = field(default_factory=list)
    # Manifests that may be newer, and cannot be read.
    damage: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def keys_opened_by(passphrase: str, target: Target) -> list[Key]:
    wrapped = {target.read(f"{name}/{KEY}") for name in _any_shelves(target)}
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
        raise DamagedError(f"The key file on {target.address} is damaged. {instead}")
    if wrapped == {None}:
        raise WrongKeyError(f"The backup on {target.address} holds no key for a passphrase. {instead}")
    raise WrongKeyError(f"That passphrase opens no backup on {target.address}. {instead}")


def every_snapshot(keys: Sequence[Key], target: Target) -> Iterator[Found | DamagedError]:
    for key, shelf in _shelves(keys, target):
        yield from history(key, shelf, _generations(shelf, []))


def history(key: Key, shelf: Shelf, generations: set[int]) -> Iterator[Found | DamagedError]:
    """The newest first."""
    for generation in sorted(generations, reverse=True):
        try:
            yield Found(key, shelf, shelf.manifest(generation))
        except DamagedError as error:
            yield error


def choose(keys: Sequence[Key], target: Target, wanted: str | None = None) -> Choice:
    """The latest snapshot. Of several diaries with one passphrase it takes the fullest, never a fresh one."""
    latest: list[Found] = []
    unused: list[Shelf] = []
    notes: list[str] = []
    damage: dict[str, list[str]] = {}
    for key, shelf in _shelves(keys, target):
        generations = _generations(shelf, notes)
        unused += [] if generations else [shelf]
        if wanted:
            generations = {each for each in generations if f"{shelf.device}-{each}" == wanted.strip().lower()}
        for found in history(key, shelf, generations):
            if isinstance(found, Found):
                latest.append(found)
                break
            damage.setdefault(shelf.name, []).append(str(found))
    if not latest:
        if damage:
            raise DamagedError(f"{next(iter(damage.values()))[0]} No snapshot could be read.")
        if wanted:
            raise BadInputError("There is no such snapshot. See `daystone restore --list`.")
        raise DamagedError(f"{target.address} holds no snapshot: it is missing, or no backup was finished.")
    by_diary = {it.shelf.signer.diary: it for it in sorted(latest, key=lambda it: it.manifest.time)}
    chosen = max(by_diary.values(), key=lambda it: (it.manifest.entries, it.manifest.time))
    others = [found for found in latest if found is not chosen]
    passed_over = {found.shelf.name for found in others}
    return Choice(
        chosen,
        [shelf for shelf in unused if shelf.signer.diary == chosen.shelf.signer.diary],
        others,
        [message for name, messages in damage.items() if name not in passed_over for message in messages],
        notes,
    )


def _generations(shelf: Shelf, notes: list[str]) -> set[int]:
    listed = shelf.listed()
    if unlisted := shelf.later_than(max(listed, default=0)):
        notes.append(f"{shelf.target.address} cut its list of files short. Daystone asked for them by name.")
    return listed | unlisted


def _shelves(keys: Sequence[Key], target: Target) -> list[tuple[Key, Shelf]]:
    shelves = [(key, shelf) for key in keys for shelf in shelves_of(key.root, target)]
    if not shelves and _any_shelves(target):
        raise WrongKeyError(f"That key belongs to no diary that has a backup on {target.address}.")
    return shelves


def _any_shelves(target: Target) -> list[str]:
    if names := shelf_names(target):
        return names
    raise BadInputError(f"There is no backup on {target.address}.")
