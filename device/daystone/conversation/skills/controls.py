"""The box itself: its volume, its speed and its lock."""

from dataclasses import replace
from functools import partial

from daystone.base.preferences import LEVELS, Knob
from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.skill import Kind, Skill


def turn(request: Request, knob: Knob, step: int | None) -> Reply:
    """With no step, back to the usual level."""
    preferences = request.session.preferences
    before = preferences.level(knob)
    level = preferences.set(knob, None if step is None else before + step)
    return request.acknowledge(
        "at-its-limit" if step and level == before else knob, level=level, most=LEVELS[-1]
    )


def set_volume(request: Request) -> Reply:
    number = next(iter(request.language.dates.numbers(request.question.without_time().shape)), None)
    level = request.session.preferences.set("volume", number)
    return request.acknowledge("volume", level=level, most=LEVELS[-1])


def lock(request: Request) -> Reply:
    return replace(request.acknowledge("locking"), locks=True)


SKILLS = {
    Skill("louder", Kind.CONTROL): partial(turn, knob="volume", step=1),
    Skill("quieter", Kind.CONTROL): partial(turn, knob="volume", step=-1),
    Skill("set-volume", Kind.CONTROL): set_volume,
    Skill("faster", Kind.CONTROL): partial(turn, knob="speed", step=1),
    Skill("slower", Kind.CONTROL): partial(turn, knob="speed", step=-1),
    Skill("usual-speed", Kind.CONTROL): partial(turn, knob="speed", step=None),
    Skill("lock", Kind.CONTROL, holds_reminders=True): lock,
}
