"""The skills. Each module's SKILLS declares some, and says what answers each."""

import pkgutil
from functools import cache
from importlib import import_module

from daystone.conversation.dialogue import Attempt
from daystone.conversation.skill import Skill


@cache
def responders() -> dict[Skill, Attempt]:
    modules = (import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    return {skill: respond for module in modules for skill, respond in module.SKILLS.items()}


@cache
def skills() -> dict[str, Skill]:
    """By name, in the order in which they are tried."""
    return {it.name: it for it in sorted(responders(), key=lambda it: (it.rank or it.kind.value, it.name))}
