"""English names that are also times or ordinary words. `text/namesakes.py` describes each part."""

import re
from datetime import date

from daystone.locales.en.names.clues import acts_as_person, is_capitalised
from daystone.locales.en.names.lists import ENGLISH, LISTS, OPENERS
from daystone.text.namesakes import Sense
from daystone.text.tokens import Tokens, split

_CALENDAR = {"march", "april", "may", "june", "august", "spring", "summer", "autumn", "winter"}
_STOP_WORDS = {"will", "may", "can", "well", "mine", "saw", "till"}
_DETERMINERS = {"the", "a", "an", "my", "our", "your", "his", "their"}
_ADJECTIVES = {"new", "old", "last", "watering", "tin"}
# Their 's is "is".
_NO_OWNERS = {"it", "he", "she", "that", "what", "who", "there", "all", "everyone", "everything"}
_TOKENS_AROUND = 4
_ANY_DAY = date(2020, 1, 1)
_MEETING = "see|seen|saw|meet|met|visit|visited|call|called|ring|rang|walk|walked|feed|fed"

WORDS = {*LISTS.ambiguous, *_CALENDAR, *_STOP_WORDS}
ASKS_FOR_WORD = re.compile(
    r"\b(?:mention\w*|(?:sa(?:y|id)|wr[io]te|written|talk\w*|entry|entries|notes?|anything) about"
    r"|(?:search|look) for|look up|^search|^find) §$"
)
ASKS_OF_PERSON = re.compile(
    rf"^(?:when|how (?:many times|often|long))\b.* (?:{_MEETING}) §$|^(?!who).* with §$"
)
ASKS_OF_EITHER = re.compile(r"\b(?:about|and|or|how was|how is|to|who is|who's) §$|^§$")
ASKS_WHEN = re.compile(r"^(?:when|how long ago|(?:what|which) (?:day|month|year))\b")


def senses(word: str, text: str) -> set[Sense]:
    tokens = Tokens(text, ENGLISH)
    has_capitals = not text.islower()
    uses = (at for at, each in enumerate(tokens.words) if each == word and tokens.cased(at).lower() == word)
    return {sense for at in uses if (sense := _sense(tokens, at, has_capitals))}


def _sense(tokens: Tokens, at: int, has_capitals: bool) -> Sense | None:
    word, before, after = tokens.word(at), tokens.word(at - 1), tokens.word(at + 1)
    has_capital = is_capitalised(tokens, at)
    if word in _CALENDAR and _is_in_time_phrase(tokens, at):
        return "noun"
    if (has_capital and before not in OPENERS) or acts_as_person(tokens, at):
        return "name"
    if _is_determined(tokens, at) or (before in _ADJECTIVES and _is_determined(tokens, at - 1)):
        return "noun"
    if word in _STOP_WORDS:
        is_listed = has_capital and after == "," and is_capitalised(tokens, at + 2) and word != "well"
        is_named = after in OPENERS and (before in ("about", "for") or before.startswith("mention"))
        return "either" if is_listed or is_named else None
    return "either" if has_capital or after == "'s" or not has_capitals else "noun"


def _is_determined(tokens: Tokens, at: int) -> bool:
    before = tokens.word(at - 1)
    is_owned = before == "'s" and tokens.word(at - 2) not in _NO_OWNERS
    return before in _DETERMINERS or is_owned or (before, tokens.word(at)) == ("her", "will")


def _is_in_time_phrase(tokens: Tokens, at: int) -> bool:
    """With other words, as in "in May" and "May 4"."""
    around = tokens.said(max(0, at - _TOKENS_AROUND), min(len(tokens), at + _TOKENS_AROUND + 1))
    phrases = (split(around[when.start : when.end]) for when in ENGLISH.find_when(around, _ANY_DAY))
    return any(tokens.word(at) in phrase and phrase[1:] for phrase in phrases)
