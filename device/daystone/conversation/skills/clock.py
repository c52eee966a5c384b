"""Telling a box with no network what day and time it is."""

from datetime import date, datetime, timedelta
from functools import partial

from daystone.conversation.dialogue import Asking, Reply, Request
from daystone.conversation.skill import Kind, Skill
from daystone.search.question import Question

# A clock that has stopped is behind, so "the fifth of March" is nearly always still to come by it.
_LOOKING_BACK_FROM = timedelta(days=335)


def set_clock(request: Request) -> Reply:
    now = request.said.moment
    if now.clock_trusted:
        return request.acknowledge("clock-is-right", time=_named(request, now.time))
    day = _day(request)
    time = request.language.dates.clock_time(request.question.without_time().shape)
    if day is None and time is None:
        return request.acknowledge("clock-not-understood")
    wanted = datetime.combine(day or now.time.date(), time or now.time.time(), request.session.clock.zone)
    question = request.line("confirm-clock", time=_named(request, wanted))
    return request.respond(
        [question], asking=Asking(partial(_set, wanted=wanted, asked=now.time, has_time=bool(time)))
    )


def tell_time(request: Request) -> Reply:
    now = request.said.moment
    return request.acknowledge(
        "time-now" if now.clock_trusted else "time-in-doubt", time=_named(request, now.time)
    )


def _set(request: Request, wanted: datetime, asked: datetime, has_time: bool) -> Reply:
    clock = request.session.clock
    clock.set(wanted + (clock.now().time - asked))
    request.diary.scribe.redate(clock.starts(), clock.zone)
    return request.acknowledge("clock-set" if has_time else "date-set")


def _day(request: Request) -> date | None:
    ahead = Question.parse(request.said.text, request.language, request.today + _LOOKING_BACK_FROM)
    later = Question.parse(
        request.said.text, request.language, request.today + _LOOKING_BACK_FROM + timedelta(days=7)
    )
    # "Today" and "Friday" move with the day that they are read from. A date does not.
    dates = {when.days for when in later.whens}
    return next((when.days.first for when in ahead.whens if len(when.days) == 1 and when.days in dates), None)


def _named(request: Request, time: datetime) -> str:
    return request.language.dates.in_full(time)


SKILLS = {Skill("set-clock", Kind.CONTROL): set_clock, Skill("tell-time", Kind.CONTROL): tell_time}
