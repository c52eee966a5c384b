"""Loading a model when it is first needed."""

import threading
from collections.abc import Callable
from functools import cache
from typing import TypeVar

Loaded = TypeVar("Loaded")


def on_first_use(load: Callable[[], Loaded]) -> Callable[[], Loaded]:
    """Threads that ask together get the same one. A load that fails is tried again the next time."""
    loading, cached = threading.Lock(), cache(load)

    def loaded() -> Loaded:
        with loading:
            return cached()

    return loaded
