"""Opening GPIO devices."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from daystone.base.errors import HardwareError


@contextmanager
def gpio(what: str) -> Iterator[Any]:
    """Gives gpiozero, and explains a failure to open `what` with it."""
    import gpiozero

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", gpiozero.PinFactoryFallback)
            yield gpiozero
    # Each pin library has exceptions of its own, with no common base.
    except Exception as error:
        raise HardwareError(
            f"Cannot use {what} ({error}). On a Pi, install python3-lgpio and join the groups `gpio` and "
            "`spi`; elsewhere, use `--button keyboard`."
        ) from None
