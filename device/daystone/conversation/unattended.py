"""Words that nobody is waiting on, as those that were said while the box was locked.

Only reminders and facts are seen to, since nobody is there to confirm anything or to hear a reply.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from daystone.base.errors import BadInputError
from daystone.conversation.actions.reminders import is_to_come, set_or_ask
from daystone.conversation.dialogue import REMEMBERED_FOR, Reply, Request
from daystone.conversation.routing.router import routes
from daystone.conversation.skill import Route
from daystone.conversation.skills import responders
from daystone.diary.entry import Entry, Scope, Utterance
from daystone.diary.secrecy import opens_by_hiding
from daystone.insight.noticing.self_harm import speaks_of_self_harm
from daystone.reminders.in_text import reminder_in
from daystone.reminders.spoken_times import ReminderRequest, requested_reminder
from daystone.text.language import languages
from daystone.when.future.schedule import Schedule
from daystone.whole_diary import Diary


class Unattended:
    def __init__(self, diary: Diary, new_request: Callable[[Utterance, Sequence[Route]], Request]) -> None:
        self._diary = diary
        self._new_request = new_request

    def file(self, said: Utterance, dictated: bool, unprompted: bool = False) -> Entry | None:
        """As an entry or as a turn. "Keep that secret" is obeyed, and some requests wait."""
        diary, found = self._diary, []
        if not said.text or unprompted:
            intent = "nothing"
        elif dictated:
            intent = "entry"
        elif diary.guests.were_there(said.moment):
            intent = "guest"
        else:
            found = _routes(said)
            intent = next(filter(_is_meant, found)).skill.intent
        with diary.transaction():
            if intent == "entry":
                if found and opens_by_hiding(said.text, languages()[said.language]):
                    self._hide_entry_before(said)
                diary.scribe.add(said)
            else:
                diary.turns.add(said, intent)
                if intent == "command":
                    self._file_command(said, found)
            diary.unfiled.honour_for(said.id)
            entry = diary.entries.by_id(said.id, Scope.on_screen())
            if found and entry and entry.audience != "secret" and not speaks_of_self_harm(entry.text):
                _remind_of_entry(self._new_request(said, found))
        return entry

    def carry_out_waiting(self) -> None:
        """The requests that `file` put by, in the order spoken."""
        turns = self._diary.turns
        for said in turns.waiting():
            # One that cannot be done stays among the turns, and the owner is told of it.
            with self._diary.transaction(), suppress(BadInputError):
                if turns.end_waiting(said.id) and self._carry_out(said):
                    turns.mark_told([said.id])

    def _file_command(self, said: Utterance, found: list[Route]) -> None:
        if found[0].skill.name == "secret":
            if self._hide_entry_before(said):
                self._diary.turns.mark_told([said.id])
        elif any(it.skill.unattended for it in found):
            self._diary.turns.mark_waiting(said.id)

    def _hide_entry_before(self, said: Utterance) -> bool:
        """In doubt it hides: a secret too many can be put right, and one read aloud cannot."""
        diary = self._diary
        latest = diary.entries.last_added(Scope.on_screen())
        is_recent = latest and latest.moment.time <= said.moment.time <= latest.moment.time + REMEMBERED_FOR
        return diary.unfiled.hide_latest_of([*said.follows, *([latest.id] if latest and is_recent else [])])

    def _carry_out(self, said: Utterance) -> bool:
        """As of when it was said. False if any part of it was not done."""
        whole, replies = _routes(said), []
        for words, found in whole[0].pieces or [(said.text, whole)]:
            requests = (
                self._new_request(replace(said, text=words), [it]) for it in found if it.skill.unattended
            )
            replies.append(next(filter(None, map(_attempt, requests)), None))
        return all(reply and reply.state.undo for reply in replies)


def is_only_secrecy(said: Utterance) -> bool:
    return _routes(said)[0].skill.name == "secret"


def _routes(said: Utterance) -> list[Route]:
    return routes(said.text, languages()[said.language], said.moment.diary_day)


def _is_meant(route: Route) -> bool:
    """A guess that can wait is taken at its word, unless its skill says which words make it sure."""
    return route.is_sure or (route.skill.unattended and not route.skill.sure_if)


def _remind_of_entry(request: Request) -> None:
    """A reminder too many is easily cancelled, and one that was never set is not noticed."""
    if wanted := reminder_in(request.said.text, request.language, request.now):
        _remind(request, wanted)


def _attempt(request: Request) -> Reply | None:
    if request.skill.name == "remind" and (
        wanted := requested_reminder(request.said.text, request.language, request.now)
    ):
        return _remind(request, wanted)
    reply = responders()[request.skill](request)
    if reply:
        request.link_source(reply)
    return reply


def _remind(request: Request, wanted: ReminderRequest) -> Reply:
    """With no time to go by, it is told at the next turn."""
    if wanted.schedule is None or not is_to_come(request, wanted.schedule):
        wanted = ReminderRequest(wanted.what, Schedule.once(request.now + timedelta(minutes=1)))
    reply = set_or_ask(request, wanted)
    request.link_source(reply)
    return reply
