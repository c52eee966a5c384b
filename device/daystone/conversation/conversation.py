"""The owner's one conversation, which the button, the page and the command line share."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from time import monotonic

from daystone.base.cancellation import never
from daystone.base.moment import Moment
from daystone.conversation.asides import with_asides
from daystone.conversation.dialogue import (
    JUST_NOW,
    REMEMBERED_TURNS,
    Asking,
    Attempt,
    PastTurn,
    Reply,
    Request,
    SessionParts,
    Turn,
    recent,
)
from daystone.conversation.lines import Line, Lines
from daystone.conversation.plans.plan import PLAN, plan
from daystone.conversation.routing.router import routes
from daystone.conversation.skill import RECAP, Kind, Route, Skill
from daystone.conversation.skills import responders, skills
from daystone.conversation.skills.recap import recap
from daystone.conversation.unattended import Unattended
from daystone.diary.entries import check_text
from daystone.diary.entry import Utterance
from daystone.search.question import Question
from daystone.search.retelling import Reteller
from daystone.text.language import Language, language_of, languages
from daystone.text.sentences import sentences
from daystone.whole_diary import Diary

# What an answer in the owner's own words, and words that came to nothing, are remembered as.
_ANSWER, _NOTHING = Skill("answer", Kind.COMMAND), Skill("nothing", Kind.COMMAND)


class Conversation:
    def __init__(self, diary: Diary, reteller: Reteller, preferred: Language, session: SessionParts) -> None:
        self._diary = diary
        self._new_request = partial(Request.of, diary=diary, reteller=reteller, session=session)
        self.preferred = preferred
        self.unattended = Unattended(diary, self._new_request)
        self._history: deque[PastTurn] = deque(maxlen=REMEMBERED_TURNS)

    def typed(self, text: str, now: Moment) -> Utterance:
        check_text(text)
        return Utterance(text.strip(), language_of(text, self.preferred).code, now)

    def answer(
        self, said: Utterance, cancelled: Callable[[], bool] = never, unprompted: bool = False
    ) -> Turn:
        """What was said is durable, as an entry or as a recent turn, before anything is looked up.

        `unprompted` words were heard without a press. They may be anybody's, so they only answer a question.
        """
        found = routes(said.text, languages()[said.language], said.moment.diary_day)
        request = replace(self._request(said, found), cancelled=cancelled)
        for asked, respond in _candidates(request, unprompted):
            # A plan changes nothing until it is confirmed, and may wait for the model.
            only_reads = asked.skill.intent in ("question", "recap") or asked.skill is PLAN
            if reply := self._read(asked, respond) if only_reads else self._change(asked, respond):
                return self._conclude(asked, reply, unprompted)
        self._diary.turns.add(said, "nothing")
        reply = request.reply("nothing", [request.line("not-an-answer" if said.text else "nothing-heard")])
        return self._conclude(replace(request, skill=_NOTHING), reply, unprompted)

    def recap(self, period: str, now: Moment) -> Turn:
        question = Question.of_period(period, self.preferred, now.diary_day)
        request = self._request(
            Utterance(period, question.language.code, now), [Route(skills()[RECAP], question)]
        )
        return self._conclude(request, recap(request), unprompted=True)

    def forget(self) -> None:
        self._history.clear()

    def _request(self, said: Utterance, found: list[Route]) -> Request:
        withdrawals = self._diary.scribe.withdrawals()
        history = [
            it if it.withdrawals == withdrawals else replace(it, reply=_outdated(it.reply))
            for it in recent(self._history)
        ]
        return replace(self._new_request(said, found), history=history)

    def _read(self, request: Request, respond: Attempt) -> Reply | None:
        said, intent = request.said, request.skill.intent
        # A typed question is answered even on a full disk.
        with nullcontext() if said.heard_by or intent == "command" else self._diary.if_there_is_room():
            self._diary.turns.add(said, intent)
        return respond(request)

    def _change(self, request: Request, respond: Attempt) -> Reply | None:
        """A command is one with its turn, or one that was cut off would look as if it had been done."""
        diary, said = self._diary, request.said
        with diary.transaction():
            if (reply := respond(request)) is None:
                return None
            if diary.entries.holds(said.id):
                # The words may have been tried as a question first.
                diary.turns.hand_over(said.id)
            else:
                diary.turns.add(said, "command")
                if reply.state.undo and not reply.saved:
                    is_answer = request.skill.name in (_ANSWER.name, "yes")
                    request.link_source(reply, _asked_for_in(request) if is_answer else ())
        return reply

    def _conclude(self, request: Request, reply: Reply, unprompted: bool) -> Turn:
        told = with_asides(request, reply, unprompted)
        # Remembered with its asides apart, so that saying it again does not give every notice again.
        remembered = reply.remembering(asides=told.state.asides)
        said, withdrawals = request.said, self._diary.scribe.withdrawals()
        self._history.appendleft(PastTurn(said, request.skill, remembered, monotonic(), withdrawals))
        return Turn(said.id, said.text, told, may_be_entry=_may_be_entry(request, reply))


def _candidates(request: Request, unprompted: bool) -> Iterator[tuple[Request, Attempt]]:
    """Whatever waits for an answer, and then each route's skill."""
    if not request.said.text:
        return
    if hears := _awaiting(request, unprompted):
        yield replace(request, skill=_ANSWER), hears
    for route in request.routes:
        skill = route.skill
        if not unprompted or skill.without_press or skill.kind is Kind.QUESTION:
            yield request.along(route), plan if skill is PLAN else responders()[skill]
        elif not skill.is_guess:
            return


def _may_be_entry(request: Request, reply: Reply) -> bool:
    """Unless the words were a plain command, found their answer, or are now a fact or a reminder.

    The answer to one sentence of several shows nothing about the rest.
    """
    is_plain = request.skill.is_set_phrase or request.skill.is_unmistakable
    has_answer = bool(
        reply.quotes
        or reply.state.fact
        or reply.state.reminder
        or (reply.state.told_days and not reply.state.others)
    )
    text = request.said.text
    return bool(text) and not is_plain and not (has_answer and len(sentences(text, float("inf"))) == 1)


def _asked_for_in(request: Request) -> list[str]:
    """The ids of the words that led to the question now answered, the earliest first."""
    ids = []
    for past in (it for it in request.history if it.reply.intent != "nothing"):
        ids.append(past.said.id)
        if past.skill.name not in ("yes", "repeat", _ANSWER.name):
            break
    return ids[::-1]


def _outdated(reply: Reply) -> Reply:
    """Something has been hidden, corrected or erased since. What it was about stays, and no word of it."""
    code, asking = reply.language, reply.awaits

    def refuse(request: Request) -> Reply:
        return request.acknowledge("has-changed")

    if asking and not asking.needs_press:
        asking = Asking(refuse, hears=asking.hears, about=asking.about)
    lines = Lines([Line(languages()[code].say("has-changed"), code)])
    undo = refuse if reply.state.undo else None
    return replace(reply, lines=lines, recording=None).remembering(asides=None, asking=asking, undo=undo)


def _awaiting(request: Request, unprompted: bool) -> Attempt | None:
    last, asked = request.last_turn(), request.asked()
    if not (last and asked) or abs(request.said.moment.time - last.said.moment.time) > JUST_NOW:
        return None
    return None if unprompted and asked.needs_press else asked.hears
