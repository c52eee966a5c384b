"""Every failure that an owner can meet, with its exit code. Messages hold no diary text."""

import errno
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class DaystoneError(Exception):
    exit_code = 1

    def __init__(self, *message: object, trouble: str | None = None) -> None:
        """The message is for a terminal. The page has its own words for each `trouble`, in each language."""
        super().__init__(*message)
        self.trouble = trouble


class BadInputError(DaystoneError):
    exit_code = 2


class WrongKeyError(DaystoneError):
    exit_code = 3


class DamagedError(DaystoneError):
    exit_code = 4


class UnreachableError(DaystoneError):
    """A backup target cannot be used."""

    exit_code = 5


class DiskFullError(DaystoneError):
    exit_code = 6


class ModelMissingError(DaystoneError):
    exit_code = 7


class NewerFormatError(DaystoneError):
    def __init__(self) -> None:
        super().__init__(
            "This diary was written by a newer Daystone. Upgrade to open it; nothing was changed."
        )


class HardwareError(DaystoneError):
    """A microphone, speaker or button is absent or stopped working."""


def root_cause(error: BaseException) -> BaseException:
    """The system's error, from under the layers that a network client wraps it in."""
    while not isinstance(error, OSError) and (cause := error.__cause__ or error.__context__):
        error = cause
    return error


@contextmanager
def explained(*passing: type[Exception]) -> Iterator[None]:
    """Turn any other exception into a DaystoneError, without its message, which may quote the diary."""
    try:
        yield
    except DaystoneError:
        raise
    except passing:
        raise
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise DiskFullError("The disk is full. Free some space and try again.") from error
        raise DaystoneError(f"Cannot use {error.filename or 'a file'}: {error.strerror}.") from error
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{type(error).__name__} in {Path(frame.filename).name}, line {frame.lineno}"
        raise DaystoneError(f"Daystone met a fault of its own ({place}). Please report it.") from error
