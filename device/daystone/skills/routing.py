"""Deciding by rule what an utterance is. When the rules are unsure, it is an entry."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from daystone.language import languages
from daystone.language.language import Language
from daystone.language.script import fold
from daystone.language.sentences import CLAUSE_MARK, seconds_to_say, sentences
from daystone.memory.question import Question, bare

ENTRY, QUESTION, RECAP = "entry", "question", "recap"

_LONGEST_MARKED_QUESTION_SECONDS = 30
_LONGEST_LOOKED_AT = 600
_ENDS = 100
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
        words = language.about.space.join(_PUNCTUATION.sub(" ", shape).split())
        for name, pattern in {**phrases.commands, RECAP: phrases.recap}.items():
            if pattern.fullmatch(words):
                return Route(name, question)
    if _is_only_secrecy(text, language):
        return Route("secret", question)
    if phrases.dictation.match(question.shape) or asks_for_secrecy(text):
        return Route(ENTRY, question)
    parts = [Question.parse(text[slice(*span)], language, today) for span in sentences(text, float("inf"))]
    parts = [part for part in parts if language.phrases.openers.sub("", part.shape)]
    # The full stop of a phrase such as "Mar. 3" ends no sentence.
    parts = parts if len(sentences(question.shape, float("inf"))) > 1 else [question]
    asks = bool(parts) and len(parts) <= 2 and all(map(_asks, parts))
    return Route(QUESTION if asks else ENTRY, question)


def asks_for_secrecy(text: str) -> bool:
    """Anywhere in an entry, and in any language."""
    return any(_is_secrecy(clause, anywhere=True) for clause in _clauses(text))


def _clauses(text: str) -> Iterator[str]:
    for span in sentences(text, float("inf")):
        yield from filter(str.strip, CLAUSE_MARK.split(text[slice(*span)]))


def _is_secrecy(clause: str, anywhere: bool) -> bool:
    for language in languages().values():
        ends = (
            {bare(clause[:_ENDS], language), bare(clause[-_ENDS:], language)}
            if language.letters.search(clause)
            else ()
        )
        for end in ends:
            if language.phrases.commands["secret"].fullmatch(end) or (
                anywhere and language.phrases.secrecy.search(end)
            ):
                return True
    return False


def _is_only_secrecy(text: str, language: Language) -> bool:
    """Such words are about the entry before them, and must never be taken for a secret entry of their own."""
    rest = [clause for clause in _clauses(text) if not _is_secrecy(clause, anywhere=False)]
    fillers = (language.phrases.commands["stop"], language.phrases.commands["yes"], language.phrases.openers)
    return asks_for_secrecy(text) and all(
        any(it.fullmatch(bare(clause, language)) for it in fillers) for clause in rest
    )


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
