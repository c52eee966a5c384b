"""Deciding by rule what an utterance is. When the rules are unsure, it is an entry."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from daystone.diary.secrecy import asks_for_secrecy, is_only_secrecy
from daystone.diary.tags.spoken import tags_in
from daystone.insight.noticing import speaks_of_self_harm
from daystone.reminders.in_text import is_only_a_reminder, noon
from daystone.reminders.spoken_times import new_time, wish
from daystone.search.question import Question
from daystone.text.as_written import aligned
from daystone.text.folding import fold
from daystone.text.language import Language
from daystone.text.normalising import TIME_MARK, normalised
from daystone.text.sentences import seconds_to_say, sentences

ENTRY, QUESTION, RECAP = "entry", "question", "recap"

_LONGEST_MARKED_QUESTION_SECONDS = 30
_LONGEST_LOOKED_AT = 600
_PUNCTUATION = re.compile(r"""[,.!?;:。、…"“”]""")


@dataclass(frozen=True)
class Route:
    # ENTRY, QUESTION, RECAP or the name of another skill.
    name: str
    question: Question
    slots: Mapping[str, str] = field(default_factory=dict)

    @property
    def intent(self) -> str:
        if self.name in (ENTRY, QUESTION, RECAP):
            return self.name
        return QUESTION if self.name in self.question.language.requests.questions else "command"

    @property
    def is_guess(self) -> bool:
        """Its words could well be an entry, and only the diary or the conversation can tell."""
        return self.name in self.question.language.requests.guesses


def route(text: str, language: Language, today: date) -> Route:
    return next(routes(text, language, today))


def routes(text: str, language: Language, today: date, may_plan: bool = True) -> Iterator[Route]:
    """The likeliest first. Any skill but the last may find that the words were not for it."""
    question = Question.parse(text[:_LONGEST_LOOKED_AT], language, today)
    phrases = language.phrases
    if len(text) > _LONGEST_LOOKED_AT or speaks_of_self_harm(text):
        yield Route(ENTRY, question)
        return
    # "The previous day" is a command before it is a phrase about time.
    shapes = [unpunctuated(it, language) for it in (question.without_time().shape, question.shape)]
    commands = {**phrases.commands, RECAP: phrases.recap}
    if name := next((name for it in shapes for name in commands if commands[name].fullmatch(it)), None):
        yield Route(name, question)
    elif is_only_secrecy(text, language):
        yield Route("secret", question)
    elif asks_for_secrecy(text):
        yield Route(ENTRY, question)
    elif phrases.dictation.match(question.shape) or tags_in(text, language):
        yield from (it for it in _requests(question, shapes) if it.name in ("tag", "notes", "afterthought"))
        yield Route(ENTRY, question)
    else:
        if may_plan and steps_of(text, language, today):
            yield Route("plan", question)
        # "Remind me again in an hour" sets a new reminder only if none has just been told.
        requests = list(_requests(question, shapes))
        yield from (it for it in requests if it.name == "snooze")
        if is_only_a_reminder(question, today):
            yield Route("remind", question)
        yield from (it for it in requests if it.name != "snooze")
        yield _plain_route(text, question, today)


def unpunctuated(shape: str, language: Language) -> str:
    return language.about.space.join(_PUNCTUATION.sub(" ", shape).split())


def steps_of(text: str, language: Language, today: date) -> list[str]:
    """The pieces of a request in several steps. Empty for anything else, which an entry always is."""
    planning = language.assistant.planning
    joints = [joint.span() for joint in planning.joints.finditer(aligned(text))]
    pieces = [text[: joints[0][0]] if joints else text]

    def intent(piece: str) -> str:
        found = route_of_step(piece, language, today)
        return ENTRY if found.name in language.phrases.commands else found.intent

    if joints and intent(pieces[0]) == ENTRY:
        joints, pieces = [], [text]
    for (start, stop), (end, _) in pairwise([*joints, (len(text), 0)]):
        piece = text[stop:end]
        # "Skip the reminder on Monday and Wednesday."
        is_its_day = language.assistant.reminder_word.search(fold(pieces[-1])) and new_time(
            piece, language, noon(today)
        )
        if not is_its_day and (
            intent(piece) != ENTRY or planning.addressing.match(normalised(piece, language))
        ):
            pieces.append(piece)
        else:
            pieces[-1] += text[start:end]
    if pieces[1:]:
        # Without a command among them they are one question, or an entry that asks itself something.
        intents = [intent(piece) for piece in pieces]
        is_asked = intents[0] == "command" or (intents[0] != ENTRY and "command" in intents)
        return pieces if is_asked else []
    # What a reminder is about may first have to be looked up.
    wanted = wish(text, language, noon(today))
    return pieces if wanted and planning.referring.search(normalised(wanted.what, language)) else []


def route_of_step(piece: str, language: Language, today: date) -> Route:
    """No guess, unless it is about a reminder in so many words."""
    says_so = language.assistant.reminder_word.search(fold(piece))
    found = routes(piece, language, today, may_plan=False)
    return next(it for it in found if not it.is_guess or (says_so and it.name.endswith("-reminder")))


def _requests(question: Question, shapes: list[str]) -> Iterator[Route]:
    requests = question.language.requests
    shapes = [requests.courtesies.sub("", shape) for shape in dict.fromkeys(shapes)]
    for name, templates in (requests.commands | requests.questions | requests.guesses).items():
        for slots in (slots for shape in shapes for slots in templates.slots(shape)):
            if not any(TIME_MARK in words for words in slots.values()):
                yield Route(name, question, slots)


def _plain_route(text: str, question: Question, today: date) -> Route:
    language = question.language
    parts = [Question.parse(text[slice(*span)], language, today) for span in sentences(text, float("inf"))]
    parts = [part for part in parts if language.phrases.openers.sub("", part.shape)]
    # The full stop of a phrase such as "Mar. 3" ends no sentence.
    parts = parts if len(sentences(question.shape, float("inf"))) > 1 else [question]
    asks = bool(parts) and len(parts) <= 2 and all(map(_asks, parts))
    return Route(QUESTION if asks else ENTRY, question)


def _asks(sentence: Question) -> bool:
    phrases, shape = sentence.language.phrases, sentence.shape
    is_marked = fold(sentence.text).rstrip("\"'” !").endswith("?")
    longest = _LONGEST_MARKED_QUESTION_SECONDS if is_marked else phrases.longest_question_seconds
    if seconds_to_say(sentence.text) > longest:
        return False
    if phrases.request.match(shape):
        return True
    if phrases.musing.search(shape) or phrases.statement.search(shape):
        return False
    return bool(phrases.question.match(shape) or (is_marked and phrases.marked_question.search(shape)))
