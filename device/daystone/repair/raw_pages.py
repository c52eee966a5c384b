"""Having SQLite read any page of a damaged database as if it were the root of a table.

A scratch copy gets a first page of our own, whose schema is one wide table that can be pointed anywhere. So
neither a lost schema nor a lost branch hides the rows under it, and SQLCipher authenticates all that is read.
"""

import errno
import os
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from sqlcipher3 import dbapi2 as sqlcipher

from daystone.repair.bit_flips import PAGE_BYTES, SALT_BYTES
from daystone.vault.database import connect, has_met_bad_page, log_index_of, log_of

# More columns than any table has. One that a row lacks reads as this empty blob.
WIDTH, ABSENT = 48, b""
_COLUMNS = [f"c{place}" for place in range(WIDTH)]
_WIDE_TABLE = "CREATE TABLE lens ({})".format(", ".join(f"{name} DEFAULT x''" for name in _COLUMNS))
# With the start of the header in the clear, the count of pages can be blanked. The file's size then counts.
_CLEAR_BYTES, _PAGE_COUNT_AT = 32, 28
_FAULTS = (sqlcipher.DatabaseError, MemoryError)


class UnreadableError(Exception):
    """A page on the way is damaged, or is of another kind."""


def copy_with_log(database: Path, copy: Path, key: bytes) -> None:
    """A block that the disk cannot give becomes zeros."""
    for source, target in ((database, copy), (log_of(database), log_of(copy))):
        target.touch(mode=0o600)
        if source.is_file():
            with source.open("rb", buffering=0) as old, target.open("wb") as new:
                new.writelines(_block(old.fileno(), at) for at in range(0, source.stat().st_size, PAGE_BYTES))
    # On closing, SQLite folds the log in, even if it could read nothing.
    with closing(connect(copy, key)) as connection, suppress(*_FAULTS):
        connection.execute("PRAGMA user_version")
    for companion in (log_of(copy), log_index_of(copy)):
        companion.unlink(missing_ok=True)


def ask_as_it_is(copy: Path, key: bytes, sql: str) -> list[Any]:
    """Before a lens is put on it. Empty if that cannot be read."""
    with closing(connect(copy, key)) as connection, suppress(*_FAULTS):
        # This also lets a file that was cut short be read.
        connection.execute("PRAGMA writable_schema=ON")
        rows: list[Any] = connection.execute(sql).fetchall()
        return [] if has_met_bad_page(connection) else rows
    return []


class RawPages:
    def __init__(self, copy: Path, key: bytes) -> None:
        self.pages = range(2, copy.stat().st_size // PAGE_BYTES + 1)
        self._copy = copy
        with copy.open("r+b") as file:
            self._key = key + file.read(SALT_BYTES).ljust(SALT_BYTES)
            file.seek(0)
            file.write(self._first_page())
        self._connection = self._connect(copy)
        self._pointed: tuple[int, str] | None = None

    def of_table(self, root: int, columns: str, clause: str = "") -> list[Any]:
        """The columns are named c0, c1 and so on."""
        return self._read(root, _WIDE_TABLE, f"SELECT {columns} FROM lens {clause}")

    def of_index(self, root: int, width: int) -> list[Any]:
        """Or of a table without rowids."""
        key = f", PRIMARY KEY ({columns_up_to(width)})"
        definition = f"CREATE TABLE lens ({columns_up_to(width)}{key}) WITHOUT ROWID"
        return self._read(root, definition, "SELECT * FROM lens")

    def close(self) -> None:
        self._connection.close()

    def _read(self, root: int, definition: str, sql: str) -> list[Any]:
        if root not in self.pages:
            raise UnreadableError
        self._point_at(root, definition)
        rows: list[Any] | None = None
        with suppress(*_FAULTS):
            rows = self._connection.execute(sql).fetchall()
        if has_met_bad_page(self._connection):
            self._connection.close()
            self._connection, rows = self._connect(self._copy), None
        if rows is None:
            raise UnreadableError
        return rows

    def _point_at(self, root: int, definition: str) -> None:
        if self._pointed != (root, definition):
            self._connection.execute("PRAGMA writable_schema=ON")
            self._connection.execute("UPDATE sqlite_schema SET rootpage = ?, sql = ?", (root, definition))
            self._connection.execute("PRAGMA writable_schema=RESET")
            self._pointed = root, definition

    def _first_page(self) -> bytes:
        (model := self._copy.with_name("lens.db")).touch(mode=0o600)
        with closing(self._connect(model)) as connection:
            connection.execute(_WIDE_TABLE)
        page = model.read_bytes()[:PAGE_BYTES]
        return page[:_PAGE_COUNT_AT].ljust(_CLEAR_BYTES, b"\0") + page[_CLEAR_BYTES:]

    def _connect(self, path: Path) -> sqlcipher.Connection:
        connection = connect(path, self._key)
        connection.execute(f"PRAGMA cipher_plaintext_header_size={_CLEAR_BYTES}")
        if path.stat().st_size != PAGE_BYTES:
            for pragma in ("locking_mode=EXCLUSIVE", "journal_mode=OFF", "synchronous=OFF"):
                connection.execute(f"PRAGMA {pragma}")
        return connection


def columns_up_to(width: int) -> str:
    return ", ".join(_COLUMNS[:width])


def _block(descriptor: int, at: int) -> bytes:
    try:
        return os.pread(descriptor, PAGE_BYTES, at).ljust(PAGE_BYTES, b"\0")
    except OSError as error:
        if error.errno != errno.EIO:
            raise
        return bytes(PAGE_BYTES)
