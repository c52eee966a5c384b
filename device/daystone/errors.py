"""Every failure that an owner can meet, with its exit code. Messages say what to do and hold no diary text."""


class DaystoneError(Exception):
    exit_code = 1


class BadInputError(DaystoneError):
    exit_code = 2


class WrongKeyError(DaystoneError):
    exit_code = 3


class DamagedError(DaystoneError):
    exit_code = 4


class DiskFullError(DaystoneError):
    exit_code = 6


class ModelMissingError(DaystoneError):
    exit_code = 7


class HardwareError(DaystoneError):
    """A microphone, speaker or button is absent or stopped working."""
