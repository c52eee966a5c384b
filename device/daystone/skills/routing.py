"""Deciding by rule what an utterance is. When the rules are unsure, it is an entry."""

import re
from dataclasses import dataclass
from datetime import date

from daystone.language import languages
from daystone.language.language import Language
from daystone.language.script import fold
from daystone.language.sentences import seconds_to_say, sentences
from daystone.memory.question import Question

ENTRY, QUESTION, RECAP = "entry", "question", "recap"

_LONGEST_MARKED_QUESTION_SECONDS = 30
_LONGEST_LOOKED_AT = 600
_PUNCTUATION = re.compile(r"""[,.!?;:。、…"“”]""")


@dataclass(frozen=True)
class Route:
    # ENTRY, QUESTION, RECAP or the name of a command.
    name: str
    question: Question


def route(text: str, language: Language, today: date) -> Route:
    question = Question.parse(text[:_LONGEST_LOOKED_AT], language, today)
    phrases = language.phrases
    if len(text) > _LONGEST_LOOKED_AT:
        return Route(ENTRY, question)
    # "The previous day" is a command before it is a phrase about time.
    for shape in (question.without_time().shape, question.shape):
        bare = language.about.space.join(_PUNCTUATION.sub(" ", shape).split())
        for name, pattern in {**phrases.commands, RECAP: phrases.recap}.items():
            if pattern.fullmatch(bare):
                return Route(name, question)
    if phrases.dictation.match(question.shape) or asks_for_secrecy(text):
        return Route(ENTRY, question)
    parts = [Question.parse(text[slice(*span)], language, today) for span in sentences(text, float("inf"))]
    parts = [part for part in parts if language.phrases.openers.sub("", part.shape)]
    asks = bool(parts) and len(parts) <= 2 and all(map(_asks, parts))
    return Route(QUESTION if asks else ENTRY, question)


def asks_for_secrecy(text: str) -> bool:
    """At the start or the end of an entry, in any language."""
    spans = sentences(text, float("inf"))
    ends = [fold(text[slice(*span)]) for span in spans[:1] + spans[-2:]]
    return any(language.phrases.secrecy.search(end) for language in languages().values() for end in ends)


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
