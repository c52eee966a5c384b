"""The skills, one to a file. Its ROUTES maps names in phrases.toml and requests.toml to what answers them."""

import pkgutil
from importlib import import_module

from daystone.conversation.reply import Attempt


def skills() -> dict[str, Attempt]:
    modules = (import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    return {name: skill for module in modules for name, skill in module.ROUTES.items()}
