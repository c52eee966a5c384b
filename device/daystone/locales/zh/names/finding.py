"""Where the names in Mandarin text are, judged by their shape and their neighbours."""

import re
from collections.abc import Iterator

from daystone.insight.noticing.locale_files import Name
from daystone.locales.zh.forms import is_in_dictionary
from daystone.locales.zh.names.clues import is_named_by_neighbours
from daystone.locales.zh.names.lists import (
    GIVEN,
    LISTS,
    MANDARIN,
    PREFIXES,
    SURE,
    SURE_SURNAMES,
    SURNAMES,
    TELLING,
)
from daystone.locales.zh.names.shapes import is_common, shapes
from daystone.text.tokens import Tokens

_OPENING = SURNAMES | GIVEN | set(PREFIXES) | {name[0] for name in (*LISTS.long_surnames, *LISTS.word_names)}
_PLACE_STARTS = {place[0] for place in LISTS.places}
_ANIMAL = re.compile("|".join(LISTS.of_animals))
_NEAR = 16
_COMPANY = frozenset("和跟与给找陪帮替约请问让")


def find(tokens: Tokens) -> Iterator[Name]:
    resume = 0
    for at, letter in enumerate(tokens.words):
        if letter.isascii() and tokens.cased(at).istitle():
            yield from _in_latin_letters(tokens, at)
        if at < resume or at in tokens.joined or not MANDARIN.letters.match(letter):
            continue
        letters = _letters_from(tokens, at)
        other = next((size for size in (4, 3, 2) if _is_other(letters, size)), 0)
        name = None if other else _place(tokens, at, letters)
        if not (other or name) and letter in _OPENING:
            name = _person(tokens, at, letters)
        is_open = other <= 2 and (name is None or name.kind == "doubtful")
        if is_open and is_named_by_neighbours(tokens, at) and not _is_something_else(tokens, at, at + 2):
            name = Name(at, at + 2, "person")
        resume = name.stop if name and name.kind != "doubtful" else at + other
        if name:
            yield name


def stands_as_name(tokens: Tokens, first: int, stop: int) -> bool:
    """高兴 may be someone's name, and 王芳 may be two halves of other words."""
    name = tokens.said(first, stop)
    if len(name) == 1:
        return tokens.is_whole(first, stop) and _support(tokens, first, stop) >= 2
    if is_common(name) and name[0] not in PREFIXES:
        return tokens.word(first - 1) in _COMPANY and _support(tokens, first, stop) >= 2
    # Between two words that are both common, the letters have met by chance.
    left, right = tokens.word(first - 1) + name[0], name[-1] + tokens.word(stop)
    is_cut = (first in tokens.joined and is_common(left)) + (stop in tokens.joined and is_common(right))
    return len(name) > 2 or is_cut == 0 or (is_cut == 1 and _support(tokens, first, stop) >= 2)


def _in_latin_letters(tokens: Tokens, at: int) -> Iterator[Name]:
    """Grace, May姐, Kevin老师, 阿May."""
    letters = _letters_from(tokens, at + 1)
    title = next((letters[:size] for size in (2, 1) if letters[:size] in LISTS.after_latin), "")
    if title and at + 1 + len(title) not in tokens.joined:
        yield Name(at, at + 1 + len(title), "person")
    elif tokens.word(at - 1) in ("阿", "小", "老") and at - 1 not in tokens.joined:
        yield Name(at - 1, at + 1, "person")
    elif _support(tokens, at, at + 1) == SURE:
        yield Name(at, at + 1, "person")


def _letters_from(tokens: Tokens, at: int) -> str:
    letters = ""
    for word in tokens.words[at : at + 6]:
        if not MANDARIN.letters.match(word):
            break
        letters += word
    return letters


def _is_other(letters: str, size: int) -> bool:
    """周一 is no name, but 周一鸣 and 王菲菲 may be."""
    if len(letters) < size or letters[:size] not in LISTS.others:
        return False
    return not (size == 2 and letters[0] in SURE_SURNAMES and letters[2:3] in TELLING and letters[0] != "周")


def _place(tokens: Tokens, at: int, letters: str) -> Name | None:
    if letters[0] in _PLACE_STARTS:
        for size in (4, 3, 2):
            if letters[:size] in LISTS.places and size <= len(letters) and at + size not in tokens.joined:
                return Name(at, at + size, "place")
    before = tokens.word(at - 1)
    if before in LISTS.before_places or tokens.word(at - 2) + before in ("去了", "到了"):
        for size in range(min(len(letters), 5), 1, -1):
            name = letters[:size]
            ending = next((end for end in (name[-2:], name[-1]) if end in LISTS.place_ends), None)
            if ending and at + size not in tokens.joined:
                words = (each for each in (name, name.removesuffix(ending)) if len(each) > 1)
                if any(is_in_dictionary(word) and MANDARIN.morphology.is_name(word) for word in words):
                    return Name(at, at + size, "place")
    return None


def _person(tokens: Tokens, at: int, letters: str) -> Name | None:
    best: Name | None = None
    for size, needed in shapes(letters):
        stop = at + size
        if size > len(letters) or not _ends_cleanly(tokens, at, stop):
            continue
        if _support(tokens, at, stop) >= needed and not _is_something_else(tokens, at, stop):
            return Name(at, stop, "person")
        # 妈妈明天 introduces no one.
        if needed < SURE or (letters[:size] in LISTS.word_names and letters[0] != letters[1]):
            best = best or Name(at, stop, "doubtful")
    return best


def _ends_cleanly(tokens: Tokens, first: int, stop: int) -> bool:
    if stop not in tokens.joined:
        return True
    # The segmenter may have joined the last letter to the next in a rare word.
    return stop - 1 not in tokens.joined and not is_common(tokens.word(stop - 1) + tokens.word(stop))


def _support(tokens: Tokens, first: int, stop: int) -> int:
    """One for each side that is such as a person has, and one more where little else could stand."""
    before, after = tokens.word(first - 1), tokens.word(stop)
    word_before = tokens.word(first - 2) + before if first - 1 in tokens.joined else before
    word_after = after + tokens.word(stop + 1) if stop + 1 in tokens.joined else after
    is_led = (
        tokens.is_pause(first - 1)
        or before in LISTS.before
        or before in "天午晚果得壁门上"
        or _is_verb(word_before)
        or tokens.word(first - 2) + before in LISTS.verbs
    )
    is_paired = before in _COMPANY and stop not in tokens.joined
    is_followed = is_paired or after in LISTS.after or after == "、" or _is_verb(word_after)
    is_followed |= after + tokens.word(stop + 1) in LISTS.verbs
    is_sure = word_after in ("说", "问", "约", "跟", "告诉")
    is_sure |= is_paired and before not in "和与" and after != "的"
    return is_led + is_followed + (is_led and is_sure)


def _is_verb(word: str) -> bool:
    return bool(word) and (word in LISTS.verbs or MANDARIN.morphology.is_verb(word))


def _is_something_else(tokens: Tokens, first: int, stop: int) -> bool:
    """A place, a title of a book, an animal or a thing that is counted."""
    before, after = tokens.word(first - 1), tokens.word(stop)
    is_place = after + tokens.word(stop + 1) in LISTS.place_ends or (
        after in "路街镇村县市区湖寺桥" and bool(after) and stop + 1 not in tokens.joined
    )
    is_visited = before in ("去", "回") and after not in "家那的这办店"
    is_counted = (
        bool(before) and before in "《只条朵杯碗盘份斤棵束块件本点些" and first - 1 not in tokens.joined
    )
    has_surname = tokens.word(first) in SURNAMES or tokens.word(first + 1) in SURE_SURNAMES
    is_pet_name = stop - first == 2 and not has_surname
    nearby = "".join(tokens.words[max(0, first - _NEAR) : stop + _NEAR])
    is_animal = is_pet_name and before not in ("和", "跟") and after != "说" and bool(_ANIMAL.search(nearby))
    return is_place or is_visited or is_counted or is_animal
