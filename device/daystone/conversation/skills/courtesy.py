"""Yes, no, stop, and what can and cannot be asked."""

from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.skill import Kind, Skill


def agree(request: Request) -> Reply:
    """Only to the question that has just been asked."""
    asked = request.asked()
    return asked.if_yes(request) if asked and asked.if_yes else stop(request)


def decline(request: Request) -> Reply:
    asked = request.asked()
    return asked.if_no(request) if asked and asked.if_no else stop(request)


def stop(request: Request) -> Reply:
    """The press that began this turn has already silenced the speaker."""
    return request.acknowledge("stopped")


def explain(request: Request) -> Reply:
    return request.acknowledge("help")


def admit(request: Request) -> Reply:
    """Weather, mail and the like."""
    return request.acknowledge("cannot")


SKILLS = {
    Skill("yes", Kind.CONTROL, for_guests=True, without_press=True): agree,
    Skill("no", Kind.CONTROL, rank=11, for_guests=True, without_press=True): decline,
    Skill("stop", Kind.CONTROL, for_guests=True, without_press=True, holds_reminders=True): stop,
    Skill("help", Kind.CONTROL, for_guests=True): explain,
    Skill("cannot", Kind.COMMAND, for_guests=True): admit,
}
