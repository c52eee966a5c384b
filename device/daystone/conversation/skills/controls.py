"""The box itself: its volume, its speed and its lock."""

from functools import partial

from daystone.base.preferences import LEVELS, Knob
from daystone.conversation.reply import Reply
from daystone.conversation.request import Request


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
    return request.reply("command", [request.line("locking")], locks=True)


ROUTES = {
    "louder": partial(turn, knob="volume", step=1),
    "quieter": partial(turn, knob="volume", step=-1),
    "set-volume": set_volume,
    "faster": partial(turn, knob="speed", step=1),
    "slower": partial(turn, knob="speed", step=-1),
    "usual-speed": partial(turn, knob="speed", step=None),
    "lock": lock,
}
