"""Slow work is handed a function that it asks, between its steps, whether to stop."""

from collections.abc import Callable


class Interrupted(Exception):  # noqa: N818 (the caller asked for it, so it is no error)
    """The work was cancelled before it had a result."""


def never() -> bool:
    return False


def raise_if(cancelled: Callable[[], bool]) -> None:
    if cancelled():
        raise Interrupted
