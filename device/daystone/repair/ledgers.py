"""The backups of a diary whose database is damaged: finding them, and carrying their ledger over."""

from dataclasses import fields
from pathlib import Path

from daystone.backup.address import Access
from daystone.backup.device_folder import new_folder_name
from daystone.backup.locked import Outbox
from daystone.backup.retrieval.backup_reader import BackupReader
from daystone.backup.targets import Targets
from daystone.repair.rebuilding import insert
from daystone.repair.salvage import Table
from daystone.vault.database import Database
from daystone.vault.keys import RootKey

# Without these it is not known what is in a device folder, so nothing could ever be cleared from it.
_ESSENTIAL = ("backup_snapshots", "backup_files")
# Without these, recordings are sent again.
_SAVING_WORK = ("backup_parts", "backup_packed")


class Ledgers:
    def __init__(self, tables: dict[str, Table], home: Path) -> None:
        self._tables = tables
        folders = Outbox(home).folders()
        self._accesses = {it.id: Access(it.address) for it in folders} | {
            row["id"]: Access(*(row[field.name] for field in fields(Access))) for row in self._rows("targets")
        }
        self._folders = {it.id: it.device_folder for it in folders} | {
            row["target"]: row["shelf"] for row in self._rows("backup_state")
        }

    def look_at_targets(self, reader: BackupReader) -> None:
        for target, access in self._accesses.items():
            reader.look_at(access, self._folders.get(target))

    def device_folders_at(self, addresses: list[str]) -> dict[str, str | None]:
        found = ((access.address, self._folders.get(target)) for target, access in self._accesses.items())
        return {address: folder for address, folder in found if address in addresses}

    def carry_over(self, database: Database, root: RootKey, now: float, spared: list[str]) -> bool:
        """True if a target needs a new device folder. Those at the `spared` addresses are left alone."""
        has_new_device_folder, targets = False, Targets(database)
        for target, address in database.rows("SELECT id, address FROM targets"):
            goes_on = self._are_whole(_ESSENTIAL) and target in self._folders and address not in spared
            has_new_device_folder |= not goes_on
            saving_work = _SAVING_WORK if self._are_whole(_SAVING_WORK) else ()
            for name in ("backup_state", *_ESSENTIAL, *saving_work) if goes_on else ():
                insert(database, name, (row for row in self._rows(name) if row["target"] == target))
            targets.begin(target, self._folders[target] if goes_on else new_folder_name(root), now)
        # Changes are counted afresh, and an old count might match a new one by chance.
        database.rows("UPDATE backup_state SET revision = ''")
        database.rows("UPDATE backup_parts SET revision = ''")
        database.rows("INSERT OR IGNORE INTO changes SELECT part, 1 FROM backup_parts")
        return has_new_device_folder

    def _are_whole(self, names: tuple[str, ...]) -> bool:
        return all(name in self._tables and self._tables[name].is_whole for name in names)

    def _rows(self, name: str) -> list[dict[str, str]]:
        return list(self._tables[name].rows.values()) if name in self._tables else []
