"""The words of lexicon/names.toml, and the small words that the rules share."""

import re
from typing import Literal

from msgspec import Struct

from daystone.insight.noticing.locale_files import People
from daystone.text.language import languages
from daystone.text.locale_files import Words
from daystone.text.tokens import STOPS


class _Lists(Struct, forbid_unknown_fields=True):
    given: Words
    ambiguous: Words
    pets: Words
    others: Words
    famous: str
    places: Words
    place_heads: Words
    place_ends: Words
    thing_ends: Words
    before_people: Words
    before_places: Words
    going: Words
    addressing: Words
    before_things: Words
    after_people: Words
    honorifics: Words
    subjects: Words
    before_months: Words
    of_animals: Words
    titles: dict[Literal["she", "he", "either"], dict[str, str]]
    short: dict[str, list[Words]]


ENGLISH = languages()["en"]
LISTS = ENGLISH.data("lexicon/names.toml", _Lists)
PEOPLE = ENGLISH.data("lexicon/people.toml", People)
TITLES = {title: spelt for titles in LISTS.titles.values() for title, spelt in titles.items()}
FAMOUS = {name.strip() for name in LISTS.famous.split(",")}
RELATIONS = {
    word
    for phrases in (PEOPLE.she | PEOPLE.he | PEOPLE.either).values()
    for word in re.split("[/ ,]", phrases)[: phrases.split()[0].count("/") + 1]
} - {"old", "best", "great", "other", "business", "lab"}
OPENERS = STOPS | {"", '"', ":", "(", "-", "—", "*", "•"}
DETERMINERS = {"the", "a", "an", "my", "our", "his", "her", "their", "your", "this", "some", "of", "no"}
WORD = re.compile(r"[a-zà-ɏ][a-zà-ɏ']+")
