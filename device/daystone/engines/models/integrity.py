"""Noticing that an installed model's files have changed. It stays in use until a fetch replaces it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from daystone.engines.models.catalogue import Role
from daystone.engines.models.install_record import is_intact
from daystone.engines.models.store import ModelStore

_MARK_NAME = "damaged"


def check_all(store: ModelStore, on_progress: Callable[[], object] = lambda: None) -> list[Role]:
    """Reads every file, and returns the roles whose models are damaged."""
    damaged = []
    for role, model in store.installed().items():
        folder = store.folder_of(model)
        if not is_intact(model, folder, on_progress):
            damaged.append(role)
        # The models' folder may be shared, and closed to us.
        with suppress(OSError):
            if role in damaged:
                (folder / _MARK_NAME).touch()
            else:
                (folder / _MARK_NAME).unlink(missing_ok=True)
    return damaged


def known_damaged(store: ModelStore) -> list[Role]:
    return [role for role, model in store.installed().items() if is_marked_damaged(store.folder_of(model))]


def is_marked_damaged(folder: Path) -> bool:
    return (folder / _MARK_NAME).exists()
