"""The tree stays easy to find one's way in."""

import ast
from collections import Counter, defaultdict
from pathlib import Path

import daystone

PACKAGE = Path(daystone.__file__).parent
MODULES = sorted(path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py"))
MOST_MODULES = 17
# These have one module for each thing of a kind.
OPEN_ENDED = (Path("conversation/skills"), Path("exchange/formats"))


def test_a_class_name_means_one_thing():
    """Each language has its own implementation of the same protocols, so `locales` is left out."""
    homes = defaultdict(list)
    for module in (it for it in MODULES if it.parts[0] != "locales"):
        for node in ast.parse((PACKAGE / module).read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(str(module))
    assert homes["Diary"] == ["whole_diary.py"]
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}


def test_no_folder_is_crowded():
    sizes = Counter(it.parent for it in MODULES if it.name != "__init__.py" and it.parent not in OPEN_ENDED)
    assert {str(folder): size for folder, size in sizes.items() if size > MOST_MODULES} == {}
