import pkgutil
import re
from pathlib import Path

SCRIPTS = Path(__file__).parents[2] / "image-build"


def test_what_the_build_scripts_import_from_the_program_is_there():
    """They take root or an emulator, so no other test would notice that a module has moved."""
    files = [*SCRIPTS.iterdir(), *(SCRIPTS / "boot_test").iterdir()]
    text = "\n".join(file.read_text() for file in files if file.is_file())
    imported = re.findall(r"from (daystone[\w.]+) import (\w+)", text)
    assert imported
    assert all(pkgutil.resolve_name(f"{module}:{name}") for module, name in imported)
