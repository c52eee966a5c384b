"""The conversation with a guest, in the owner's first person.

It shares no history with the owner's, reaches only skills that read, and gives them a scope that holds the
shared entries alone. It stores nothing.
"""

import re
from collections import deque
from dataclasses import replace
from itertools import chain
from time import monotonic

from daystone.base.moment import Moment
from daystone.conversation.dialogue import (
    REMEMBERED_TURNS,
    PastTurn,
    Reply,
    Request,
    SessionParts,
    Turn,
    recent,
)
from daystone.conversation.lines import Line, Lines
from daystone.conversation.routing.one_request import OneRequest
from daystone.conversation.skill import ENTRY, QUESTION, Kind, Route, Skill
from daystone.conversation.skills import responders, skills
from daystone.conversation.telling.quotes import each_dated, quoted
from daystone.conversation.wordings import unpunctuated
from daystone.diary.entries import check_text
from daystone.diary.entry import Quote, Utterance
from daystone.insight.noticing.self_harm import speaks_of_self_harm
from daystone.search.question import Question
from daystone.search.retelling import Reteller
from daystone.text.folding import fold
from daystone.text.language import Language, language_of, languages
from daystone.text.normalising import LONGEST_QUESTION, normalised
from daystone.whole_diary import Diary

_ABOUT_ITSELF = Skill("about-itself", Kind.QUESTION)
_GREETING_ENTRIES, _GREETING_SECONDS = 3, 10


def new_history() -> deque[PastTurn]:
    return deque(maxlen=REMEMBERED_TURNS)


class StandIn:
    def __init__(
        self,
        diary: Diary,
        session: SessionParts,
        preferred: Language,
        audience: str,
        history: deque[PastTurn],
    ) -> None:
        self.audience = audience
        self._diary = diary
        self._session = session
        self._preferred = preferred
        self._history = history

    def typed(self, text: str, now: Moment) -> Utterance:
        check_text(text)
        return Utterance(text.strip(), language_of(text, self._preferred).code, now)

    def answer(self, said: Utterance) -> Turn:
        """With no words, it greets."""
        language = languages()[said.language]
        asked = replace(said, text=_as_the_owner_would(said.text[:LONGEST_QUESTION], language))
        request = self._request(
            asked, Route(_ABOUT_ITSELF, Question.parse("", language, said.moment.diary_day))
        )
        skill, reply = (
            _ABOUT_ITSELF,
            self._about_itself(request, unpunctuated(normalised(said.text, language), language)),
        )
        if reply is None:
            skill, reply = self._from_diary(asked, language)
            if not request.history:
                reply = replace(reply, lines=Lines(chain(_introduction(request), reply.lines)))
        self._history.appendleft(PastTurn(said, skill, reply, monotonic()))
        may_be_entry = bool(said.text) and not reply.quotes
        return Turn(said.id, said.text, reply, is_guests=True, may_be_entry=may_be_entry)

    def forget(self) -> None:
        self._history.clear()

    def _request(self, said: Utterance, found: Route) -> Request:
        request = Request.of(said, [found], self._diary, Reteller({}), self._session)
        return replace(request, history=recent(self._history), guest=self.audience)

    def _about_itself(self, request: Request, words: str) -> Reply | None:
        guest_words, answers = request.language.stand_in, self._diary.profile.answers(request.scope)
        if (
            not words
            or guest_words.hello.fullmatch(words)
            or guest_words.hello.fullmatch(fold(request.said.text).strip(" .!。"))
        ):
            return _greeting(request)
        is_identity = bool(guest_words.identity.fullmatch(words))
        wanted = next((topic for topic, it in guest_words.profile.items() if it.fullmatch(words)), None)
        quotes = [
            Quote.whole(entry) for topic, entry in answers.items() if wanted and topic.startswith(wanted)
        ]
        if not (is_identity or wanted):
            return None
        lines = [quoted(request, quote) for quote in quotes]
        if not (lines or is_identity):
            lines = [request.line("nothing-about")]
        opening = _introduction(request) if is_identity or not request.history else []
        return request.answer([*opening, *lines], quotes)

    def _from_diary(self, said: Utterance, language: Language) -> tuple[Skill, Reply]:
        """A question that has a skill of its own for the owner is, for a guest, a plain question."""
        found = OneRequest(said.text, language, said.moment.diary_day).routes()
        route = next(it for it in found if not it.skill.is_guess)
        is_marked = route.skill.name == ENTRY and fold(said.text).rstrip().endswith("?")
        if not route.skill.for_guests and (route.skill.kind is Kind.QUESTION or is_marked):
            route = replace(route, skill=skills()[QUESTION])
        request = self._request(said, route)
        reply = responders()[route.skill](request) if route.skill.for_guests else None
        return route.skill, reply or request.acknowledge("only-a-stand-in")


def _as_the_owner_would(text: str, language: Language) -> str:
    """ "Where did you go?" is "Where did I go?"."""
    for pattern, replacement in language.stand_in.as_the_owner_would:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text


def _introduction(request: Request) -> list[Line]:
    return [request.line("introduction")]


def _greeting(request: Request) -> Reply:
    diary, scope = request.diary, request.scope
    answers = diary.profile.answers(scope)
    latest = diary.entries.newest_first(scope.tactful(), _GREETING_ENTRIES)
    latest = [entry for entry in latest if not speaks_of_self_harm(entry.text)]
    news = diary.recaps.highlights.of_entries(latest[::-1], scope, _GREETING_SECONDS)[-1:]
    own = {topic: Quote.whole(answers[topic]) for topic in ("name", "expressions") if topic in answers}
    lines = [
        request.line("hello"),
        *_introduction(request),
        *(
            line
            for topic, it in own.items()
            for line in (request.line(f"greeting-{topic}"), quoted(request, it))
        ),
        *each_dated(request, news, "greeting-news"),
        request.line("greeting-invitation" if news or answers else "nothing-shared"),
    ]
    return request.answer(lines, [*own.values(), *news])
