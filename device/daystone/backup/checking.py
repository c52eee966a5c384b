"""Holding a device folder against the ledger. Damage is written down there, for the next run to repair."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from daystone.backup.device_folder import DeviceFolder, MissingError, data_path, snapshot_path
from daystone.backup.ledger import Ledger, LedgerFile
from daystone.base.errors import DamagedError

SAMPLE_FILES, SAMPLE_BYTES = 100, 32_000_000


class SharedDeviceFolderError(Exception):
    """A copy of this diary, such as a cloned card, has written here."""


class Inspection:
    def __init__(self, folder: DeviceFolder, ledger: Ledger, progress: Callable[[int], object]) -> None:
        self.damage: list[str] = []
        self.warnings: list[str] = []
        self.checked: set[str] = set()
        self._folder = folder
        self._ledger = ledger
        self._progress = progress

    def survey(self) -> None:
        """Is the latest snapshot still there, and has anybody else left one?"""
        listed = self._folder.listed()
        latest = next((snapshot.generation for snapshot in self._ledger.snapshots()), 0)
        if latest and self._check_latest(latest) and latest not in listed:
            self.warnings.append(
                f"{self._folder.target.address} cut its list of files short. Daystone asked for them by name."
            )
            listed |= self._folder.later_than(latest)
        for generation in sorted(listed, reverse=True):
            known = self._ledger.file(snapshot_path(generation))
            if known is None or not known.name:
                self._meet_stranger(generation, latest)

    def check_sample(self, most: int) -> None:
        left = SAMPLE_BYTES
        for file in self._ledger.longest_unchecked(most):
            if left > 0:
                self.check([file])
            left -= file.size

    def check(self, files: Iterable[LedgerFile]) -> None:
        for file in files:
            if file.path not in self.checked:
                try:
                    self._compare(file, self._folder.read(file.path, file.size))
                except DamagedError as error:
                    self._report(file, str(error))
                else:
                    self._ledger.found_whole(file.path, file.size)
                self.checked.add(file.path)
                self._progress(file.size)

    def _compare(self, file: LedgerFile, content: bytes) -> None:
        if self._folder.signer.name(content) != file.name:
            fault = "is forged" if file.path.startswith("snapshots") else "has been replaced or altered"
            raise DamagedError(f"{self._folder.where(file.path)} {fault}: it is not what this device wrote.")

    def _check_latest(self, generation: int) -> bool:
        """False if it is gone."""
        file = self._ledger.file(snapshot_path(generation))
        assert file, "a snapshot's manifest is never forgotten before it is"
        self.checked.add(file.path)
        try:
            content = self._folder.read(file.path, file.size)
            other = self._folder.signer.manifest(content)
            if other and other.generation == generation and self._folder.signer.name(content) != file.name:
                raise SharedDeviceFolderError
            self._compare(file, content)
        except MissingError:
            if file.state != "damaged":
                self._ledger.doubt_everything()
            self._report(
                file,
                f"{self._folder.target.address} has been rolled back to an older state, or has lost files: "
                "the latest snapshot is missing.",
            )
            return False
        except DamagedError as error:
            self._report(file, str(error))
        return True

    def _meet_stranger(self, generation: int, latest: int) -> None:
        """An older one was thinned before, and came back with a rollback. It goes again, with its files."""
        try:
            manifest = self._folder.manifest(generation)
        except DamagedError as error:
            self.damage.append(str(error))
        else:
            if generation > latest:
                raise SharedDeviceFolderError
            for name in manifest.parts.values():
                with suppress(DamagedError):
                    for each in (name, *self._folder.packs_named_in(name)):
                        if self._ledger.file(data_path(each)) is None:
                            self._ledger.intend(data_path(each), each)
        self._ledger.intend(snapshot_path(generation), "")

    def _report(self, file: LedgerFile, message: str) -> None:
        self._ledger.found_damaged(file)
        self.damage.append(message)
