"""The encrypted database: SQLCipher with FTS5 and sqlite-vec."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
import sqlite_vec
from sqlcipher3 import dbapi2 as sqlcipher

from daystone.errors import DamagedError, DaystoneError, DiskFullError, NewerFormatError
from daystone.vault.migrations import MIGRATIONS

Parameters: TypeAlias = Sequence[object] | Mapping[str, object]

_WAIT_FOR_WRITER_SECONDS = 60
# An upper bound, which holds the vectors of some 250,000 passages, so a search need not decrypt them again.
_CACHE_KIB = 160 * 1024
_SQLITE_CORRUPT, _SQLITE_FULL, _SQLITE_NOTADB = 11, 13, 26


class Database:
    """Used by one thread at a time."""

    def __init__(self, path: Path, key: bytes, migrations: Sequence[Sequence[str]] = MIGRATIONS) -> None:
        self._path = path
        if stored_version(path, key) > len(migrations):
            raise NewerFormatError
        with _explained(path):
            self._connection = _connect(path, key, "rw")
            self._connection.enable_load_extension(True)
            sqlite_vec.load(self._connection)
            self._connection.enable_load_extension(False)
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", "foreign_keys=ON"):
            self.rows(f"PRAGMA {pragma}")
        self.rows("PRAGMA temp_store=MEMORY")
        self.rows(f"PRAGMA cache_size=-{_CACHE_KIB}")
        self._migrate(migrations)

    @classmethod
    def create(cls, path: Path, key: bytes, migrations: Sequence[Sequence[str]] = MIGRATIONS) -> "Database":
        # SQLite gives its journal files the mode of this one.
        path.touch(mode=0o600, exist_ok=False)
        with _explained(path), closing(_connect(path, key, "rw")) as connection:
            connection.execute("PRAGMA user_version=0")
        return cls(path, key, migrations)

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with _explained(self._path):
            rows: list[Any] = self._connection.execute(sql, parameters).fetchall()
        return rows

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def run_many(self, sql: str, parameters: Iterable[Parameters]) -> None:
        with _explained(self._path):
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

    def erase_history(self) -> None:
        """Empty the write-ahead log, which still holds earlier copies of changed pages."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def check(self) -> None:
        if self.rows("PRAGMA cipher_integrity_check") or self.value("PRAGMA quick_check") != "ok":
            raise _damaged(self._path)

    def close(self) -> None:
        self._connection.close()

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


def stored_version(path: Path, key: bytes) -> int:
    """The format of a database, read without changing any file."""
    if not path.is_file() or path.stat().st_size == 0:
        raise _damaged(path)
    # A writer would fold a leftover log into the database; a reader would leave a new log behind.
    mode = "ro" if path.with_name(path.name + "-wal").exists() else "rw"
    with _explained(path), closing(_connect(path, key, mode)) as connection:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return version


def _connect(path: Path, key: bytes, mode: str) -> sqlcipher.Connection:
    connection = sqlcipher.connect(
        f"{path.absolute().as_uri()}?mode={mode}",
        uri=True,
        timeout=_WAIT_FOR_WRITER_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    connection.execute("PRAGMA cipher_log_level=NONE")
    connection.execute(f"PRAGMA key=\"x'{key.hex()}'\"")
    connection.execute("PRAGMA cipher_compatibility=4")
    return connection


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlcipher.IntegrityError, sqlcipher.ProgrammingError):
        raise
    except sqlcipher.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == _SQLITE_FULL:
            raise DiskFullError("The disk is full. Free some space and try again.") from None
        # A page that fails its authentication code is reported as a bare logic error.
        if code in (_SQLITE_CORRUPT, _SQLITE_NOTADB) or str(error) == "SQL logic error":
            raise _damaged(path) from None
        raise DaystoneError(f"Cannot use the database {path}: {error}.") from None


def _damaged(path: Path) -> DamagedError:
    return DamagedError(
        f"The database {path} is damaged or missing. Keep this folder as it is, "
        "and restore a backup into another."
    )
