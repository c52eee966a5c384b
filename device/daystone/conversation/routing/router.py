"""The routes of a whole utterance. It is a pure function of the words and the day."""

from datetime import date
from functools import cache
from itertools import pairwise

from daystone.conversation.plans.plan import PLAN
from daystone.conversation.routing.one_request import OneRequest
from daystone.conversation.skill import Intent, Route, first_sure
from daystone.reminders.in_text import names_a_reminder, noon
from daystone.reminders.spoken_times import new_time, requested_reminder
from daystone.text.as_written import aligned
from daystone.text.language import Language
from daystone.text.normalising import normalised


def routes(text: str, language: Language, today: date) -> list[Route]:
    """The likeliest first. Any skill but the last may find that the words were not for it."""
    whole = OneRequest(text, language, today)
    if settled := whole.settled_routes():
        return settled
    pieces = _pieces(text, language, today)
    plan = [Route(PLAN, whole.question, pieces=pieces)] if pieces else []
    return plan + whole.open_routes()


def _pieces(text: str, language: Language, today: date) -> list[tuple[str, list[Route]]]:
    """Those of a request in several steps. Empty for anything else, which an entry always is."""

    @cache
    def alone(piece: str) -> list[Route]:
        return OneRequest(piece, language, today).routes()

    def intent(piece: str) -> Intent:
        skill = first_sure(alone(piece)).skill
        return "entry" if skill.is_control else skill.intent

    planning, now = language.assistant.planning, noon(today)
    joints = [joint.span() for joint in planning.joints.finditer(aligned(text))]
    if joints and intent(text[: joints[0][0]]) == "entry":
        joints = []
    pieces = [text[: joints[0][0]] if joints else text]
    for (start, stop), (end, _) in pairwise([*joints, (len(text), 0)]):
        piece = text[stop:end]
        # "Skip the reminder on Monday and Wednesday."
        is_its_day = names_a_reminder(pieces[-1], language) and new_time(piece, language, now)
        if not is_its_day and (
            intent(piece) != "entry" or planning.addressing.match(normalised(piece, language))
        ):
            pieces.append(piece)
        else:
            pieces[-1] += text[start:end]
    if pieces[1:]:
        # Without a command among them they are one question, or an entry that asks itself something.
        intents = [intent(piece) for piece in pieces]
        is_plan = intents[0] != "entry" and "command" in intents
    else:
        # What a reminder is about may first have to be looked up.
        wanted = requested_reminder(text, language, now)
        is_plan = bool(wanted and planning.referring.search(normalised(wanted.what, language)))
    return [(piece, alone(piece)) for piece in pieces] if is_plan else []
