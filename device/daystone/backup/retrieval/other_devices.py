"""The folders that other devices have, or had, for this same diary."""

from contextlib import suppress

from daystone.backup.device_folder import DeviceFolder
from daystone.backup.format import from_lines
from daystone.backup.retrieval.finding import FoundDiary, latest_on
from daystone.backup.waiting import WaitingTakes, taken_marker
from daystone.base.errors import DamagedError
from daystone.vault.vault import OpenVault


def count_unknown(device_folder: DeviceFolder, vault: OpenVault) -> int:
    """How many of its entries and waiting takes this diary does not have."""
    theirs = {name.partition("-")[0] for name in WaitingTakes.of(device_folder).names()}
    latest = latest_on(device_folder)
    for part, name in latest.manifest.parts.items() if latest else ():
        if part.startswith("entries/"):
            with suppress(DamagedError):
                theirs |= {row["id"] for row in from_lines(device_folder.data(name))}
    known = (
        "SELECT 1 FROM entries WHERE id = ?1 UNION SELECT 1 FROM turns WHERE id = ?1"
        " UNION SELECT 1 FROM notes WHERE name = ?2"
    )
    theirs -= set(vault.spool.waiting())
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
