"""Where the names in English text are, and whether each is a person or a place."""

from collections.abc import Iterator
from typing import Literal

from daystone.insight.noticing.locale_files import Name
from daystone.locales.en.names import clues
from daystone.locales.en.names.clues import LINKING, is_capitalised, is_ordinary_word, is_past
from daystone.locales.en.names.lists import (
    DETERMINERS,
    ENGLISH,
    FAMOUS,
    LISTS,
    OPENERS,
    PEOPLE,
    RELATIONS,
    TITLES,
    WORD,
)
from daystone.text.locale_files import Words
from daystone.text.tokens import Tokens

Verdict = Literal["person", "place", "doubtful"] | None
_WORDS_TOO = Words("miss sister brother father lady nurse big ah advocate judge officer principal")


def find(tokens: Tokens) -> Iterator[Name]:
    # Among another language's words, or from a recogniser, a name may well have no capital.
    has_capitals = tokens.languages[0] is ENGLISH and any(
        is_capitalised(tokens, at) for at in range(1, len(tokens))
    )
    resume = 0
    for at, word in enumerate(tokens.words):
        if at < resume or not WORD.fullmatch(word):
            continue
        name = _titled(tokens, at) if word in TITLES else None
        if name is None and is_capitalised(tokens, at):
            resume, name = _capitalised(tokens, at)
        elif name is None and (word in LISTS.given or not has_capitals):
            verdict = _in_lower_case(tokens, at)
            has_surname = word in LISTS.given and not has_capitals and _is_unknown(tokens.word(at + 1))
            name = Name(at, at + 2 if has_surname else at + 1, verdict) if verdict else None
        if name:
            has_honorific = name.kind == "person" and tokens.word(name.stop) in LISTS.honorifics
            resume = name.stop + 1 if has_honorific else name.stop
            name = name._replace(stop=resume)
            is_lone = name.kind == "person" and name.stop == at + 1
            yield name._replace(kind="doubtful") if is_lone and clues.names_an_animal(tokens, at) else name


def stands_as_name(tokens: Tokens, first: int, stop: int) -> bool:
    word = tokens.word(first)
    if stop > first + 1 or word in LISTS.given or not (word in LISTS.ambiguous or is_ordinary_word(word)):
        return True
    if is_capitalised(tokens, first) and tokens.word(first - 1) not in OPENERS:
        return not clues.is_month(tokens, first)
    return clues.acts_as_person(tokens, first)


def _titled(tokens: Tokens, at: int) -> Name | None:
    """As in "Dr. Patel" or "Auntie Jean". In "my cousin Art", the name is Art alone."""
    title = tokens.word(at)
    first = at + 2 if tokens.word(at + 1) == "." and title in ENGLISH.about.abbreviations else at + 1
    word, before = tokens.word(first), tokens.word(at - 1)
    is_described = before in DETERMINERS or before in PEOPLE.modifiers or before == "'s"
    if not WORD.fullmatch(word) or word in LISTS.others or f"{title} {word}" in FAMOUS:
        return None
    if is_described and title in RELATIONS and TITLES[title] not in ("aunt", "uncle"):
        return None
    if title in _WORDS_TOO and not (is_capitalised(tokens, at) and is_capitalised(tokens, first)):
        return None
    if word in RELATIONS or word in LISTS.places or (title == "big" and (is_described or word == "ben")):
        return None
    if is_capitalised(tokens, first) or clues.links_a_surname(tokens, first):
        return Name(at, clues.end_of_capitals(tokens, first), "person")
    is_no_name = word in ENGLISH.lexicon.stop or word in LISTS.after_people
    is_sure = title in ("mr", "mrs", "dr") and not is_no_name
    is_name = word in LISTS.given or (word in LISTS.ambiguous and word not in ("will", "may"))
    return Name(at, first + 1, "person") if is_sure or is_name or not is_ordinary_word(word) else None


def _capitalised(tokens: Tokens, at: int) -> tuple[int, Name | None]:
    """Where to read on, and what the capitalised words from here are."""
    word, is_opening = tokens.word(at), tokens.word(at - 1) in OPENERS
    stop = clues.end_of_capitals(tokens, at)
    is_listed = word in LISTS.given or word in LISTS.ambiguous or word in LISTS.places
    if word in RELATIONS or (is_opening and not is_listed and is_ordinary_word(word)):
        is_subject = word not in RELATIONS and clues.is_word_as_name(tokens, at)
        return at + 1, Name(at, at + 1, "person") if is_subject else None
    if is_opening and word in LISTS.ambiguous and stop > at + 1 and word in ("will", "may", "hope"):
        return at + 1, None
    verdict = _by_its_words(tokens, at, stop) or _by_its_neighbours(tokens, at, stop)
    is_other = word in LISTS.others or tokens.word(stop - 1) in LISTS.thing_ends
    if is_other or tokens.said(at, stop) in FAMOUS or clues.is_month(tokens, at):
        return (at + 1 if word in LISTS.others and tokens.word(at + 1) in LISTS.given else stop), None
    return stop, Name(at, stop, verdict) if verdict else None


def _by_its_words(tokens: Tokens, first: int, stop: int) -> Verdict:
    word, before = tokens.word(first), tokens.word(first - 1)
    if stop > first + 1 and (word in LISTS.place_heads or tokens.word(stop - 1) in LISTS.place_ends):
        is_surname = word in LISTS.given and before not in LISTS.before_places and before not in ("to", "the")
        return "person" if is_surname else "place"
    if word in LISTS.places:
        return "person" if tokens.word(stop) in ("said", "says", "told", "rang", "asked") else "place"
    if word not in LISTS.given and word not in LISTS.ambiguous:
        return None
    if before in OPENERS and word in LISTS.ambiguous and stop == first + 1:
        return "person" if clues.acts_as_person(tokens, first) else "doubtful"
    is_shop = tokens.word(stop) == "'s" and before == "at" and word in ("wendy", "denny", "joe")
    is_thing = before in ("the", "a", "an") or is_shop
    if before == "in" and tokens.word(stop) != "'s" and word in ("georgia", "florence", "victoria", "jordan"):
        return "place"
    return "doubtful" if is_thing else "person"


def _by_its_neighbours(tokens: Tokens, first: int, stop: int) -> Verdict:
    """Neighbours in another language are left to that language."""
    word, before, after = tokens.word(first), tokens.word(first - 1), tokens.word(stop)
    is_ordinary = all(is_ordinary_word(each) for each in tokens.words[first:stop])
    if tokens.languages[0] is not ENGLISH:
        return "doubtful" if not is_ordinary else None
    is_acting = after in LISTS.after_people and after != "and"
    is_subject = before in ("on", "that", "this") and (is_acting or is_past(after))
    if before in LISTS.before_things and not is_subject:
        return "doubtful"
    if before in ("old", "new", "little") and tokens.word(first - 2) in ("the", "a"):
        return "doubtful"
    if word in LISTS.pets:
        return "person" if after in ("said", "says", "told", "asked", "texted", "rang") else "doubtful"
    if clues.is_bound_for(tokens, first) and (before == "from" or not is_acting):
        return "person" if after == "'s" and not is_ordinary else "place"
    if is_acting or before in LISTS.before_people or tokens.word(stop - 1) in LISTS.given:
        return "person"
    if before == "and" or (after == "and" and tokens.word(stop + 1) in ("i", "me", "her", "his")):
        alone: Verdict = "doubtful" if is_ordinary and before == "and" else "person"
        return _as_the_one_before(tokens, first) or alone
    if before in OPENERS:
        return "person" if after in LINKING or after == "and" or clues.is_inflected(after) else "doubtful"
    return "doubtful" if is_ordinary and after not in LINKING else "person"


def _as_the_one_before(tokens: Tokens, first: int) -> Verdict:
    """The second of "in Split and Zadar", or of "with Tom and Chip"."""
    if not is_capitalised(tokens, first - 2):
        return None
    if tokens.word(first - 2) in LISTS.given or tokens.word(first - 3) in LISTS.before_people:
        return "person"
    is_place = tokens.word(first - 2) in LISTS.places or clues.is_bound_for(tokens, first - 2)
    return "place" if is_place else None


def _is_unknown(word: str) -> bool:
    is_listed = word in LISTS.given or word in LISTS.others or word in LISTS.places or word in RELATIONS
    return bool(WORD.fullmatch(word)) and not is_listed and not is_ordinary_word(word)


def _in_lower_case(tokens: Tokens, at: int) -> Verdict:
    word, before, after = tokens.word(at), tokens.word(at - 1), tokens.word(at + 1)
    if f"{word} {after}" in FAMOUS or f"{before} {word}" in FAMOUS or word in LISTS.others:
        return None
    if word in LISTS.given:
        return None if before in ("the", "a", "an") or after in LISTS.place_ends else "person"
    if word in LISTS.places:
        return "place"
    if word in LISTS.ambiguous:
        is_introduced = before in RELATIONS and word not in ("will", "may", "drew", "cat")
        return "person" if clues.acts_as_person(tokens, at) else "doubtful" if is_introduced else None
    is_called = before in LISTS.before_people or (after in LISTS.after_people and after != "and")
    is_called |= before in OPENERS and (after in LINKING or is_past(after))
    is_with_me = (after, tokens.word(at + 2)) == ("and", "i")
    is_with_me |= (tokens.word(at - 2), before) == ("me", "and")
    if not (is_called or is_with_me or before in RELATIONS) or word in RELATIONS or is_ordinary_word(word):
        return None
    is_thing = before in DETERMINERS or before in LISTS.before_places or word in LISTS.pets
    return "person" if (is_called or is_with_me) and not is_thing else "doubtful"
