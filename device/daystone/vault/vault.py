"""One diary's folder: making it, unlocking it and changing its passphrase."""

from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from daystone.base.errors import BadInputError, DamagedError, WrongKeyError
from daystone.base.files import make_private_folder, write_durably
from daystone.vault.damaged_databases import DamagedDatabases
from daystone.vault.database import Database, stored_version
from daystone.vault.keys import KeyFile, RootKey
from daystone.vault.passphrases import check_new_passphrase
from daystone.vault.recordings import Recordings
from daystone.vault.spool import Spool

KEY_FILE, DATABASE_FILE = "key.json", "diary.db"
# Without its salt no page of a database can be authenticated, so there is a spare copy.
_SALT_FILE = "diary.salt"
# The start of the name of the folder in which a restore builds a diary.
RESTORING = ".restoring-"


@dataclass(frozen=True)
class OpenVault:
    home: Path
    root: RootKey
    database: Database
    recordings: Recordings
    spool: Spool


class Vault:
    def __init__(self, home: Path) -> None:
        self.home = home
        self._key_file = KeyFile(home / KEY_FILE)
        self.database_path = home / DATABASE_FILE
        self.damaged_databases = DamagedDatabases(self.database_path)

    def exists(self) -> bool:
        return self._key_file.path.exists() or self.database_path.exists()

    def require(self) -> None:
        if not self.exists() and any(self.home.glob(f"{RESTORING}*")):
            raise BadInputError(f"A restore into {self.home} has not finished. Run `daystone restore` again.")
        if not self.exists():
            raise BadInputError(f"There is no diary in {self.home}. Start one with `daystone init`.")

    def require_absent(self) -> None:
        if self.exists():
            raise BadInputError(f"There is already a diary in {self.home}. It was left as it is.")

    def create(self, root: RootKey, passphrase: str) -> None:
        self.require_absent()
        check_new_passphrase(passphrase)
        make_private_folder(self.home)
        self.home.chmod(0o700)
        try:
            with closing(Database.create(self.database_path, root.database_key)) as database:
                self._store_spare_salt(database)
            self._key_file.write(root, passphrase)
        except FileExistsError:
            self.require_absent()
        except BaseException:
            self.database_path.unlink(missing_ok=True)
            raise

    def unlock(self, passphrase: str) -> RootKey:
        self.require()
        return self._key_file.unlock(passphrase)

    def open(self, root: RootKey) -> OpenVault:
        self.damaged_databases.finish_replacing()
        database = Database(self.database_path, root.database_key)
        self._store_spare_salt(database)
        return self.around(database, root)

    def around(self, database: Database, root: RootKey) -> OpenVault:
        """This diary's recordings, with a database that need not be in its place yet."""
        spool = Spool(self.home / "spool", root.public)
        return OpenVault(self.home, root, database, self.recordings(root), spool)

    def recordings(self, root: RootKey) -> Recordings:
        return Recordings(self.home / "recordings", root)

    def spare_salt(self) -> bytes:
        """Empty if there is none."""
        with suppress(OSError):
            return (self.home / _SALT_FILE).read_bytes()
        return b""

    def spool(self) -> Spool:
        """For recording while the diary is locked."""
        return Spool(self.home / "spool", self._key_file.public_key())

    def accept(self, recovery_key: str) -> RootKey:
        """A key that came by another way than the passphrase, checked as that would be."""
        root = self.recover(recovery_key)
        if not self._key_file_names(root):
            raise DamagedError(
                "The key file is damaged, or names another key. Run `daystone passphrase recover`.",
                trouble="key-file",
            )
        return root

    def recover(self, recovery_key: str) -> RootKey:
        """The root key, once the database or the key file has shown that it is this diary's."""
        self.require()
        root = RootKey.from_recovery_key(recovery_key)
        try:
            stored_version(self.database_path, root.database_key)
        except DamagedError:
            if not self._key_file_names(root):
                raise WrongKeyError("That recovery key belongs to another diary.") from None
        return root

    def set_passphrase(self, root: RootKey, passphrase: str) -> None:
        self._key_file.write(root, passphrase)

    def _store_spare_salt(self, database: Database) -> None:
        if (salt := database.salt()) != self.spare_salt():
            # A full disk must not keep the diary from being read.
            with suppress(OSError):
                write_durably(self.home / _SALT_FILE, salt)

    def _key_file_names(self, root: RootKey) -> bool:
        try:
            return self._key_file.public_key().recipient == root.public.recipient
        except DamagedError:
            return False
