"""Stopping, and saying what can be said."""

from daystone.skills.reply import Reply
from daystone.skills.request import Request


def stop(request: Request) -> Reply:
    """The press that began this turn has already silenced the speaker."""
    return request.acknowledge("stopped")


def explain(request: Request) -> Reply:
    return request.acknowledge("help")


ROUTES = {"stop": stop, "help": explain}
