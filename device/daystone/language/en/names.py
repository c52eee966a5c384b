"""The names of people and places in English, with capital letters or without."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Literal

import simplemma
from msgspec import Struct

from daystone.language import languages
from daystone.language.noticing.parts import Name, People
from daystone.language.noticing.tokens import STOPS, Tokens
from daystone.language.parts import Words

Verdict = Literal["person", "place", "doubtful"] | None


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
    of_animals: Words
    titles: dict[Literal["she", "he", "either"], dict[str, str]]
    short: dict[str, list[Words]]


_ENGLISH = languages()["en"]
_LISTS = _ENGLISH.data("names.toml", _Lists)
_PEOPLE = _ENGLISH.data("people.toml", People)
_TITLES = {title: spelt for titles in _LISTS.titles.values() for title, spelt in titles.items()}
_FAMOUS = {name.strip() for name in _LISTS.famous.split(",")}
_RELATIONS = {
    word
    for phrases in (_PEOPLE.she | _PEOPLE.he | _PEOPLE.either).values()
    for word in re.split("[/ ,]", phrases)[: phrases.split()[0].count("/") + 1]
} - {"old", "best", "great", "other", "business", "lab"}
_OPENERS = STOPS | {"", '"', ":", "(", "-", "—", "*", "•"}
_DETERMINERS = {"the", "a", "an", "my", "our", "his", "her", "their", "your", "this", "some", "of", "no"}
_LINKING = {"is", "was", "has", "had", "'s", "got", "did", "does", "will", "can", "from"}
_WORD = re.compile(r"[a-zà-ɏ][a-zà-ɏ']+")
_LONGEST_NAME = 4
_NEAR = 8


def find(tokens: Tokens) -> Iterator[Name]:
    # Among another language's words, or from a recogniser, a name may well have no capital.
    has_capitals = tokens.languages[0] is _ENGLISH and any(
        _is_capitalised(tokens, at) for at in range(1, len(tokens))
    )
    resume = 0
    for at, word in enumerate(tokens.words):
        if at < resume or not _WORD.fullmatch(word):
            continue
        name = _titled(tokens, at) if word in _TITLES else None
        if name is None and _is_capitalised(tokens, at):
            resume, name = _capitalised(tokens, at)
        elif name is None and (word in _LISTS.given or not has_capitals):
            verdict = _in_lower_case(tokens, at)
            name = Name(at, at + 1, verdict) if verdict else None
        if name:
            resume = name.stop
            is_animal = (
                name.kind == "person" and name.stop == name.first + 1 and _is_animal(tokens, name.first)
            )
            yield name._replace(kind="doubtful") if is_animal else name


def stands_as_name(tokens: Tokens, first: int, stop: int) -> bool:
    word = tokens.word(first)
    if stop > first + 1 or word in _LISTS.given or not (word in _LISTS.ambiguous or _is_ordinary(word)):
        return True
    if _is_capitalised(tokens, first) and tokens.word(first - 1) not in _OPENERS:
        return not _is_month(tokens, first)
    return _acts_as_person(tokens, first)


def key(folded: str) -> str:
    title, *rest = folded.replace(".", " ").split() or [""]
    return " ".join([_TITLES.get(title, title) if rest else title, *rest])


def gender(key: str) -> Literal["she", "he"] | None:
    title = key.partition(" ")[0]
    return "she" if title in _LISTS.titles["she"] else "he" if title in _LISTS.titles["he"] else None


def might_be_same(one: str, other: str) -> bool:
    shorter, longer = sorted(
        ([word for word in each.split() if word not in _TITLES] for each in (one, other)), key=len
    )
    if not shorter:
        return False
    if len(shorter) == 1:
        return _are_alike(shorter[0], longer[0]) or shorter[0] == longer[-1]
    is_same_family = longer[-1].startswith(shorter[-1]) or shorter[-1].startswith(longer[-1])
    return is_same_family and _are_alike(shorter[0], longer[0])


def _are_alike(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    stem = re.sub(r"(.)\1?(?:y|ie)$", r"\1", short)
    return (
        (len(stem) > 2 and long.startswith(stem))
        or short == long
        or any(one in names and other in names for names in _LISTS.short["names"])
        or (_ENGLISH.wording.sounds_alike(one, other, as_name=True) and _vowels(one) == _vowels(other))
    )


def _vowels(word: str) -> int:
    return len(re.findall("[aeiouy]+", word.removesuffix("e")))


def _titled(tokens: Tokens, at: int) -> Name | None:
    """ "Dr. Patel" or "Auntie Jean". In "my cousin Art", the name is Art alone."""
    title = tokens.word(at)
    first = at + 1 + (tokens.word(at + 1) == "." and title in _ENGLISH.about.abbreviations)
    word, before = tokens.word(first), tokens.word(at - 1)
    is_described = before in _DETERMINERS or before in _PEOPLE.modifiers or before == "'s"
    if not _WORD.fullmatch(word) or word in _LISTS.others or f"{title} {word}" in _FAMOUS:
        return None
    if is_described and title in _RELATIONS and _TITLES[title] not in ("aunt", "uncle"):
        return None
    if title in ("miss", "sister", "brother", "father", "lady", "nurse") and not _is_capitalised(tokens, at):
        return None
    if _is_capitalised(tokens, first):
        return Name(at, _end_of_capitals(tokens, first), "person")
    is_sure = (
        title in ("mr", "mrs", "dr") and word not in _ENGLISH.lexicon.stop and word not in _LISTS.after_people
    )
    is_name = word in _LISTS.given or (word in _LISTS.ambiguous and word not in ("will", "may"))
    return Name(at, first + 1, "person") if is_sure or is_name or not _is_ordinary(word) else None


def _capitalised(tokens: Tokens, at: int) -> tuple[int, Name | None]:
    """Where to read on, and what the capitalised words from here are."""
    word, is_opening = tokens.word(at), tokens.word(at - 1) in _OPENERS
    stop = _end_of_capitals(tokens, at)
    is_listed = word in _LISTS.given or word in _LISTS.ambiguous or word in _LISTS.places
    if word in _RELATIONS or (is_opening and not is_listed and _is_ordinary(word)):
        is_subject = word not in _RELATIONS and _is_word_as_name(tokens, at)
        return at + 1, Name(at, at + 1, "person") if is_subject else None
    if is_opening and word in _LISTS.ambiguous and stop > at + 1 and word in ("will", "may", "hope"):
        return at + 1, None
    verdict = _by_its_words(tokens, at, stop) or _by_its_neighbours(tokens, at, stop)
    is_other = word in _LISTS.others or tokens.word(stop - 1) in _LISTS.thing_ends
    if is_other or tokens.said(at, stop) in _FAMOUS or _is_month(tokens, at):
        return (at + 1 if word in _LISTS.others and tokens.word(at + 1) in _LISTS.given else stop), None
    return stop, Name(at, stop, verdict) if verdict else None


def _by_its_words(tokens: Tokens, first: int, stop: int) -> Verdict:
    word, before = tokens.word(first), tokens.word(first - 1)
    if stop > first + 1 and (word in _LISTS.place_heads or tokens.word(stop - 1) in _LISTS.place_ends):
        is_surname = (
            word in _LISTS.given and before not in _LISTS.before_places and before not in ("to", "the")
        )
        return "person" if is_surname else "place"
    if word in _LISTS.places:
        return "person" if tokens.word(stop) in ("said", "says", "told", "rang", "asked") else "place"
    if word not in _LISTS.given and word not in _LISTS.ambiguous:
        return None
    if before in _OPENERS and word in _LISTS.ambiguous and stop == first + 1:
        return "person" if _acts_as_person(tokens, first) else "doubtful"
    is_shop = tokens.word(stop) == "'s" and before == "at" and word in ("wendy", "denny", "joe")
    is_thing = before in ("the", "a", "an") or is_shop
    if before == "in" and tokens.word(stop) != "'s" and word in ("georgia", "florence", "victoria", "jordan"):
        return "place"
    return "doubtful" if is_thing else "person"


def _by_its_neighbours(tokens: Tokens, first: int, stop: int) -> Verdict:
    word, before, after = tokens.word(first), tokens.word(first - 1), tokens.word(stop)
    is_ordinary = all(_is_ordinary(each) for each in tokens.words[first:stop])
    is_acting = after in _LISTS.after_people and after != "and"
    if before in _LISTS.before_things and not (before in ("on", "that", "this") and is_acting):
        return "doubtful"
    if word in _LISTS.pets:
        return "person" if after in ("said", "says", "told", "asked", "texted", "rang") else "doubtful"
    if _is_bound_for(tokens, first) and not is_acting:
        return "person" if after == "'s" and not is_ordinary else "place"
    if is_acting or before in _LISTS.before_people or tokens.word(stop - 1) in _LISTS.given:
        return "person"
    if before == "and" or (after == "and" and tokens.word(stop + 1) in ("i", "me", "her", "his")):
        return _as_the_one_before(tokens, first) or (
            "doubtful" if is_ordinary and before == "and" else "person"
        )
    if before in _OPENERS:
        return "person" if after in _LINKING or after == "and" or _is_past(after) else "doubtful"
    return "doubtful" if is_ordinary and after not in _LINKING else "person"


def _as_the_one_before(tokens: Tokens, first: int) -> Verdict:
    """The second of "in Split and Zadar", or of "with Tom and Chip"."""
    if not _is_capitalised(tokens, first - 2):
        return None
    if tokens.word(first - 2) in _LISTS.given or tokens.word(first - 3) in _LISTS.before_people:
        return "person"
    return "place" if tokens.word(first - 2) in _LISTS.places or _is_bound_for(tokens, first - 2) else None


def _is_bound_for(tokens: Tokens, at: int) -> bool:
    before = tokens.word(at - 1)
    if before in ("to", "from", "for"):
        leading = tokens.words[max(0, at - 5) : at - 1]
        if any(word in _LISTS.addressing for word in leading):
            return False
        return before == "from" or any(word in _LISTS.going for word in leading)
    if before in ("at", "of"):
        is_aimed = re.match(
            "shout|yell|snap|look|smil|laugh|mad|angry|proud|think|thought|tired|sick|because|kind|jealous",
            tokens.word(at - 2),
        )
        return not is_aimed
    return before in _LISTS.before_places and tokens.word(at - 2) not in ("ran", "bumped")


def _in_lower_case(tokens: Tokens, at: int) -> Verdict:
    word, before, after = tokens.word(at), tokens.word(at - 1), tokens.word(at + 1)
    if f"{word} {after}" in _FAMOUS or f"{before} {word}" in _FAMOUS or word in _LISTS.others:
        return None
    if word in _LISTS.given:
        return None if before in ("the", "a", "an") or after in _LISTS.place_ends else "person"
    if word in _LISTS.places:
        return "place"
    if word in _LISTS.ambiguous:
        is_introduced = before in _RELATIONS and word not in ("will", "may", "drew", "cat")
        return "person" if _acts_as_person(tokens, at) else "doubtful" if is_introduced else None
    is_called = before in _LISTS.before_people or (after in _LISTS.after_people and after != "and")
    is_with_me = (after, tokens.word(at + 2)) == ("and", "i") or (tokens.word(at - 2), before) == (
        "me",
        "and",
    )
    if not (is_called or is_with_me or before in _RELATIONS) or word in _RELATIONS or _is_ordinary(word):
        return None
    is_thing = before in _DETERMINERS or before in _LISTS.before_places or word in _LISTS.pets
    return "person" if (is_called or is_with_me) and not is_thing else "doubtful"


def _acts_as_person(tokens: Tokens, at: int) -> bool:
    """For a word such as "mark" or "will", where a capital letter cannot tell."""
    word, before, after = tokens.word(at), tokens.word(at - 1), tokens.word(at + 1)
    if (
        before in _DETERMINERS
        or before in ("i", "we", "you", "they", "he", "she", "it", "'s")
        or _is_month(tokens, at)
    ):
        return False
    is_opening = before in _OPENERS or before in (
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
    if after == "and":
        return tokens.word(at + 2) in ("i", "me") or before == "with" or _is_capitalised(tokens, at + 2)
    if after in _LISTS.after_people or after == "'s":
        return (
            is_opening
            or before in _LISTS.before_people
            or before in ("to", "for")
            or after in ("said", "says", "told")
        )
    if is_opening:
        is_modal = word in ("will", "may")
        is_verb = (
            after in _LINKING or _is_past(after) or after in ("would", "could", "just", "never", "finally")
        )
        return (is_verb and not (is_modal and after in ("just", "never", "finally"))) or (
            not is_modal and _is_capitalised(tokens, at) and _is_capitalised(tokens, at + 2) and after == ","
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
        before in _LISTS.before_people
        and before not in ("little", "old", "love")
        and not is_phrase
        and not (word in ("will", "may") and after in ("be", "have", "not"))
    )


def _is_word_as_name(tokens: Tokens, at: int) -> bool:
    """An ordinary word that opens a sentence is a name only where nothing but a person could stand."""
    word, after = tokens.word(at), tokens.word(at + 1)
    if (
        word in _ENGLISH.lexicon.stop
        or word in _LISTS.others
        or word in _TITLES
        or word.endswith(("ly", "ing", "ed", "s"))
    ):
        return False
    is_speaking = after in ("said", "says", "texted", "rang", "phoned", "thinks", "reckons")
    return is_speaking and _ENGLISH.wording.is_name(word)


def _is_animal(tokens: Tokens, at: int) -> bool:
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
    return is_walked or any(word in _LISTS.of_animals for word in after)


def _is_month(tokens: Tokens, at: int) -> bool:
    if tokens.word(at) not in ("april", "may", "june", "summer", "autumn"):
        return False
    before, after = tokens.word(at - 1), tokens.word(at + 1)
    is_dated = (
        before[:1].isdigit()
        or after[:1].isdigit()
        or (after == "the" and tokens.word(at + 2).endswith(("th", "st")))
    )
    return is_dated or before in (
        "in",
        "of",
        "since",
        "until",
        "till",
        "by",
        "last",
        "next",
        "this",
        "early",
        "late",
        "mid",
        "for",
        "before",
    )


def _end_of_capitals(tokens: Tokens, first: int) -> int:
    stop = first + 1
    while stop - first < _LONGEST_NAME and _is_capitalised(tokens, stop):
        # "Saw Tom Friday" has no Tom Friday.
        if tokens.word(stop).endswith("day") and tokens.word(stop) != "day":
            break
        stop += 1
    return stop


def _is_capitalised(tokens: Tokens, at: int) -> bool:
    cased = tokens.cased(at)
    is_whole = len(cased) > 1 and cased.lower() == tokens.word(at)
    return is_whole and cased[0].isupper() and not cased.isupper()


def _is_past(word: str) -> bool:
    return bool(_WORD.fullmatch(word)) and _ENGLISH.wording.is_verb(word)


def _is_ordinary(word: str) -> bool:
    return word in _ENGLISH.lexicon.stop or (simplemma.is_known(word, "en") and not _is_proper(word))


def _is_proper(word: str) -> bool:
    return _ENGLISH.wording.is_name(word) and word not in _LISTS.ambiguous
