"""The folders that other devices have, or had, for this same diary."""

from contextlib import suppress

from daystone.backup.device_folder import DeviceFolder
from daystone.backup.format import from_lines
from daystone.backup.reading.finding import FoundDiary, Key, history
from daystone.backup.waiting import WaitingTakes, stamp_key, taken_marker
from daystone.base.errors import DamagedError
from daystone.vault.vault import OpenVault


def latest_on(device_folder: DeviceFolder, vault: OpenVault) -> FoundDiary | None:
    found = history(Key(vault.root), device_folder, device_folder.listed())
    return next((each for each in found if isinstance(each, FoundDiary)), None)


def count_unknown(device_folder: DeviceFolder, vault: OpenVault) -> int:
    """How many of its entries and waiting takes this diary does not have."""
    takes = WaitingTakes(device_folder.target, device_folder.name, stamp_key(vault.root))
    theirs = {name.partition("-")[0] for name in takes.names()}
    latest = latest_on(device_folder, vault)
    for part, name in latest.manifest.parts.items() if latest else ():
        with suppress(DamagedError):
            theirs |= (
                {row["id"] for row in from_lines(device_folder.data(name))}
                if part.startswith("entries/")
                else set()
            )
    known = (
        "SELECT 1 FROM entries WHERE id = ?1 UNION SELECT 1 FROM turns WHERE id = ?1"
        " UNION SELECT 1 FROM notes WHERE name = ?2"
    )
    theirs -= {folder.name for folder in vault.spool.waiting()}
    return sum(not vault.database.value(known, (each, taken_marker(each))) for each in theirs)


def damage_in(snapshot: FoundDiary) -> tuple[int, list[str]]:
    """Reads all that a restore would. Returns how many files that is, and what is wrong with them."""
    damage, packs = [], set()
    for name in snapshot.manifest.parts.values():
        try:
            packs |= snapshot.device_folder.packs_named_in(name)
        except DamagedError as error:
            damage.append(str(error))
    for name in packs:
        try:
            snapshot.device_folder.data(name)
        except DamagedError as error:
            damage.append(str(error))
    return 1 + len(snapshot.manifest.parts) + len(packs), damage
