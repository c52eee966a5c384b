"""The shapes that a name takes, and how much support each needs from its neighbours."""

from collections.abc import Iterator

from daystone.locales.zh.forms import is_in_dictionary
from daystone.locales.zh.names.lists import (
    COMMONEST_SURNAMES,
    GIVEN,
    LISTS,
    MANDARIN,
    NEVER,
    PREFIXES,
    SURE,
    SURE_SURNAMES,
    SURNAMES,
    TELLING,
    TITLES,
    WEAK,
)

# A familiarity above this is a word met some hundred times in the dictionary's sixty million.
_COMMON = -1.3


def shapes(letters: str) -> Iterator[tuple[int, int]]:
    """The lengths that a name could have here, likeliest first, each with the support that it needs."""
    first, second = letters[0], letters[1:2]
    surname = 2 if letters[:2] in LISTS.long_surnames else 1 if first in SURNAMES else 0
    is_prefixed = first in PREFIXES and (
        second in SURNAMES or (second in GIVEN and first != "老") or (first == "阿" and bool(second))
    )
    yield from _titled(letters, surname, is_prefixed)
    if surname:
        yield from _full_names(letters, surname)
    if letters[:2] in LISTS.word_names:
        yield 2, 2
    elif is_prefixed:
        yield from _prefixed(letters)
    elif first in GIVEN and second in GIVEN:
        yield 2, _needed_by_given_name(letters)
    elif first in TELLING and second in ("子", "儿", "仔") and not is_common(letters[:2]):
        yield 2, 2


def _prefixed(letters: str) -> Iterator[tuple[int, int]]:
    """老王, 小楠, 阿杰, 大鹏."""
    first, second = letters[0], letters[1]
    is_word = is_in_dictionary(letters[:2]) and not MANDARIN.morphology.is_name(letters[:2])
    if first == "阿":
        if second != "姨" and (second in GIVEN or not is_in_dictionary(letters[:2])):
            yield 2, second not in GIVEN
    elif first == "老" and letters[2:3] == "头":
        yield 3, 0
    elif second not in SURE_SURNAMES and is_word and is_common(letters[:2]):
        yield 2, SURE + 1 if first == "大" or second in WEAK else SURE
    else:
        yield 2, sum((first == "大" or second in WEAK, is_word and second not in SURE_SURNAMES))


def _needed_by_given_name(letters: str) -> int:
    name = letters[:2]
    is_weak = not WEAK.isdisjoint(name)
    if name[0] == name[1]:
        return SURE if is_weak or is_common(name) else 2 if is_in_dictionary(name) else 1
    if not is_in_dictionary(name):
        if not is_weak:
            return 1 if _reads_as_one(letters) and name[0] not in "刚越" else 2
        return 2 if (_reads_as_one(letters) and name[0] not in "一和可以向") else NEVER
    return 2 if MANDARIN.morphology.is_name(name) and not is_common(name) else NEVER if is_weak else SURE


def _titled(letters: str, surname: int, is_prefixed: bool) -> Iterator[tuple[int, int]]:
    """王老师, 小李哥, 芳姐, 林秀英阿姨."""
    first = letters[0]
    heads = [2] if is_prefixed and first != "大" else []
    heads += [surname] if surname else [1] if first in TELLING else []
    for head in heads:
        for size in (3, 2, 1):
            title = letters[head : head + size]
            if len(title) == size and title in TITLES:
                is_word = is_common(letters[: head + size])
                if not is_word and (surname or title not in LISTS.titles):
                    doubts = (title in LISTS.titles, first not in SURE_SURNAMES)
                    yield head + size, sum(doubts) if size == 1 else 0


def _full_names(letters: str, surname: int) -> Iterator[tuple[int, int]]:
    is_doubtful = surname == 1 and letters[0] not in SURE_SURNAMES
    for size in (surname + 2, surname + 1):
        name, given = letters[:size], letters[surname:size]
        if len(name) < size:
            continue
        is_listed = is_in_dictionary(name) and size < 4
        if is_listed and (size == 2 or not MANDARIN.morphology.is_name(name)):
            if size == 2 and given in GIVEN:
                is_shaped = name[0] in COMMONEST_SURNAMES and given not in WEAK
                is_likely = is_shaped and MANDARIN.morphology.is_name(name)
                yield size, 1 if is_likely else NEVER if is_common(name) else SURE
        elif all(letter in GIVEN for letter in given):
            if len(given) == 2 and given[1] in "和一可以向如正大小家生" and not _reads_as_one(letters, size):
                continue
            starts_as_word = size == 3 and is_common(name[:2]) and not MANDARIN.morphology.is_name(name[:2])
            yield size, sum((is_doubtful, starts_as_word, len(given) == 1, given in WEAK))
        elif _reads_as_one(letters, size) and not any(
            letter in LISTS.after or letter in LISTS.before for letter in given
        ):
            is_longer = (size == 2 or given[0] in GIVEN) and MANDARIN.morphology.is_verb(given[-1])
            yield size, (3 if is_doubtful or is_listed else 2) + (2 if is_longer else 0)
    if surname == 2:
        yield 2, 3 if letters[:2] == "东方" else 1


def _reads_as_one(letters: str, size: int = 2) -> bool:
    """The segmenter has its own model of unknown words."""
    return MANDARIN.morphology.split(letters)[0] == letters[:size]


def is_common(word: str) -> bool:
    is_word = len(word) > 1 and is_in_dictionary(word)
    return is_word and MANDARIN.morphology.familiarity(word) - 6 * (len(word) - 2) > _COMMON
