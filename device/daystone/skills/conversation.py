"""The one conversation, which the button and the command line share."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from itertools import chain
from time import monotonic

from daystone.engines.recogniser import never
from daystone.errors import BadInputError
from daystone.language import language_of, languages
from daystone.language.language import Language
from daystone.memory.diary import Diary
from daystone.memory.entries import check_text
from daystone.memory.entry import Entry, Scope, Utterance
from daystone.memory.question import Question
from daystone.memory.retelling import Reteller
from daystone.moment import Moment
from daystone.skills.repertoire import backup, skills
from daystone.skills.reply import Lines, Reply, Turn
from daystone.skills.request import Box, Exchange, Request
from daystone.skills.routing import ENTRY, QUESTION, RECAP, Route, asks_for_secrecy, route

REMEMBERED_TURNS = 10
# After this long, "that" and "yesterday" no longer mean what they did.
REMEMBERED_FOR = timedelta(hours=1)
# All that is acted on without a press.
_ANSWERS = ("yes", "no", "stop", "next", "more", "repeat", QUESTION)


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

        `unprompted` words were heard without a press. They may be anybody's, so they change nothing.
        """
        found = self._route(said)
        if not said.text or (unprompted and found.name not in _ANSWERS):
            self._diary.turns.keep(said, "nothing", told=False)
            request = self._request(said, found.question, cancelled)
            reply = request.reply(
                "nothing", [request.line("not-an-answer" if said.text else "nothing-heard")]
            )
            self._history.appendleft(Exchange(said, "nothing", reply, monotonic()))
            return Turn(said.id, said.text, reply)
        if found.name == ENTRY:
            return self._run(_with_secrecy(said), found, cancelled)
        if _intent(found) == "command":
            # Together, or a command that was cut off would look as if it had been carried out.
            with self._diary.transaction():
                self._diary.turns.keep(said, "command", told=True)
                return self._run(said, found, cancelled)
        self._diary.turns.keep(said, found.name, told=said.heard_by is None)
        return self._run(said, found, cancelled)

    def recap(self, period: str, now: Moment) -> Turn:
        """`period` is a phrase about time, a kind of period such as "month", or empty for this week."""
        language = language_of(period, self.preferred)
        question = Question.parse(
            language.say("recap-of", period=period) if period else "", language, now.diary_day
        )
        if period and question.when is None and question.unit is None:
            raise BadInputError('That is not a period. Try "last week", "March" or 2026-03.')
        return self._run(Utterance(period, language.code, now), Route(RECAP, question), never)

    def file(self, said: Utterance, dictated: bool, unprompted: bool = False) -> Entry | None:
        """Keep words that nobody is waiting on. The only command that is run is "keep that secret"."""
        intent = (
            "nothing" if not said.text or unprompted else "entry" if dictated else _intent(self._route(said))
        )
        with self._diary.transaction():
            if intent == "entry":
                self._diary.entries.add(_with_secrecy(said))
            else:
                hid = intent == "command" and self.is_only_secrecy(said) and self._hide_entry_before(said)
                self._diary.turns.keep(said, intent, told=hid)
            self._diary.secrecy.honour_for(said.id)
        return self._diary.entries.by_id(said.id, Scope.on_screen())

    def is_only_secrecy(self, said: Utterance) -> bool:
        return self._route(said).name == "secret"

    def forget(self) -> None:
        self._history.clear()

    def _hide_entry_before(self, said: Utterance) -> bool:
        """In doubt it hides: a secret too many can be put right, and one read aloud cannot."""
        diary = self._diary
        latest = diary.entries.last_added(Scope.on_screen())
        is_recent = latest and timedelta() <= said.moment.time - latest.moment.time <= REMEMBERED_FOR
        return diary.secrecy.hide_latest_of([*said.follows, *([latest.id] if latest and is_recent else [])])

    def _route(self, said: Utterance) -> Route:
        return route(said.text, languages()[said.language], said.moment.diary_day)

    def _request(self, said: Utterance, question: Question, cancelled: Callable[[], bool]) -> Request:
        history = [it for it in self._history if monotonic() - it.at <= REMEMBERED_FOR.total_seconds()]
        return Request(said, question, self._diary, self._reteller, self._box, history, cancelled)

    def _run(self, said: Utterance, found: Route, cancelled: Callable[[], bool]) -> Turn:
        request = self._request(said, found.question, cancelled)
        reply: Reply = self._skills[found.name](request)
        self._history.appendleft(Exchange(said, found.name, reply, monotonic()))
        if reply.intent != "command" and not reply.if_yes:
            reply = replace(reply, lines=Lines(chain(reply.lines, backup.reminder(request))))
        return Turn(said.id, said.text, reply)


def _intent(found: Route) -> str:
    return found.name if found.name in (ENTRY, QUESTION, RECAP) else "command"


def _with_secrecy(said: Utterance) -> Utterance:
    return replace(said, audience="secret") if asks_for_secrecy(said.text) else said
