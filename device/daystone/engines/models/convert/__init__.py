"""Publishers' safetensors turned into the 8-bit formats that the engines load, with NumPy alone."""

from importlib import import_module
from pathlib import Path

from daystone.engines.models.catalogue import Conversion


def convert(conversion: Conversion, source: Path, target: Path) -> None:
    """Each conversion is the module of its name, imported only when it is needed."""
    import_module(f"{__name__}.{conversion}").convert(source, target)
