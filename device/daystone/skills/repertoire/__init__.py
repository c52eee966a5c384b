"""The skills, one to a file. Each file's ROUTES maps the names used in phrases.toml to what answers them."""

import pkgutil
from collections.abc import Callable
from importlib import import_module
from typing import TypeAlias

from daystone.skills.reply import Reply
from daystone.skills.request import Request

Skill: TypeAlias = Callable[[Request], Reply]


def skills() -> dict[str, Skill]:
    modules = (import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    return {name: skill for module in modules for name, skill in module.ROUTES.items()}
