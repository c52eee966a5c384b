"""The owner's one conversation, which the button, the page and the command line share."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import replace
from itertools import chain
from time import monotonic

from daystone.base.cancellation import never
from daystone.base.errors import BadInputError
from daystone.base.moment import Moment
from daystone.conversation import belated
from daystone.conversation.asides import with_asides
from daystone.conversation.reply import Asking, Attempt, Line, Lines, Reply, Turn
from daystone.conversation.request import (
    JUST_NOW,
    REMEMBERED_FOR,
    REMEMBERED_TURNS,
    Exchange,
    Request,
    SessionParts,
    recent,
)
from daystone.conversation.routing import ENTRY, QUESTION, RECAP, Route, routes
from daystone.conversation.skills import skills
from daystone.conversation.skills.recap import recap
from daystone.diary.entries import check_text
from daystone.diary.entry import Entry, Scope, Utterance
from daystone.diary.secrecy import opens_by_hiding
from daystone.insight.noticing import speaks_of_self_harm
from daystone.search.question import Question
from daystone.search.retelling import Reteller
from daystone.text.language import Language, language_of, languages
from daystone.text.sentences import sentences
from daystone.whole_diary import Diary

# All that is acted on without a press. The last three can be undone, and are how an offer is answered.
_ANSWERS = (
    "yes",
    "no",
    "stop",
    "next",
    "more",
    "repeat",
    QUESTION,
    "cannot-face",
    "not-interested",
    "keep-memory",
)
# The name under which an answer in the owner's own words is remembered.
_ANSWER = "answer"


class Conversation:
    def __init__(self, diary: Diary, reteller: Reteller, preferred: Language, session: SessionParts) -> None:
        self._diary = diary
        self._reteller = reteller
        self._session = session
        self.preferred = preferred
        self._skills = skills()
        self._history: deque[Exchange] = deque(maxlen=REMEMBERED_TURNS)

    def typed(self, text: str, now: Moment) -> Utterance:
        check_text(text)
        return Utterance(text.strip(), language_of(text, self.preferred).code, now)

    def answer(
        self, said: Utterance, cancelled: Callable[[], bool] = never, unprompted: bool = False
    ) -> Turn:
        """What was said is durable, as an entry or as a recent turn, before anything is looked up.

        `unprompted` words were heard without a press. They may be anybody's, so they only answer a question.
        """
        first = next(found := self._routes(said))
        request = self._request(said, first, cancelled)
        hears = _awaiting(request, unprompted) if said.text else None
        if hears and (reply := self._attempt(request, "command", hears, is_answer=True)):
            return self._conclude(replace(request, route=_ANSWER), reply, unprompted)
        for each in chain([first], found) if said.text else ():
            if not unprompted or each.name in _ANSWERS or each.intent == QUESTION:
                request = self._request(said, each, cancelled)
                if reply := self._attempt(request, each.intent, self._skills[each.name]):
                    return self._conclude(request, reply, unprompted)
            elif not each.is_guess:
                break
        self._diary.turns.keep(said, "nothing")
        reply = request.reply("nothing", [request.line("not-an-answer" if said.text else "nothing-heard")])
        return self._conclude(replace(request, route="nothing"), reply, unprompted)

    def recap(self, period: str, now: Moment) -> Turn:
        question = Question.of_period(period, self.preferred, now.diary_day)
        request = self._request(Utterance(period, question.language.code, now), Route(RECAP, question), never)
        return self._conclude(request, recap(request), unprompted=True)

    def file(self, said: Utterance, dictated: bool, unprompted: bool = False) -> Entry | None:
        """Keep words that nobody is waiting on. "Keep that secret" is obeyed, and some requests wait."""
        diary, found = self._diary, []
        if not said.text or unprompted:
            intent = "nothing"
        elif dictated:
            intent = ENTRY
        elif diary.sharing.guests.were_there(said.moment):
            intent = "guest"
        else:
            found = list(self._routes(said))
            intent = next(it for it in found if not it.is_guess or belated.is_meant(it, said)).intent
        with diary.transaction():
            if intent == ENTRY:
                if found and opens_by_hiding(said.text, languages()[said.language]):
                    self._hide_entry_before(said)
                diary.scribe.add(said)
            else:
                diary.turns.keep(said, intent)
                if intent == "command":
                    self._file_command(said, found)
            diary.unfiled.honour_for(said.id)
            entry = diary.entries.by_id(said.id, Scope.on_screen())
            if found and entry and entry.audience != "secret" and not speaks_of_self_harm(entry.text):
                belated.remind_of_entry(self._request_alone(said, found[-1]))
        return entry

    def carry_out_waiting(self) -> None:
        """The requests that `file` put by, in the order spoken."""
        turns = self._diary.turns
        for said in turns.waiting():
            with self._diary.transaction():
                request = self._request_alone(said, next(self._routes(said)))
                # One that cannot be done stays among the turns, and the owner is told of it.
                with suppress(BadInputError):
                    if turns.end_waiting(said.id) and belated.carry_out(request, self._request_alone):
                        turns.mark_told([said.id])

    def is_only_secrecy(self, said: Utterance) -> bool:
        return next(self._routes(said)).name == "secret"

    def forget(self) -> None:
        self._history.clear()

    def _file_command(self, said: Utterance, found: list[Route]) -> None:
        if self.is_only_secrecy(said):
            if self._hide_entry_before(said):
                self._diary.turns.mark_told([said.id])
        elif any(it.name in (*belated.CARRIED_OUT, "plan") for it in found):
            self._diary.turns.mark_waiting(said.id)

    def _hide_entry_before(self, said: Utterance) -> bool:
        """In doubt it hides: a secret too many can be put right, and one read aloud cannot."""
        diary = self._diary
        latest = diary.entries.last_added(Scope.on_screen())
        is_recent = latest and latest.moment.time <= said.moment.time <= latest.moment.time + REMEMBERED_FOR
        return diary.unfiled.hide_latest_of([*said.follows, *([latest.id] if latest and is_recent else [])])

    def _routes(self, said: Utterance) -> Iterator[Route]:
        return routes(said.text, languages()[said.language], said.moment.diary_day)

    def _request(self, said: Utterance, found: Route, cancelled: Callable[[], bool]) -> Request:
        request, withdrawals = self._request_alone(said, found), self._diary.scribe.withdrawals()
        history = [
            it if it.withdrawals == withdrawals else replace(it, reply=_outdated(it.reply))
            for it in recent(self._history)
        ]
        return replace(request, history=history, cancelled=cancelled)

    def _request_alone(self, said: Utterance, found: Route) -> Request:
        parts = (self._diary, self._reteller, self._session)
        return Request(said, found.question, *parts, (), never, found.name, found.slots)

    def _attempt(
        self, request: Request, intent: str, skill: Attempt, is_answer: bool = False
    ) -> Reply | None:
        diary, said = self._diary, request.said
        if intent == ENTRY:
            return skill(request)
        # A command is one with its turn, or one that was cut off would look as if it had been carried out.
        # A plan changes nothing until it is confirmed, and may wait for the model.
        is_whole = intent == "command" and request.route != "plan"
        with diary.transaction() if is_whole else nullcontext():
            # A typed question is answered even on a full disk.
            with nullcontext() if intent == "command" or said.heard_by else diary.if_there_is_room():
                diary.turns.keep(said, intent)
            reply = skill(request)
            if (reply is None or diary.entries.holds(said.id)) and diary.turns.by_id(said.id):
                diary.turns.hand_over(said.id)
            elif is_whole and reply and reply.undo and not reply.kept:
                is_answer = is_answer or request.route == "yes"
                request.note_source(reply, _asked_for_in(request) if is_answer else ())
        return reply

    def _conclude(self, request: Request, reply: Reply, unprompted: bool) -> Turn:
        told = with_asides(request, reply, unprompted)
        # Remembered with its asides apart, so that saying it again does not give every notice again.
        remembered = replace(reply, asides=told.asides)
        said, withdrawals = request.said, self._diary.scribe.withdrawals()
        self._history.appendleft(Exchange(said, request.route, remembered, monotonic(), withdrawals))
        return Turn(said.id, said.text, told, may_be_entry=_may_be_entry(request, reply))


def _may_be_entry(request: Request, reply: Reply) -> bool:
    """Unless the words were a plain command, found their answer, or are now a fact or a reminder.

    The answer to one sentence of several shows nothing about the rest.
    """
    is_plain = request.route in (*request.language.phrases.commands, RECAP, "reminders", "brief", "facts")
    has_answer = bool(reply.quotes or reply.fact or reply.reminder or (reply.told_days and not reply.others))
    text = request.said.text
    return bool(text) and not is_plain and not (has_answer and len(sentences(text, float("inf"))) == 1)


def _asked_for_in(request: Request) -> list[str]:
    """The ids of the words that led to the question now answered, the earliest first."""
    ids = []
    for exchange in (it for it in request.history if it.reply.intent != "nothing"):
        ids.append(exchange.said.id)
        if exchange.route not in ("yes", "repeat", _ANSWER):
            break
    return ids[::-1]


def _outdated(reply: Reply) -> Reply:
    """Something has been hidden, corrected or erased since. What it was about is kept, and no word of it."""
    code, asking = reply.language, reply.awaits

    def refuse(request: Request) -> Reply:
        return request.acknowledge("has-changed")

    if asking and not asking.needs_press:
        asking = Asking(refuse, hears=asking.hears, about=asking.about)
    lines = Lines([Line(languages()[code].say("has-changed"), code)])
    undo = refuse if reply.undo else None
    return replace(reply, lines=lines, asides=None, recording=None, asking=asking, undo=undo)


def _awaiting(request: Request, unprompted: bool) -> Attempt | None:
    last, asked = request.last_exchange(), request.asked()
    if not (last and asked) or abs(request.said.moment.time - last.said.moment.time) > JUST_NOW:
        return None
    return None if unprompted and asked.needs_press else asked.hears
