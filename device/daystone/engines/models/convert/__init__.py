"""Publishers' safetensors turned into the 8-bit formats that the engines load, with NumPy alone."""

from importlib import import_module
from pathlib import Path

from daystone.base.errors import DaystoneError
from daystone.engines.models.catalogue import Conversion


def convert(conversion: Conversion, source: Path, target: Path) -> None:
    """Each conversion is the module of its name, imported only when it is needed."""
    try:
        import_module(f"{__name__}.{conversion}").convert(source, target)
    except OSError:
        raise
    except MemoryError:
        raise DaystoneError("Too little memory to convert. Stop other programs and fetch again.") from None
    except Exception as error:  # The files are verified, so a library has changed. The other models go on.
        raise DaystoneError(f"The conversion failed ({error!r}). Reinstall or update Daystone.") from error
