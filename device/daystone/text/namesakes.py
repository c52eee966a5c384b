"""Names that are spelt like a time or an ordinary word, such as May, Will and 小雪, and which is meant."""

import re
from collections.abc import Container
from datetime import date, timedelta
from typing import Literal, Protocol, TypeAlias

from daystone.base.days import Days
from daystone.text.language import Language
from daystone.text.words import words_of

# A month and a last will are nouns. The "will" of "I will go" has no sense.
Sense: TypeAlias = Literal["name", "noun", "either"]


class Namesakes(Protocol):
    """namesakes.py. The patterns are for a question's shape, in which § stands for the word."""

    WORDS: Container[str]
    # Asks for the entries that have the word: "when did I mention §".
    ASKS_FOR_WORD: re.Pattern[str]
    # Only a person could stand here: "when did I last see §".
    ASKS_OF_PERSON: re.Pattern[str]
    # Only the diary can tell: "tell me about §".
    ASKS_OF_EITHER: re.Pattern[str]
    # Asks for a time, so the word may well not be one: "when did I read §".
    ASKS_WHEN: re.Pattern[str]

    def senses(self, word: str, text: str) -> set[Sense]:
        """Of each use of a folded word in a text as it was written."""


def namesakes(language: Language) -> Namesakes:
    module: Namesakes = language.module("namesakes")
    return module


def names_days(phrase: str, days: Days, language: Language) -> bool:
    """As "Friday" and 中秋节 do, and so may be a topic too. "Yesterday" and "in May" are only ever times."""

    def means_them(words: str, today: date) -> bool:
        return [when.days for when in language.find_when(words, today)] == [days]

    words = words_of(phrase)
    if not words or days.last == date.max:
        return False
    has_preposition = words[0].is_stop and means_them(phrase.removeprefix(words[0].text).strip(), days.last)
    return not has_preposition and all(means_them(phrase, days.last + timedelta(later)) for later in (0, 1))
