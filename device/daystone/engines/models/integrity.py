"""Noticing that an installed model's files have changed. It stays in use until a fetch replaces it."""

from collections.abc import Callable
from contextlib import suppress

from daystone.engines.models.catalogue import Role
from daystone.engines.models.receipt import is_intact, is_marked_damaged, mark_damaged
from daystone.engines.models.store import ModelStore


def check_all(store: ModelStore, on_progress: Callable[[], object] = lambda: None) -> list[Role]:
    """Reads every file, and returns the roles whose models are damaged."""
    damaged = []
    for status in store.listing():
        if status.present and (model := store.pinned(status.role)):
            is_damaged = not is_intact(model, store.folder_of(model), on_progress)
            if is_damaged:
                damaged.append(status.role)
            # The models' folder may be shared, and closed to us.
            with suppress(OSError):
                mark_damaged(store.folder_of(model), is_damaged)
    return damaged


def known_damaged(store: ModelStore) -> list[Role]:
    pinned = ((status.role, store.pinned(status.role)) for status in store.listing() if status.present)
    return [role for role, model in pinned if model and is_marked_damaged(store.folder_of(model))]
