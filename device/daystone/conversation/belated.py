"""Requests that were made with nobody to answer them, as while the box was locked.

Only reminders and facts are seen to, since nobody is there to confirm anything or to hear a reply.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from daystone.conversation.actions.reminders import is_to_come, set_or_ask
from daystone.conversation.reply import Reply
from daystone.conversation.request import Request
from daystone.conversation.routing import Route, routes, steps_of
from daystone.conversation.skills import skills
from daystone.diary.entry import Utterance
from daystone.reminders.in_text import reminder_in
from daystone.reminders.spoken_times import ReminderRequest, wish
from daystone.text.folding import fold
from daystone.when.future.schedule import Schedule

CARRIED_OUT = ("remind", "move-reminder", "cancel-reminder", "remember", "change-fact", "forget-fact")


def is_meant(guess: Route, said: Utterance) -> bool:
    """Whether words that could be an entry name a reminder in so many words, or a fact to change."""
    names_reminder = guess.question.language.assistant.reminder_word.search(fold(said.text))
    return guess.name == "change-fact" or (guess.name in CARRIED_OUT and bool(names_reminder))


def carry_out(request: Request, request_for: Callable[[Utterance, Route], Request]) -> bool:
    """As of when it was said. False if any part of it was not done."""
    said, language, today = request.said, request.language, request.today
    replies = []
    for piece in steps_of(said.text, language, today) or [said.text]:
        found = (it for it in routes(piece, language, today, may_plan=False) if it.name in CARRIED_OUT)
        attempts = (_attempt(request_for(replace(said, text=piece), route)) for route in found)
        replies.append(next(filter(None, attempts), None))
    return all(reply and reply.undo for reply in replies)


def remind_of_entry(request: Request) -> None:
    """A reminder too many is easily cancelled, and one that was never set is not noticed."""
    if wanted := reminder_in(request.said.text, request.language, request.now):
        _remind(request, wanted)


def _attempt(request: Request) -> Reply | None:
    if request.route == "remind" and (wanted := wish(request.said.text, request.language, request.now)):
        return _remind(request, wanted)
    reply = skills()[request.route](request)
    if reply:
        request.note_source(reply)
    return reply


def _remind(request: Request, wanted: ReminderRequest) -> Reply:
    """With no time to go by, it is told at the next turn."""
    if wanted.schedule is None or not is_to_come(request, wanted.schedule):
        wanted = ReminderRequest(wanted.what, Schedule.once(request.now + timedelta(minutes=1)))
    reply = set_or_ask(request, wanted)
    request.note_source(reply)
    return reply
