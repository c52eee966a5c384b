"""Whether a folder is a sound place for a backup."""

from pathlib import Path

from daystone.backup.address import Access
from daystone.base.errors import BadInputError, UnreachableError

_MOUNTS = ("/mnt", "/media", "/run/media")


def check_folder(access: Access, home: Path) -> bool:
    """Raises if it will not do. True if it will, but is on the diary's own disk."""
    if access.scheme:
        return False
    folder = Path(access.address)
    if folder.is_relative_to(home.resolve()):
        raise BadInputError(
            f"{folder} is inside the diary's own folder. Name a place on another disk.",
            trouble="place-in-diary",
        )
    disk = next(each for each in (folder, *folder.parents) if each.exists()).stat().st_dev
    if any(folder.is_relative_to(mounts) for mounts in _MOUNTS) and disk == Path("/").stat().st_dev:
        raise UnreachableError(
            f"Nothing is mounted at {folder}. Plug the disk in or mount the share first.",
            trouble="place-missing",
        )
    return disk == home.stat().st_dev
