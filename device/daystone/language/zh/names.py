"""The names of people and places in Mandarin, which no capital letter marks."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from daystone.language import languages
from daystone.language.noticing.parts import Name
from daystone.language.noticing.tokens import Tokens
from daystone.language.parts import Words
from daystone.language.zh.forms import is_in_dictionary


class _Lists(Struct, forbid_unknown_fields=True):
    surnames: str
    doubtful_surnames: str
    long_surnames: Words
    given: str
    titles: Words
    she: Words
    he: Words
    before: Words
    after: Words
    before_places: Words
    place_ends: Words
    places: Words
    others: Words
    of_animals: Words


_MANDARIN = languages()["zh"]
_LISTS = _MANDARIN.data("names.toml", _Lists)
_SURE_SURNAMES = frozenset(_LISTS.surnames)
_SURNAMES = _SURE_SURNAMES | frozenset(_LISTS.doubtful_surnames)
_COMMONEST_SURNAMES = frozenset("王李张刘陈赵吴徐孙朱郭郑邓冯韩曹彭")
_GIVEN = frozenset(_LISTS.given) - {"\n"}
# In a given name these need the support of a surname, since they so often start or end something else.
_WEAK = frozenset("一以可之如和生天心大小家方道新成长正真爱想向学书花果力利友少满平立然光明安好容微城山海")
_TITLES = {*_LISTS.titles, *_LISTS.she, *_LISTS.he}
_PREFIXES = "老小阿大"
_OPENING = _SURNAMES | _GIVEN | set(_PREFIXES) | {surname[0] for surname in _LISTS.long_surnames}
_PLACE_STARTS = {place[0] for place in _LISTS.places}
_ANIMAL = re.compile("|".join(_LISTS.of_animals))
# A familiarity above this is a word met some hundred times in the dictionary's sixty million.
_COMMON = -1.3
_NEAR = 16


def find(tokens: Tokens) -> Iterator[Name]:
    resume = 0
    for at, letter in enumerate(tokens.words):
        if at < resume or at in tokens.joined or not _MANDARIN.letters.match(letter):
            continue
        letters = _letters_from(tokens, at)
        if other := next((size for size in (4, 3, 2) if _is_other(letters, size)), 0):
            resume = at + other
        elif name := _place(tokens, at, letters) or (
            _person(tokens, at, letters) if letter in _OPENING else None
        ):
            resume = name.stop if name.kind != "doubtful" else resume
            yield name


def stands_as_name(tokens: Tokens, first: int, stop: int) -> bool:
    """高兴 may be someone's name, and 王芳 may be two halves of other words."""
    name = tokens.said(first, stop)
    if len(name) == 1:
        return tokens.is_whole(first, stop) and _support(tokens, first, stop) >= 2
    if _is_common(name) and name[0] not in _PREFIXES:
        return tokens.word(first - 1) in "和跟与给找陪帮约" and _support(tokens, first, stop) >= 2
    # Between two words that are both common, the letters have met by chance.
    left, right = tokens.word(first - 1) + name[0], name[-1] + tokens.word(stop)
    is_cut = (first in tokens.joined and _is_common(left)) + (stop in tokens.joined and _is_common(right))
    return len(name) > 2 or is_cut == 0 or (is_cut == 1 and _support(tokens, first, stop) >= 2)


def key(folded: str) -> str:
    return folded.replace(" ", "").replace("姊", "姐")


def gender(key: str) -> Literal["she", "he"] | None:
    if key.endswith(tuple(_LISTS.she)):
        return "she"
    return "he" if key.endswith(tuple(_LISTS.he)) else None


def might_be_same(one: str, other: str) -> bool:
    if _MANDARIN.wording.sounds_alike(one, other, as_name=True):
        return True
    (surname, given), (other_surname, other_given) = _parts(one), _parts(other)
    if surname and other_surname:
        return surname == other_surname and (not given or not other_given or given == other_given)
    shorter, longer = sorted((given, other_given), key=len)
    return bool(shorter) and longer.endswith(shorter)


def _parts(key: str) -> tuple[str, str]:
    """The surname and the given name, either of which may be unsaid."""
    title = max((title for title in _TITLES if key.endswith(title) and key != title), key=len, default="")
    name = key.removesuffix(title)
    if len(name) == 2 and name[0] == name[1]:
        return "", name[0]
    if len(name) > 1 and name[0] in _PREFIXES:
        name = name[1:].removesuffix("头")
    if name[:2] in _LISTS.long_surnames:
        return name[:2], name[2:]
    return (name[0], name[1:]) if name[:1] in _SURNAMES else ("", name)


def _letters_from(tokens: Tokens, at: int) -> str:
    letters = ""
    for word in tokens.words[at : at + 6]:
        if not _MANDARIN.letters.match(word):
            break
        letters += word
    return letters


def _is_other(letters: str, size: int) -> bool:
    """周一 is no name, but 周一鸣 and 王菲菲 may be."""
    is_longer = (
        size == 2 and letters[0] in _SURE_SURNAMES and letters[2:3] in _GIVEN - _WEAK and letters[0] != "周"
    )
    return len(letters) >= size and letters[:size] in _LISTS.others and not is_longer


def _place(tokens: Tokens, at: int, letters: str) -> Name | None:
    if letters[0] in _PLACE_STARTS:
        for size in (4, 3, 2):
            if letters[:size] in _LISTS.places and size <= len(letters) and at + size not in tokens.joined:
                return Name(at, at + size, "place")
    is_led = tokens.word(at - 1) in _LISTS.before_places or tokens.word(at - 2) + tokens.word(at - 1) in (
        "去了",
        "到了",
    )
    if is_led:
        for size in range(min(len(letters), 5), 1, -1):
            name = letters[:size]
            ending = next((end for end in (name[-2:], name[-1]) if end in _LISTS.place_ends), None)
            if (
                ending
                and at + size not in tokens.joined
                and any(
                    len(each) > 1 and is_in_dictionary(each) and _MANDARIN.wording.is_name(each)
                    for each in (name, name.removesuffix(ending))
                )
            ):
                return Name(at, at + size, "place")
    return None


def _person(tokens: Tokens, at: int, letters: str) -> Name | None:
    best: Name | None = None
    for size, needed in _shapes(letters):
        stop = at + size
        if size > len(letters) or not _ends_cleanly(tokens, at, stop):
            continue
        if _support(tokens, at, stop) >= needed and not _is_something_else(tokens, at, stop):
            return Name(at, stop, "person")
        best = best or Name(at, stop, "doubtful")
    return best


def _shapes(letters: str) -> Iterator[tuple[int, int]]:
    """The lengths that a name could have here, likeliest first, each with the support that it needs."""
    first, second = letters[0], letters[1:2]
    surname = 2 if letters[:2] in _LISTS.long_surnames else 1 if first in _SURNAMES else 0
    is_prefixed = first in _PREFIXES and (second in _SURNAMES or (second in _GIVEN and first != "老"))
    yield from _titled(letters, surname, is_prefixed)
    if surname:
        yield from _full_names(letters, surname)
    if is_prefixed and second:
        is_word = is_in_dictionary(letters[:2]) and not _MANDARIN.wording.is_name(letters[:2])
        if letters[2:3] == "头" and first == "老":
            yield 3, 0
        yield (
            2,
            (first == "大" or second in _WEAK) + (is_word and second not in _SURE_SURNAMES and first != "阿"),
        )
    elif first in _GIVEN and second in _GIVEN:
        name = letters[:2]
        if first == second:
            yield 2, 1 + (first in _WEAK or _is_common(name))
        elif not is_in_dictionary(name):
            yield 2, 2 + (first in _WEAK or second in _WEAK) * (not _reads_as_one(letters))
        else:
            yield (
                2,
                2
                if _MANDARIN.wording.is_name(name) and not _is_common(name)
                else 3 + (second in _WEAK or first in _WEAK),
            )
    elif first in _GIVEN - _WEAK and second in ("子", "儿", "仔") and not _is_common(letters[:2]):
        yield 2, 2


def _titled(letters: str, surname: int, is_prefixed: bool) -> Iterator[tuple[int, int]]:
    """王老师, 小李哥, 芳姐, 林秀英阿姨."""
    first = letters[0]
    heads = [2] if is_prefixed and first != "大" else []
    heads += [surname] if surname else [1] if first in _GIVEN - _WEAK else []
    for head in heads:
        for size in (3, 2, 1):
            title = letters[head : head + size]
            if len(title) == size and title in _TITLES:
                is_word = is_in_dictionary(letters[: head + size]) and _is_common(letters[: head + size])
                if not is_word and (surname or title not in _LISTS.titles):
                    yield (
                        head + size,
                        (size == 1 and title in _LISTS.titles) + (first not in _SURE_SURNAMES and size == 1),
                    )


def _full_names(letters: str, surname: int) -> Iterator[tuple[int, int]]:
    is_doubtful = surname == 1 and letters[0] not in _SURE_SURNAMES
    for size in (surname + 2, surname + 1):
        name, given = letters[:size], letters[surname:size]
        if len(name) < size:
            continue
        is_listed = is_in_dictionary(name) and size < 4
        if is_listed and (size == 2 or not _MANDARIN.wording.is_name(name)):
            if size == 2 and given in _GIVEN:
                is_likely = (
                    _MANDARIN.wording.is_name(name) and name[0] in _COMMONEST_SURNAMES and given not in _WEAK
                )
                yield size, 1 if is_likely else 3 - (not _is_common(name))
        elif all(letter in _GIVEN for letter in given):
            if len(given) == 2 and given[1] in "和一可以向如正大小家生" and not _reads_as_one(letters, size):
                continue
            starts_as_word = size == 3 and _is_common(name[:2]) and not _MANDARIN.wording.is_name(name[:2])
            yield size, is_doubtful + starts_as_word + (len(given) == 1) + (given in _WEAK)
        elif _reads_as_one(letters, size) and not any(
            letter in _LISTS.after or letter in _LISTS.before for letter in given
        ):
            is_longer = size == 3 and given[0] in _GIVEN and _MANDARIN.wording.is_verb(given[1])
            yield size, 2 + (is_doubtful or is_listed) + 2 * is_longer
    if surname == 2:
        yield 2, 1 + (letters[:2] == "东方") * 2


def _reads_as_one(letters: str, size: int = 2) -> bool:
    """The segmenter has its own model of unknown words."""
    return _MANDARIN.wording.split(letters)[0] == letters[:size]


def _ends_cleanly(tokens: Tokens, first: int, stop: int) -> bool:
    if stop not in tokens.joined:
        return True
    # The segmenter may have joined the last letter to the next in a rare word.
    return stop - 1 not in tokens.joined and not _is_common(tokens.word(stop - 1) + tokens.word(stop))


def _support(tokens: Tokens, first: int, stop: int) -> int:
    """One for each side that is such as a person has, and one more where nothing else could stand."""
    before, after = tokens.word(first - 1), tokens.word(stop)
    is_led = tokens.is_pause(first - 1) or before in _LISTS.before or before in "、天午晚果是得壁门上"
    is_paired = before in "和跟与给找陪帮替约请问让" and bool(before)
    is_followed = after in _LISTS.after or after == "、" or (is_paired and stop not in tokens.joined)
    is_speaking = after in ("说", "问", "约") and stop + 1 not in tokens.joined
    is_sure = is_speaking or (
        before in ("跟", "给", "陪", "约", "替") and stop not in tokens.joined and after != "的"
    )
    return is_led + is_followed + (is_led and is_sure)


def _is_something_else(tokens: Tokens, first: int, stop: int) -> bool:
    """A place, a title of a book, an animal or a thing that is counted."""
    before, after = tokens.word(first - 1), tokens.word(stop)
    is_place = after + tokens.word(stop + 1) in _LISTS.place_ends or (
        after in "路街镇村县市区湖寺桥" and bool(after) and stop + 1 not in tokens.joined
    )
    is_visited = before in ("去", "在", "回") and after not in "家那的这面身旁办店"
    is_counted = (
        bool(before) and before in "《只条朵杯碗盘份斤棵束块件本点些" and first - 1 not in tokens.joined
    )
    is_pet_name = (
        stop - first == 2
        and tokens.word(first) not in _SURNAMES
        and tokens.word(first + 1) not in _SURE_SURNAMES
    )
    nearby = "".join(tokens.words[max(0, first - _NEAR) : stop + _NEAR])
    is_animal = is_pet_name and before not in ("和", "跟") and after != "说" and bool(_ANIMAL.search(nearby))
    return is_place or is_visited or is_counted or is_animal


def _is_common(word: str) -> bool:
    return (
        len(word) > 1
        and is_in_dictionary(word)
        and _MANDARIN.wording.familiarity(word) - 6 * (len(word) - 2) > _COMMON
    )
