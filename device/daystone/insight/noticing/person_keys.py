"""The key by which a person is known, and what can be told from it."""

from typing import Literal

from daystone.insight.noticing.people import PeopleAndPlaces
from daystone.insight.noticing.phrasebook import scan
from daystone.insight.noticing.reading import Taught
from daystone.insight.noticing.word_lists import word_lists_for_name
from daystone.text.tokens import Tokens


def key_of(name: str) -> str:
    """The key of a person, for their name as it is typed or spoken."""
    lists = word_lists_for_name(name)
    people, tokens = lists.people, Tokens(name, lists.language)
    stop = len(tokens)
    while stop > 1 and (tokens.is_pause(stop - 1) or tokens.word(stop - 1) in people.owning):
        stop -= 1
    if not stop:
        return ""
    first = 0
    for noun in scan(tokens, [lists.nouns]):
        key, before = noun.meaning.key, tokens.words[: noun.first]
        is_own = all(it in people.mine or it in people.owning or it in people.modifiers for it in before)
        if noun.meaning.kind != "relation" or noun.stop > stop:
            continue
        if noun.stop == stop and is_own:
            return key
        if noun.stop == stop and len(before) > 1 and before[-1] in people.owning:
            return people.possessive.format(lists.names.key(tokens.said(0, noun.first - 1)), key)
        if is_own and before and noun.stop < stop:
            first = noun.stop
    named = PeopleAndPlaces(tokens, Taught())
    for person in named.people:
        if person.stop == stop and person.name is None and (person.first in (0, first) or named.relations):
            return person.key
    return lists.names.key(tokens.said(0, stop))


def gender_of(key: str) -> Literal["she", "he"] | None:
    """From kin terms and titles only."""
    lists = word_lists_for_name(key)
    relation = key.rpartition(lists.people.possessive.format("", ""))[2]
    if relation in lists.people.she:
        return "she"
    return "he" if relation in lists.people.he else lists.names.gender(key)


def might_be_same(one: str, other: str) -> bool:
    """A doubtful link between two keys, fit only to be suggested."""
    lists = word_lists_for_name(one)
    people = lists.people
    if one == other or not one or not other or {gender_of(one), gender_of(other)} == {"she", "he"}:
        return False
    if lists is not word_lists_for_name(other):
        spellings = (word_lists_for_name(key).language.morphology.romanised(key) for key in (one, other))
        return len({spelling.replace(" ", "") for spelling in spellings}) == 1
    if any(one in group and other in group for group in people.akin):
        return True
    relations, joint = (people.she, people.he, people.either), people.possessive.format("", "")
    is_relation = any(joint in key or any(key in each for each in relations) for key in (one, other))
    return not is_relation and lists.names.might_be_same(one, other)
