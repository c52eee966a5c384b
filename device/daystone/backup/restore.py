"""Building a diary from a snapshot in a folder aside, and moving it in once it is whole."""

import re
import shutil
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from daystone.backup.address import Access
from daystone.backup.backups import Backups
from daystone.backup.contents import FILES_PART, OWNED_FILES, put_back, recordings_in, set_filed
from daystone.backup.device_folder import KEY, NEXT_KEY, new_folder_name
from daystone.backup.format import Row, from_lines, from_tar
from daystone.backup.retrieval.finding import Choice, readable
from daystone.backup.waiting import WaitingTakes, taken_marker
from daystone.base.errors import BadInputError, DamagedError
from daystone.base.files import FolderLock, make_private_folder, sync, write_durably
from daystone.base.settings import SETTINGS_FILE, change_settings, read_settings
from daystone.hardware.clock import Clock
from daystone.text.language import languages
from daystone.vault.bookkeeping import Bookkeeping
from daystone.vault.database import Database
from daystone.vault.keys import KeyFile
from daystone.vault.migrations import MIGRATIONS
from daystone.vault.recordings import Recordings
from daystone.vault.vault import DATABASE_FILE, KEY_FILE, RESTORING, Vault
from daystone.whole_diary import Diary

_BUILT, _WAIT_FOR_MOVE_SECONDS = ".restored", 10
_REMAINS = ("recordings", "spool", f"{DATABASE_FILE}-wal")
_ID = re.compile("[0-9a-f]{32}")
_WAY_ON = (
    "Nothing was restored. Choose an earlier snapshot (--list, --snapshot), "
    "or take all that can be saved with --salvage."
)


def require_blank(home: Path) -> None:
    Vault(home).require_absent()
    for remains in (home / name for name in _REMAINS):
        if remains.is_file() or any(remains.glob("*")):
            raise BadInputError(
                f"{remains} is left from another diary. Move it away first; it was not touched."
            )


def move_in(home: Path) -> bool:
    """Finish a restore that was cut off at its last step. False if no diary waits."""
    built = home / _BUILT
    if not built.is_dir():
        return False
    with closing(FolderLock(home)) as lock:
        is_untouched = (built / DATABASE_FILE).exists() and (built / KEY_FILE).exists()
        if (is_untouched and Vault(home).exists()) or not lock.take_alone(_WAIT_FOR_MOVE_SECONDS):
            return False
        if built.is_dir():
            _move(built, home)
    return True


def _move(built: Path, home: Path) -> None:
    # With either of the last two in place, the folder counts as a diary.
    for path in sorted(built.iterdir(), key=lambda path: (path.name == KEY_FILE, path.name == DATABASE_FILE)):
        place = home / path.name
        if path.name == "backup":
            shutil.rmtree(place, ignore_errors=True)
        path.replace(place)
        sync(home)
    built.rmdir()


class Restore:
    def __init__(
        self, choice: Choice, home: Path, clock: Clock, salvage: bool, progress: Callable[[int], object]
    ) -> None:
        # With `salvage`: what could not be brought back as it was.
        self.losses: list[str] = []
        # Recordings that were already damaged when the snapshot was made.
        self.never_backed_up = 0
        self._damage = choice.damage
        self._found = choice.snapshot
        self._own = self._found.device_folder
        self._root = self._own.root
        self._home = home
        self._folder = home / f"{RESTORING}{self._own.name}-{self._found.manifest.generation}"
        self._clock = clock
        self._salvage = salvage
        self._progress = progress
        self._folders = [self._own, *self._own.others()]
        self._recordings = Recordings(self._folder / "recordings", self._root)

    def run(self, access: Access, new_passphrase: str | None, is_serving: bool = False) -> None:
        """Without a new passphrase it keeps the old one, or else opens with the recovery key.

        A device that `is_serving` its page has settings to keep, even if they are only the defaults.
        """
        require_blank(self._home)
        for message in self._damage:
            self._lose(message)
        self._clear_workplace()
        self._bring_back_parts()
        self._merge_settings(is_serving)
        key_file, wrapped = KeyFile(self._folder / KEY_FILE), self._found.key.wrapped
        if new_passphrase is None and wrapped:
            write_durably(key_file.path, wrapped)
        else:
            key_file.write(self._root, new_passphrase or self._root.recovery_key)
        self._make_ready(access, None if new_passphrase else key_file.checked_content())
        require_blank(self._home)
        with closing(FolderLock(self._home)) as lock:
            lock.take_alone(_WAIT_FOR_MOVE_SECONDS)
            _move(self._folder.rename(self._home / _BUILT), self._home)

    def _clear_workplace(self) -> None:
        """The recordings of an earlier try at this same snapshot need not be fetched again."""
        make_private_folder(self._folder)
        self._home.chmod(0o700)
        for old in (*self._home.glob(f"{RESTORING}*"), *self._folder.iterdir()):
            if old not in (self._folder, self._folder / "recordings"):
                if old.is_dir():
                    shutil.rmtree(old)
                else:
                    old.unlink()

    def _bring_back_parts(self) -> None:
        """Into a database of the format that wrote them, which then migrates as any diary does."""
        manifest = self._found.manifest
        formats = MIGRATIONS[: manifest.database_format]
        with closing(Database.create(self._folder / DATABASE_FILE, self._root.database_key, formats)) as new:
            for part, name in manifest.parts.items():
                rows = self._rows(part, name)
                if part == FILES_PART:
                    for row in rows:
                        if row["name"] in OWNED_FILES:
                            write_durably(self._folder / row["name"], row["text"].encode())
                else:
                    put_back(new, part, rows)
                    self._bring_back_recordings(rows)
            set_filed(new, manifest.filed)

    def _merge_settings(self, is_serving: bool) -> None:
        """A device keeps the settings about itself, or it might lose its page or its button."""
        restored, own = self._folder / SETTINGS_FILE, self._home / SETTINGS_FILE
        try:
            settings = read_settings(self._folder, languages())
        except BadInputError:
            settings = None
        if restored.exists() and (own.exists() or is_serving or settings is None):
            restored.rename(self._folder / "settings.from-backup.toml")
            if settings:
                changes = {
                    "language": settings.language,
                    "script": settings.script,
                    "time-zone": settings.time_zone,
                }
                if own.exists():
                    shutil.copy(own, restored)
                else:
                    changes["models.set"] = settings.models.set
                change_settings(self._folder, changes)

    def _rows(self, part: str, name: str) -> list[Row]:
        try:
            return from_lines(self._data(name))
        except DamagedError as error:
            self._lose(f"{error} It held {part}.")
        manifest = self._found.manifest
        for earlier in readable(self._own, {it for it in self._own.listed() if it < manifest.generation}):
            older = earlier.manifest.parts.get(part, name)
            if older != name and earlier.manifest.database_format == manifest.database_format:
                with suppress(DamagedError):
                    rows = from_lines(self._data(older))
                    self.losses.append(f"{part} was brought back as it stood in the snapshot {earlier}.")
                    return rows
        return []

    def _bring_back_recordings(self, rows: list[Row]) -> None:
        if not all(map(_ID.fullmatch, recordings_in(rows))):
            raise DamagedError("The backup names a recording in a way that Daystone never does.")
        packs: dict[str, list[str]] = defaultdict(list)
        for row in rows:
            if row.get("heard_by") and "pack" not in row:
                self.never_backed_up += 1
            elif row.get("heard_by") and not self._recordings.holds(row["id"]):
                packs[row["pack"]].append(row["id"])
        for pack, recordings in packs.items():
            try:
                files = dict(from_tar(self._data(pack)))
            except DamagedError as error:
                self._lose(f"{error} Recordings in it: {len(recordings)}. Their text is in another file.")
                continue
            for recording in recordings:
                self._recordings.store(recording, files[f"{recording}.opus"])

    def _bring_back_takes(self, bookkeeping: Bookkeeping) -> None:
        """From every device of this diary, but from the others only what no restore has taken before."""
        for folder in self._folders:
            takes = WaitingTakes.of(folder)
            for name in takes.names():
                marker = taken_marker(name.partition("-")[0])
                if folder is not self._own and bookkeeping.get(marker) is not None:
                    continue
                try:
                    take, files = takes.read(name)
                except DamagedError as error:
                    self._lose(str(error))
                    continue
                for piece, content in files.items():
                    write_durably(self._folder / "spool" / take / piece, content)
                bookkeeping.put(marker, "")

    def _make_ready(self, access: Access, known_key: bytes | None) -> None:
        """Another device gets folders of its own. `known_key` is no news to the old ones."""
        vault = Vault(self._folder).open(self._root)
        with closing(vault.database):
            diary, backups = Diary(vault, None), Backups(vault, self._clock)
            self._bring_back_takes(diary.bookkeeping)
            diary.entries.index_all()
            backups.targets.renew(access)
            # The key may have been withdrawn since this snapshot was made.
            if not any(folder.has(file) for folder in self._folders for file in (KEY, NEXT_KEY)):
                backups.targets.withhold_key(self._found.manifest.target)
            now = self._clock.now().time.timestamp()
            for target_id in vault.database.column("SELECT id FROM targets"):
                backups.targets.begin(target_id, new_folder_name(self._root), now)
                if known_key:
                    backups.targets.update(target_id, key_sent=self._own.signer.name(known_key))
            backups.publish_folders()
            vault.database.check()

    def _data(self, name: str) -> bytes:
        """Another device's folder may have the same file whole."""
        errors = []
        for folder in self._folders:
            try:
                content = folder.data(name)
            except DamagedError as error:
                errors.append(error)
            else:
                self._progress(len(content))
                return content
        raise errors[0]

    def _lose(self, message: str) -> None:
        if not self._salvage:
            raise DamagedError(f"{message} {_WAY_ON}")
        self.losses.append(message)
