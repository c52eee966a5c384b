"""Yes, no, stop, and what can be said."""

from daystone.skills.reply import Reply
from daystone.skills.request import Request


def agree(request: Request) -> Reply:
    """Only to the question that has just been asked."""
    asked = next((it for it in request.history if it.reply.intent != "nothing"), None)
    if asked is None or asked.reply.if_yes is None:
        return request.acknowledge("stopped")
    return asked.reply.if_yes(request)


def stop(request: Request) -> Reply:
    """The press that began this turn has already silenced the speaker."""
    return request.acknowledge("stopped")


def explain(request: Request) -> Reply:
    return request.acknowledge("help")


ROUTES = {"yes": agree, "no": stop, "stop": stop, "help": explain}
