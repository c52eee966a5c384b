"""What a word and its neighbours tell of whether it is a name."""

import re
from itertools import takewhile

import simplemma

from daystone.locales.en.names.lists import DETERMINERS, ENGLISH, LISTS, OPENERS, TITLES, WORD
from daystone.text.tokens import STOPS, Tokens

LINKING = {"is", "was", "has", "had", "'s", "got", "did", "does", "will", "can", "from"}
_LONGEST_NAME = 4
_NEAR = 8
_PARTICLES = {"van", "von", "der", "den", "de", "del", "da", "di", "la", "bin", "al"}


def is_bound_for(tokens: Tokens, at: int) -> bool:
    before = tokens.word(at - 1)
    if before in ("to", "from", "for"):
        leading = tokens.words[max(0, at - 5) : at - 1]
        if any(word in LISTS.addressing for word in leading):
            return False
        return before == "from" or any(word in LISTS.going for word in leading)
    if before in ("at", "of"):
        is_aimed = re.match(
            "shout|yell|snap|look|smil|laugh|mad|off|angry|proud|think|thought|tired|sick|because|kind|jealous",
            tokens.word(at - 2),
        )
        return not is_aimed
    return before in LISTS.before_places and tokens.word(at - 2) not in ("ran", "bumped")


def acts_as_person(tokens: Tokens, at: int) -> bool:
    """For a word such as "mark" or "will", where a capital letter cannot tell."""
    word, before, after = tokens.word(at), tokens.word(at - 1), tokens.word(at + 1)
    if before in DETERMINERS or before in LISTS.subjects or is_month(tokens, at):
        return False
    is_opening = before in OPENERS or before in (
        ",",
        "and",
        "but",
        "so",
        "then",
        "when",
        "because",
        "today",
        "that",
    )
    if is_capitalised(tokens, at) and tokens.languages[0] is not ENGLISH:
        return True
    if after == "and":
        return (
            tokens.word(at + 2) in ("i", "me", "them", "his", "her")
            or before == "with"
            or is_capitalised(tokens, at + 2)
        )
    if after in LISTS.after_people or after == "'s":
        return (
            is_opening
            or before in LISTS.before_people
            or before in ("to", "for")
            or after in ("said", "says", "told")
        )
    if is_opening:
        is_modal = word in ("will", "may")
        is_verb = (
            after in LINKING or is_past(after) or after in ("would", "could", "just", "never", "finally")
        )
        return (is_verb and not (is_modal and after in ("just", "never", "finally"))) or (
            not is_modal and is_capitalised(tokens, at) and is_capitalised(tokens, at + 2) and after == ","
        )
    is_given_to = before in ("took", "lent", "bought", "brought") and after in (
        "his",
        "her",
        "to",
        "a",
        "some",
        "out",
    )
    is_phrase = (before, word) in (
        ("with", "joy"),
        ("with", "hope"),
        ("with", "grace"),
        ("with", "patience"),
        ("with", "ginger"),
    )
    return is_given_to or (
        before in LISTS.before_people
        and before not in ("little", "old", "love")
        and not is_phrase
        and not (word in ("will", "may") and after in ("be", "have", "not"))
    )


def is_word_as_name(tokens: Tokens, at: int) -> bool:
    """An ordinary word that opens a sentence is a name only where nothing but a person could stand."""
    word, after = tokens.word(at), tokens.word(at + 1)
    if (
        word in ENGLISH.lexicon.stop
        or word in LISTS.others
        or word in TITLES
        or word.endswith(("ly", "ing", "ed", "s"))
    ):
        return False
    is_speaking = after in ("said", "says", "texted", "rang", "phoned", "thinks", "reckons")
    return is_speaking and ENGLISH.wording.is_name(word)


def names_an_animal(tokens: Tokens, at: int) -> bool:
    if tokens.word(at + 1) in ("said", "says", "took", "drove", "'s", "told", "and", "to") and tokens.word(
        at - 1
    ) not in ("took", "taking", "take"):
        return False
    after = takewhile(lambda word: word not in STOPS, tokens.words[at + 1 : at + _NEAR])
    is_walked = tokens.word(at - 1) in ("walked", "walk") and tokens.word(at + 1) not in (
        "to",
        "home",
        "down",
        "back",
        "through",
    )
    is_put_down = tokens.word(at - 2) + tokens.word(at - 1) == "toput" and tokens.word(at + 1) == "down"
    return (
        is_walked
        or (is_put_down and tokens.word(at + 2) != "for")
        or any(word in LISTS.of_animals for word in after)
    )


def is_month(tokens: Tokens, at: int) -> bool:
    if tokens.word(at) not in ("april", "may", "june", "summer", "autumn"):
        return False
    before, after = tokens.word(at - 1), tokens.word(at + 1)
    is_dated = (
        before[:1].isdigit()
        or after[:1].isdigit()
        or (after == "the" and tokens.word(at + 2).endswith(("th", "st")))
    )
    return is_dated or before in LISTS.before_months


def end_of_capitals(tokens: Tokens, first: int) -> int:
    stop = first + 1
    while stop - first < _LONGEST_NAME and (is_capitalised(tokens, stop) or links_a_surname(tokens, stop)):
        # "Saw Tom Friday" has no Tom Friday.
        if tokens.word(stop).endswith("day") and tokens.word(stop) != "day":
            break
        stop += 1
    return stop


def links_a_surname(tokens: Tokens, at: int) -> bool:
    """As in "van der Merwe", or the second half of "Hye-jin"."""
    if at < len(tokens) and tokens.said(at - 1, at + 1) == f"{tokens.word(at - 1)}-{tokens.word(at)}":
        return bool(WORD.fullmatch(tokens.word(at))) and not is_ordinary_word(tokens.word(at))
    after = at + 2 if tokens.word(at + 1) in _PARTICLES else at + 1
    return tokens.word(at) in _PARTICLES and is_capitalised(tokens, after)


def is_capitalised(tokens: Tokens, at: int) -> bool:
    cased = tokens.cased(at)
    is_whole = len(cased) > 1 and cased.lower() == tokens.word(at)
    return is_whole and cased[0].isupper() and not cased.isupper()


def is_past(word: str) -> bool:
    return bool(WORD.fullmatch(word)) and ENGLISH.wording.is_verb(word)


def is_inflected(word: str) -> bool:
    return is_past(word) or (word.endswith("s") and is_ordinary_word(word))


def is_ordinary_word(word: str) -> bool:
    return word in ENGLISH.lexicon.stop or (simplemma.is_known(word, "en") and not _is_proper(word))


def _is_proper(word: str) -> bool:
    return ENGLISH.wording.is_name(word) and word not in LISTS.ambiguous
