"""The owner's one conversation, which the button, the page and the command line share."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from itertools import chain
from time import monotonic

from daystone.engines.recogniser import never
from daystone.language import language_of, languages
from daystone.language.language import Language
from daystone.memory.diary import Diary
from daystone.memory.entries import check_text
from daystone.memory.entry import Entry, Scope, Utterance
from daystone.memory.question import Question
from daystone.memory.retelling import Reteller
from daystone.moment import Moment
from daystone.skills.asides import with_asides
from daystone.skills.repertoire import skills
from daystone.skills.repertoire.keep import as_asked
from daystone.skills.repertoire.recap import recap
from daystone.skills.reply import Attempt, Reply, Turn
from daystone.skills.request import JUST_NOW, REMEMBERED_FOR, REMEMBERED_TURNS, Box, Exchange, Request, recent
from daystone.skills.routing import ENTRY, QUESTION, RECAP, Route, routes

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
    def __init__(self, diary: Diary, reteller: Reteller, preferred: Language, box: Box) -> None:
        self._diary = diary
        self._reteller = reteller
        self._box = box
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
        if hears and (reply := self._attempt(request, "command", hears)):
            return self._conclude(replace(request, route=_ANSWER), reply, unprompted)
        for each in chain([first], found) if said.text else ():
            if not unprompted or each.name in _ANSWERS or each.intent == QUESTION:
                request = self._request(said, each, cancelled)
                if reply := self._attempt(request, each.intent, self._skills[each.name]):
                    return self._conclude(request, reply, unprompted)
            elif not each.is_guess:
                break
        self._diary.turns.keep(said, "nothing", told=False)
        reply = request.reply("nothing", [request.line("not-an-answer" if said.text else "nothing-heard")])
        return self._conclude(replace(request, route="nothing"), reply, unprompted)

    def recap(self, period: str, now: Moment) -> Turn:
        question = Question.of_period(period, self.preferred, now.diary_day)
        request = self._request(Utterance(period, question.language.code, now), Route(RECAP, question), never)
        return self._conclude(request, recap(request), unprompted=True)

    def file(self, said: Utterance, dictated: bool, unprompted: bool = False) -> Entry | None:
        """Keep words that nobody is waiting on. The only command that is run is "keep that secret"."""
        if not said.text or unprompted:
            intent = "nothing"
        elif dictated:
            intent = ENTRY
        elif self._diary.guests.were_there(said.moment):
            intent = "guest"
        else:
            intent = next(it for it in self._routes(said) if not it.is_guess).intent
        with self._diary.transaction():
            if intent == ENTRY:
                self._diary.entries.add(as_asked(said))
            else:
                hid = intent == "command" and self.is_only_secrecy(said) and self._hide_entry_before(said)
                self._diary.turns.keep(said, intent, told=hid)
            self._diary.secrecy.honour_for(said.id)
        return self._diary.entries.by_id(said.id, Scope.on_screen())

    def is_only_secrecy(self, said: Utterance) -> bool:
        return next(self._routes(said)).name == "secret"

    def forget(self) -> None:
        self._history.clear()

    def _hide_entry_before(self, said: Utterance) -> bool:
        """In doubt it hides: a secret too many can be put right, and one read aloud cannot."""
        diary = self._diary
        latest = diary.entries.last_added(Scope.on_screen())
        is_recent = latest and latest.moment.time <= said.moment.time <= latest.moment.time + REMEMBERED_FOR
        return diary.secrecy.hide_latest_of([*said.follows, *([latest.id] if latest and is_recent else [])])

    def _routes(self, said: Utterance) -> Iterator[Route]:
        return routes(said.text, languages()[said.language], said.moment.diary_day)

    def _request(self, said: Utterance, found: Route, cancelled: Callable[[], bool]) -> Request:
        parts = (self._diary, self._reteller, self._box, recent(self._history))
        return Request(said, found.question, *parts, cancelled, found.name, found.slots)

    def _attempt(self, request: Request, intent: str, skill: Attempt) -> Reply | None:
        diary, said = self._diary, request.said
        if intent == ENTRY:
            return skill(request)
        # A command is one with its turn, or one that was cut off would look as if it had been carried out.
        # A plan changes nothing until it is confirmed, and may wait for the model.
        is_whole = intent == "command" and request.route != "plan"
        with diary.transaction() if is_whole else nullcontext():
            diary.turns.keep(said, intent, told=is_whole or said.heard_by is None)
            reply = skill(request)
            if reply is None or diary.entries.holds(said.id):
                diary.turns.hand_over(said.id)
        return reply

    def _conclude(self, request: Request, reply: Reply, unprompted: bool) -> Turn:
        told = with_asides(request, reply, unprompted)
        # Remembered with its asides apart, so that saying it again does not give every notice again.
        remembered = replace(reply, asides=told.asides)
        self._history.appendleft(Exchange(request.said, request.route, remembered, monotonic()))
        return Turn(request.said.id, request.said.text, told)


def _awaiting(request: Request, unprompted: bool) -> Attempt | None:
    last, asked = request.last_exchange(), request.asked()
    if not (last and asked) or abs(request.said.moment.time - last.said.moment.time) > JUST_NOW:
        return None
    return None if unprompted and asked.needs_press else asked.hears
