"""An unlocked diary's backups: adding a target, running, verifying."""

import hashlib
import secrets
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field

from daystone.backup import stores, thinning
from daystone.backup.address import Access
from daystone.backup.checking import SAMPLE_FILES, Inspection, SharedDeviceFolderError
from daystone.backup.contents import Contents
from daystone.backup.device_folder import KEY, DeviceFolder, device_folders_of, new_folder_name
from daystone.backup.ledger import Ledger
from daystone.backup.locked import FolderTarget, Outbox
from daystone.backup.retrieval.backup_reader import put_recordings_back
from daystone.backup.retrieval.finding import latest_on
from daystone.backup.retrieval.other_devices import damage_in
from daystone.backup.target import RateLimitError, Target, TargetFullError
from daystone.backup.targets import Targets, TargetStatus
from daystone.backup.upload import Upload
from daystone.backup.waiting import WaitingTakes, stamp_key
from daystone.base.backoff import Backoff
from daystone.base.errors import DamagedError, DaystoneError, explained
from daystone.hardware.clock import Clock
from daystone.vault.keys import KeyFile
from daystone.vault.vault import KEY_FILE, OpenVault

_BACKOFF = Backoff(60, 2 * 3600)
_RATE_LIMIT_SECONDS = 1800
# A run that uploads leaves a short backlog of old files to the night's run, which keeps its own requests few.
_REMOVED_AFTER_UPLOAD, _SHORT_BACKLOG = 3, 20


@dataclass
class Report:
    files_sent: int = 0
    bytes_sent: int = 0
    files_checked: int = 0
    # What was found wrong. A run has repaired it by the time it returns.
    damage: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class Backups:
    def __init__(self, vault: OpenVault, clock: Clock, connect: stores.Connect = stores.connect) -> None:
        self.targets = Targets(vault.database)
        # Told of each file that is sent or checked, with its size.
        self.progress: Callable[[int], object] = lambda _: None
        self._vault = vault
        self._key_file = KeyFile(vault.home / KEY_FILE)
        self._clock = clock
        self._connect = connect
        self._contents = Contents(vault)
        self._outbox = Outbox(vault.home)

    def revision(self) -> str:
        """Differs whenever there may be something new to back up."""
        waiting, parts = self._vault.spool.waiting(), self._contents.revisions()
        state = (parts, waiting, self._key_file.path.read_bytes(), *sorted(self._vault.recordings.damaged()))
        return hashlib.sha256(repr(state).encode()).hexdigest()

    def add(self, access: Access, holds_key: bool) -> int:
        """It is kept only once a file has gone there and back. Returns how many other devices use it."""
        known = self.targets.at(access.address)
        name = known.device_folder if known else new_folder_name(self._vault.root)
        with closing(Target(access, self._connect)) as target:
            target.prepare()
            device_folder, trial = DeviceFolder(target, self._vault.root, name), f"{secrets.token_hex(8)}.age"
            device_folder.make()
            device_folder.write(trial, secrets.token_bytes(64))
            device_folder.remove(trial)
            others = device_folder.others()
        self.targets.add(access, holds_key, name, self._now())
        self.publish_folders()
        return len(others)

    def remove(self, status: TargetStatus) -> None:
        """What is on the target stays there."""
        with self._outbox.sole_use(status.id, status.access.address):
            self.targets.remove(status.id)
            self._outbox.forget(status.device_folder)
        self.publish_folders()

    def publish_folders(self) -> None:
        key = stamp_key(self._vault.root)
        folders = [each for each in self.targets.all() if not each.access.scheme]
        self._outbox.publish(
            [FolderTarget(each.id, each.access.address, each.device_folder, key) for each in folders]
        )

    def run(self, address: str) -> Report:
        with self.opened(address) as (status, target):
            rest = _BACKOFF.seconds(status.failures + 1)
            # Written down as a failure first, since a crash leaves no chance to do so afterwards.
            self.targets.update(
                status.id, tried=self._now(), failures=status.failures + 1, rest_seconds=rest, requested=0
            )
            try:
                with explained():
                    return self._run_on_own_folder(status, target)
            except DaystoneError as error:
                rest = max(rest, _RATE_LIMIT_SECONDS) if isinstance(error, RateLimitError) else rest
                self.targets.update(status.id, tried=self._now(), trouble=str(error), rest_seconds=rest)
                raise

    def verify(self, address: str) -> Report:
        """Reads everything, and changes nothing on the target."""
        with self.opened(address) as (status, target):
            device_folder, ledger = self._folder_and_ledger(status, target)
            if not ledger.snapshots():
                return self._verify_inherited(target)
            inspection = Inspection(device_folder, ledger, self.progress)
            try:
                inspection.survey()
            except SharedDeviceFolderError:
                inspection.warnings.append(
                    f"A copy of this diary has also backed up to {device_folder.where('')}."
                )
            inspection.check(ledger.longest_unchecked())
            inspection.damage += WaitingTakes.of(device_folder).check(
                self._outbox.receipts(device_folder.name)
            )
            if inspection.damage:
                self.targets.update(status.id, revision="")
            return Report(0, 0, len(inspection.checked), inspection.damage, inspection.warnings)

    @contextmanager
    def opened(self, address: str) -> Iterator[tuple[TargetStatus, Target]]:
        with self._outbox.sole_use(self.targets.require(address).id, address):
            # Read again: whoever held the lock has changed it.
            status = self.targets.require(address)
            with closing(Target(status.access, self._connect)) as target:
                yield status, target

    def close(self) -> None:
        self._vault.database.close()

    def _verify_inherited(self, target: Target) -> Report:
        """A restored device has no snapshot of its own at first, and depends on the one that it came from."""
        for device_folder in device_folders_of(self._vault.root, target):
            if latest := latest_on(device_folder):
                warning = f"This device has made no backup there yet, so the snapshot {latest} was checked."
                return Report(0, 0, *damage_in(latest), [warning])
        raise DaystoneError(f"There is no backup on {target.address} yet. Run `daystone backup run`.")

    def _run_on_own_folder(self, status: TargetStatus, target: Target) -> Report:
        with suppress(SharedDeviceFolderError):
            return self._run(status, target)
        with self._vault.database.transaction():
            Ledger(self._vault.database, status.id, self._clock).clear()
            self.targets.move(status.id, new_folder_name(self._vault.root))
        self._outbox.forget(status.device_folder)
        report = self._run(self.targets.require(target.address), target)
        report.warnings.append(
            f"A copy of this diary also backs up to {target.address}. This device now has its own folder."
        )
        return report

    def _run(self, status: TargetStatus, target: Target) -> Report:
        self.publish_folders()
        device_folder, ledger = self._folder_and_ledger(status, target)
        takes, receipts = WaitingTakes.of(device_folder), self._outbox.receipts(device_folder.name)
        inspection = Inspection(device_folder, ledger, self.progress)
        upload = Upload(device_folder, ledger, self._vault, self.progress)
        self._recover_recordings(device_folder, ledger)
        revision, filed = self.revision(), takes.filed(self._vault.spool, receipts)
        inspection.survey()
        inspection.check(ledger.doubted())
        is_sampled = not upload.changed_parts() or not ledger.snapshots()
        inspection.check_sample(SAMPLE_FILES if is_sampled else 1)
        try:
            self._send_key(status, device_folder, ledger, upload)
            copied = takes.copy(self._vault.spool, receipts)
            upload.snapshot(status.id, self._clock)
        except TargetFullError:
            self._thin(device_folder, ledger, in_haste=False)
            raise
        for receipt in filed:
            takes.remove(receipt)
        left_out = sum(map(len, upload.left_out.values()))
        trouble = f"Recordings that are damaged on this device, and backed up only as text: {left_out}."
        warnings = inspection.warnings + ([trouble] if left_out else [])
        if lost := ledger.beyond_repair():
            ledger.drop(lost)
            warnings.append(f"Earlier snapshots that could not be repaired, and were dropped: {len(lost)}.")
        self._thin(device_folder, ledger, in_haste=upload.files > 0 and not inspection.damage)
        self.targets.update(
            status.id,
            succeeded=self._now(),
            sampled=self._now() if is_sampled else status.sampled,
            failures=0,
            rest_seconds=0,
            trouble=trouble if left_out else "",
            revision=revision,
        )
        return Report(
            upload.files + copied, upload.bytes, len(inspection.checked), inspection.damage, warnings
        )

    def _recover_recordings(self, device_folder: DeviceFolder, ledger: Ledger) -> None:
        """Those that idle checks found damaged on the device."""
        database, recordings = self._vault.database, self._vault.recordings
        for recording in recordings.damaged():
            if pack := ledger.whole_pack_of(recording):
                with suppress(DamagedError):
                    put_recordings_back(database, recordings, device_folder.data(pack), [recording])

    def _send_key(
        self, status: TargetStatus, device_folder: DeviceFolder, ledger: Ledger, upload: Upload
    ) -> None:
        """When it has changed, the copies on this diary's other device folders go too."""
        wrapped = self._key_file.checked_content() if status.holds_key else b""
        if wrapped:
            upload.send(wrapped, KEY)
        elif ledger.file(KEY):
            device_folder.remove_key()
            ledger.forget(KEY)
        if (sent := device_folder.signer.name(wrapped)) != status.key_sent:
            for other in device_folder.others():
                if other.has(KEY):
                    if wrapped:
                        other.write(KEY, wrapped)
                    else:
                        other.remove_key()
            self.targets.update(status.id, key_sent=sent)

    def _thin(self, device_folder: DeviceFolder, ledger: Ledger, in_haste: bool) -> None:
        is_certain = self._clock.now().clock_trusted
        if is_certain:
            ledger.bring_back_from_future(self._now())
        dropped = thinning.to_drop(ledger.snapshots(), self._now())
        # A misheard date must not cost the whole history at once.
        ledger.drop(dropped if is_certain else dropped[-1:])
        unneeded = ledger.unneeded()
        can_wait = in_haste and len(unneeded) <= _SHORT_BACKLOG
        for file in unneeded[:_REMOVED_AFTER_UPLOAD] if can_wait else unneeded:
            # No longer counted on, in case it goes and the answer is lost.
            ledger.intend(file.path, file.name)
            device_folder.remove(file.path)
            ledger.forget(file.path)

    def _folder_and_ledger(self, status: TargetStatus, target: Target) -> tuple[DeviceFolder, Ledger]:
        ledger = Ledger(self._vault.database, status.id, self._clock)
        return DeviceFolder(target, self._vault.root, status.device_folder), ledger

    def _now(self) -> float:
        return self._clock.now().time.timestamp()
