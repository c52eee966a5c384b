"""Ways to damage a diary, and to see what a repair has made of it."""

import os
import random
import shutil
import subprocess
from contextlib import closing, contextmanager, suppress

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from daystone.backup.contents import OWNED_TABLES
from daystone.repair.bit_flips import PAGE_BYTES
from daystone.repair.repair import Repair, is_database_whole
from daystone.vault.database import Database, connect
from daystone.vault.vault import Vault
from tests.fakes import FakeClock

needs_root = pytest.mark.skipif(os.geteuid() != 0 and not os.environ.get("CI"), reason="mounts a file system")


@contextmanager
def small_disk(folder, size):
    folder.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={size}", "none", folder], check=True)
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def fill_up(disk):
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))
    return disk / "filler"


def flip_bit(path, page, seed=0):
    bit = random.Random(f"{page} {seed}").randrange(8 * PAGE_BYTES)
    flip_at(path, (page - 1) * PAGE_BYTES + bit // 8, bit % 8)


def flip_at(path, offset, bit=0):
    content = bytearray(path.read_bytes())
    content[offset] ^= 1 << bit
    path.write_bytes(content)


def overwrite(path, page, seed=0):
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE_BYTES)
        file.write(random.Random(seed).randbytes(PAGE_BYTES))


def page_count(path):
    return path.stat().st_size // PAGE_BYTES


def root_page(home, root, name):
    with closing(connect(home / "diary.db", root.database_key)) as connection:
        return connection.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", (name,)).fetchone()[0]


def pages_holding(home, root, words):
    """Found without any of the repair's code, by decrypting each page."""
    return [number for number, page in enumerate(clear_pages(home, root), 1) if words.encode() in page]


def clear_pages(home, root):
    content, end = (home / "diary.db").read_bytes(), PAGE_BYTES - 80
    for start in range(0, len(content), PAGE_BYTES):
        page = content[start : start + PAGE_BYTES]
        cipher = Cipher(algorithms.AES(root.database_key), modes.CBC(page[end : end + 16]))
        yield cipher.decryptor().update(page[:end])


def copy_of(home, folder):
    shutil.rmtree(folder, ignore_errors=True)
    return shutil.copytree(home, folder)


def repaired(home, root, go_on_without=lambda _: None):
    work = Repair(Vault(home), root, FakeClock())
    if not is_database_whole(Vault(home), root):
        work.replace_database(go_on_without)
    return work.finish()


def owned_rows(home, root):
    with closing(Database(home / "diary.db", root.database_key)) as database:
        database.check()
        return {table: set(database.rows(f"SELECT * FROM {table}")) for table in OWNED_TABLES}
