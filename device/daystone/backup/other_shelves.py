"""The shelves that other devices have, or had, for this same diary."""

from contextlib import suppress

from daystone.backup.format import from_lines
from daystone.backup.restoring.finding import FoundDiary, Key, history
from daystone.backup.shelf import Shelf
from daystone.backup.waiting import WaitingTakes, stamp_key, taken_note
from daystone.base.errors import DamagedError
from daystone.vault.vault import OpenVault


def latest_on(shelf: Shelf, vault: OpenVault) -> FoundDiary | None:
    found = history(Key(vault.root), shelf, shelf.listed())
    return next((each for each in found if isinstance(each, FoundDiary)), None)


def count_unknown(shelf: Shelf, vault: OpenVault) -> int:
    """How many of its entries and waiting takes this diary does not have."""
    takes = WaitingTakes(shelf.target, shelf.name, stamp_key(vault.root))
    theirs = {name.partition("-")[0] for name in takes.names()}
    latest = latest_on(shelf, vault)
    for part, name in latest.manifest.parts.items() if latest else ():
        with suppress(DamagedError):
            theirs |= (
                {row["id"] for row in from_lines(shelf.data(name))} if part.startswith("entries/") else set()
            )
    known = (
        "SELECT 1 FROM entries WHERE id = ?1 UNION SELECT 1 FROM turns WHERE id = ?1"
        " UNION SELECT 1 FROM notes WHERE name = ?2"
    )
    theirs -= {folder.name for folder in vault.spool.waiting()}
    return sum(not vault.database.value(known, (each, taken_note(each))) for each in theirs)


def damage_in(snapshot: FoundDiary) -> tuple[int, list[str]]:
    """Reads all that a restore would. Returns how many files that is, and what is wrong with them."""
    damage, packs = [], set()
    for name in snapshot.manifest.parts.values():
        try:
            packs |= snapshot.shelf.packs_named_in(name)
        except DamagedError as error:
            damage.append(str(error))
    for name in packs:
        try:
            snapshot.shelf.data(name)
        except DamagedError as error:
            damage.append(str(error))
    return 1 + len(snapshot.manifest.parts) + len(packs), damage
