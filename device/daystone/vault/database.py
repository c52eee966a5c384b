"""The encrypted database: SQLCipher with FTS5 and sqlite-vec."""

import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
import sqlite_vec
from sqlcipher3 import dbapi2 as sqlcipher

from daystone.base.errors import DamagedError, DaystoneError, DiskFullError, NewerFormatError
from daystone.base.files import FolderLock
from daystone.vault.migrations import MIGRATIONS

Parameters: TypeAlias = Sequence[object] | Mapping[str, object]
# Follows IN, and takes one parameter from `as_json`.
LISTED = "(SELECT value FROM json_each(?))"

_WAIT_FOR_WRITER_SECONDS, _WAIT_FOR_REPAIR_SECONDS = 60, 1
# An upper bound, which holds the vectors of some 250,000 passages, so a search need not decrypt them again.
_CACHE_KIB = 160 * 1024
_SQLITE_READONLY, _SQLITE_IOERR, _SQLITE_CORRUPT, _SQLITE_FULL = 8, 10, 11, 13
_SQLITE_CANTOPEN, _SQLITE_NOTADB = 14, 26
# SQLITE_IOERR_READ and SQLITE_IOERR_CORRUPTFS: the disk could not give a block.
_UNREADABLE = (266, 8458)
# Enough for the log's index, and for a transaction.
_ROOM_BYTES = 256 * 1024
_WRITING = "mode=rw"


class DatabaseDamagedError(DamagedError):
    def __init__(self, path: Path, state: str = "is damaged or missing. Run `daystone repair`") -> None:
        super().__init__(f"The database {path} {state}.", trouble="needs-repair")


class Database:
    """Used by one thread at a time. While it is open, no repair can replace its file."""

    def __init__(self, path: Path, key: bytes, migrations: Sequence[Sequence[str]] = MIGRATIONS) -> None:
        self.path = path
        self._is_read_only = False
        with ExitStack() as opened:
            _require(path)
            if not opened.enter_context(closing(FolderLock(path.parent))).share(_WAIT_FOR_REPAIR_SECONDS):
                raise DatabaseDamagedError(path, "is being repaired. Try again once that is done")
            if stored_version(path, key) > len(migrations):
                raise NewerFormatError
            try:
                self._connect(key, _WRITING)
            except DiskFullError:
                self._is_read_only = True
                self._connect(key, _without_room(path))
            opened.enter_context(closing(self._connection))
            self._inode = path.stat().st_ino
            self._migrate(migrations)
            self._opened = opened.pop_all()

    @classmethod
    def create(cls, path: Path, key: bytes, migrations: Sequence[Sequence[str]] = MIGRATIONS) -> "Database":
        # SQLite gives its journal files the mode of this one.
        path.touch(mode=0o600, exist_ok=False)
        with _explained(path), closing(connect(path, key)) as connection:
            connection.execute("PRAGMA user_version=0")
        return cls(path, key, migrations)

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with self._watched():
            rows: list[Any] = self._connection.execute(sql, parameters).fetchall()
        return rows

    def column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return [value for (value,) in self.rows(sql, parameters)]

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def put(self, table: str, *row: object) -> None:
        """A whole row, in place of any that has its key."""
        self.rows(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    def run_many(self, sql: str, parameters: Iterable[Parameters]) -> None:
        with self._watched():
            self._connection.executemany(sql, parameters)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and durable on leaving. One inside another joins the outer one."""
        if self._connection.in_transaction:
            yield
            return
        self.rows("BEGIN IMMEDIATE")
        try:
            yield
            self.rows("COMMIT")
        finally:
            if self._connection.in_transaction:
                self._connection.rollback()

    @contextmanager
    def if_there_is_room(self) -> Iterator[None]:
        """For work that only betters what is then read. Part of a transaction is never left out."""
        with suppress(*() if self._connection.in_transaction else (DiskFullError,)):
            yield

    def erase_history(self) -> None:
        """Empty the write-ahead log, which still holds earlier copies of changed pages."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def check(self) -> None:
        """Every page, and every index against its table."""
        if self.rows("PRAGMA cipher_integrity_check") or self.value("PRAGMA integrity_check") != "ok":
            raise DatabaseDamagedError(self.path)

    def has_got_room(self) -> bool:
        """It was opened on a full disk, only to read. Opened again, it could be written to."""
        return self._is_read_only and _has_room(self.path)

    def is_as_new(self) -> bool:
        """False if a new connection might do better, or would find that the file has gone."""
        is_in_place = self.path.is_file() and self.path.stat().st_ino == self._inode
        return is_in_place and not self._is_read_only and not has_met_bad_page(self._connection)

    def salt(self) -> bytes:
        return bytes.fromhex(self.value("PRAGMA cipher_salt"))

    def close(self) -> None:
        self._opened.close()

    def _connect(self, key: bytes, options: str) -> None:
        with _explained(self.path), ExitStack() as unless_ready:
            self._connection = unless_ready.enter_context(closing(connect(self.path, key, options)))
            self._connection.enable_load_extension(True)
            sqlite_vec.load(self._connection)
            self._connection.enable_load_extension(False)
            for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", "foreign_keys=ON"):
                self.rows(f"PRAGMA {pragma}")
            self.rows("PRAGMA temp_store=MEMORY")
            self.rows(f"PRAGMA cache_size=-{_CACHE_KIB}")
            unless_ready.pop_all()

    @contextmanager
    def _watched(self) -> Iterator[None]:
        """Once it has met a bad page, nothing more that this connection says is believed."""
        try:
            with _explained(self.path, self._is_read_only):
                yield
        finally:
            if has_met_bad_page(self._connection):
                raise DatabaseDamagedError(self.path) from None

    def _migrate(self, migrations: Sequence[Sequence[str]]) -> None:
        while self.value("PRAGMA user_version") < len(migrations):
            with self.transaction():
                # Read again under the lock: another process may have got here first.
                version = self.value("PRAGMA user_version")
                if version < len(migrations):
                    for statement in migrations[version]:
                        self.rows(statement)
                    self.rows(f"PRAGMA user_version={version + 1}")


def as_json(items: Iterable[object]) -> str:
    """A list as one value, to store or for `json_each`."""
    return msgspec.json.encode(list(items)).decode()


def log_of(database: Path) -> Path:
    return database.with_name(f"{database.name}-wal")


def log_index_of(database: Path) -> Path:
    return database.with_name(f"{database.name}-shm")


def stored_version(path: Path, key: bytes) -> int:
    """The format of a database, read without changing any file."""
    _require(path)
    try:
        # A writer would fold a leftover log into the database; a reader would leave a new log behind.
        return _version(path, key, "mode=ro" if log_of(path).exists() else _WRITING)
    except DiskFullError:
        return _version(path, key, _without_room(path))


def connect(path: Path, key: bytes, options: str = _WRITING) -> sqlcipher.Connection:
    """The file's salt may follow the key."""
    connection = sqlcipher.connect(
        f"{path.absolute().as_uri()}?{options}",
        uri=True,
        timeout=_WAIT_FOR_WRITER_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    connection.execute("PRAGMA cipher_log_level=NONE")
    connection.execute(f"PRAGMA key=\"x'{key.hex()}'\"")
    connection.execute("PRAGMA cipher_compatibility=4")
    return connection


def has_met_bad_page(connection: sqlcipher.Connection) -> bool:
    """SQLCipher reads a page that fails its authentication code as zeros, and may raise no error at all."""
    return bool(connection.execute("PRAGMA cipher_status").fetchone()[0] != "1")


def _require(path: Path) -> None:
    if not path.is_file() or path.stat().st_size == 0:
        raise DatabaseDamagedError(path)


def _version(path: Path, key: bytes, options: str) -> int:
    with _explained(path), closing(connect(path, key, options)) as connection:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _without_room(path: Path) -> str:
    """The options with which SQLite keeps the log's index in memory, and still heeds any writer."""
    for companion in (log_of(path), log_index_of(path)):
        if not companion.exists():
            companion.touch(mode=0o600)
    return "mode=ro&readonly_shm=1"


@contextmanager
def _explained(path: Path, is_read_only: bool = False) -> Iterator[None]:
    try:
        yield
    except (sqlcipher.IntegrityError, sqlcipher.ProgrammingError):
        raise
    except sqlcipher.DatabaseError as error:
        extended = getattr(error, "sqlite_errorcode", 0)
        code = extended & 0xFF
        if code in (_SQLITE_CORRUPT, _SQLITE_NOTADB) or extended in _UNREADABLE:
            raise DatabaseDamagedError(path) from None
        may_want_room = code in (_SQLITE_READONLY, _SQLITE_IOERR, _SQLITE_CANTOPEN)
        if code == _SQLITE_FULL or (may_want_room and (is_read_only or not _has_room(path))):
            raise DiskFullError("The disk is full. Free some space and try again.") from None
        raise DaystoneError(f"Cannot use the database {path}: {error}.") from None


def _has_room(path: Path) -> bool:
    return shutil.disk_usage(path.parent).free >= _ROOM_BYTES
