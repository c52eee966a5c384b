"""What a word and its neighbours tell of whether it is a name."""

import re
from itertools import takewhile

import simplemma

from daystone.locales.en.names.lists import DETERMINERS, ENGLISH, LISTS, OPENERS, TITLES, WORD
from daystone.text.tokens import STOPS, Tokens

LINKING = {"is", "was", "has", "had", "'s", "got", "did", "does", "will", "can", "from"}
_LONGEST_NAME = 4
_NEAR = 8
_BEFORE_CLAUSES = OPENERS | {",", "and", "but", "so", "then", "when", "because", "today", "that"}
_GIVING = {"took", "lent", "bought", "brought"}
_WORDS_AFTER_WITH = {"joy", "hope", "grace", "patience", "ginger"}
_AIMED = re.compile(
    "shout|yell|snap|look|smil|laugh|mad|off|angry|proud|think|thought|tired|sick|because|kind|jealous"
)
_PARTICLES = {"van", "von", "der", "den", "de", "del", "da", "di", "la", "bin", "al"}


def is_bound_for(tokens: Tokens, at: int) -> bool:
    before = tokens.word(at - 1)
    if before in ("to", "from", "for"):
        leading = tokens.words[max(0, at - 5) : at - 1]
        if any(word in LISTS.addressing for word in leading):
            return False
        return before == "from" or any(word in LISTS.going for word in leading)
    if before in ("at", "of"):
        return not _AIMED.match(tokens.word(at - 2))
    return before in LISTS.before_places and tokens.word(at - 2) not in ("ran", "bumped")


def acts_as_person(tokens: Tokens, at: int) -> bool:
    """For a word such as "mark" or "will", where a capital letter cannot tell."""
    word, before, after = tokens.word(at), tokens.word(at - 1), tokens.word(at + 1)
    if before in DETERMINERS or before in LISTS.subjects or is_month(tokens, at):
        return False
    is_opening, is_modal = before in _BEFORE_CLAUSES, word in ("will", "may")
    if is_capitalised(tokens, at) and tokens.languages[0] is not ENGLISH:
        return True
    if after == "and":
        is_with_pronoun = tokens.word(at + 2) in ("i", "me", "them", "his", "her")
        return is_with_pronoun or before == "with" or is_capitalised(tokens, at + 2)
    if after in LISTS.after_people or after == "'s":
        is_led = is_opening or before in LISTS.before_people or before in ("to", "for")
        return is_led or after in ("said", "says", "told")
    if is_opening:
        if after in ("just", "never", "finally"):
            return not is_modal
        is_verb = after in LINKING or is_past(after) or after in ("would", "could")
        is_listed = after == "," and is_capitalised(tokens, at) and is_capitalised(tokens, at + 2)
        return is_verb or (is_listed and not is_modal)
    is_given_to = before in _GIVING and after in ("his", "her", "to", "a", "some", "out")
    is_phrase = before in ("little", "old", "love") or (before == "with" and word in _WORDS_AFTER_WITH)
    is_auxiliary = is_modal and after in ("be", "have", "not")
    return is_given_to or (before in LISTS.before_people and not is_phrase and not is_auxiliary)


def is_word_as_name(tokens: Tokens, at: int) -> bool:
    """An ordinary word that opens a sentence is a name only where nothing but a person could stand."""
    word, after = tokens.word(at), tokens.word(at + 1)
    is_listed = word in ENGLISH.lexicon.stop or word in LISTS.others or word in TITLES
    if is_listed or word.endswith(("ly", "ing", "ed", "s")):
        return False
    is_speaking = after in ("said", "says", "texted", "rang", "phoned", "thinks", "reckons")
    return is_speaking and ENGLISH.morphology.is_name(word)


def names_an_animal(tokens: Tokens, at: int) -> bool:
    before, after = tokens.word(at - 1), tokens.word(at + 1)
    is_acting = after in ("said", "says", "took", "drove", "'s", "told", "and", "to")
    if is_acting and before not in ("took", "taking", "take"):
        return False
    is_walked = before in ("walked", "walk") and after not in ("to", "home", "down", "back", "through")
    is_put_down = tokens.word(at - 2) + before == "toput" and after == "down" and tokens.word(at + 2) != "for"
    following = takewhile(lambda word: word not in STOPS, tokens.words[at + 1 : at + _NEAR])
    return is_walked or is_put_down or any(word in LISTS.of_animals for word in following)


def is_month(tokens: Tokens, at: int) -> bool:
    if tokens.word(at) not in ("april", "may", "june", "summer", "autumn"):
        return False
    before, after = tokens.word(at - 1), tokens.word(at + 1)
    is_before_ordinal = after == "the" and tokens.word(at + 2).endswith(("th", "st"))
    return before[:1].isdigit() or after[:1].isdigit() or is_before_ordinal or before in LISTS.before_months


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
    return bool(WORD.fullmatch(word)) and ENGLISH.morphology.is_verb(word)


def is_inflected(word: str) -> bool:
    return is_past(word) or (word.endswith("s") and is_ordinary_word(word))


def is_ordinary_word(word: str) -> bool:
    return word in ENGLISH.lexicon.stop or (simplemma.is_known(word, "en") and not _is_proper(word))


def _is_proper(word: str) -> bool:
    return ENGLISH.morphology.is_name(word) and word not in LISTS.ambiguous
