"""Names that are told only by their neighbours: 跟栓柱吃饭, 夏天说."""

import re

from daystone.locales.zh.forms import is_in_dictionary
from daystone.locales.zh.names.lists import GIVEN, LISTS, MANDARIN, SURE_SURNAMES, SURNAMES, TELLING
from daystone.locales.zh.names.shapes import is_common
from daystone.text.tokens import Tokens

_WITH = re.compile(f"(?:{'|'.join(LISTS.with_someone)})$")
_TOGETHER = re.compile("|".join(LISTS.done_together))
_OPENS = re.compile(f"(?:^|\\W|{'|'.join(LISTS.before_subjects)})$")
_AS_PERSON = re.compile("|".join(LISTS.done_by_people))
_NEAR = 5


def is_named_by_neighbours(tokens: Tokens, at: int) -> bool:
    """Whether the two letters from here stand where only a person could, and might be a name."""
    name = tokens.word(at) + tokens.word(at + 1)
    if len(name) != 2 or not MANDARIN.letters.match(name[1]) or at + 2 in tokens.joined:
        return False
    before = "".join(tokens.words[max(0, at - _NEAR) : at])
    after = "".join(tokens.words[at + 2 : at + 2 + _NEAR])
    is_joined_in = _WITH.search(before) and at - 1 not in tokens.joined and _TOGETHER.match(after)
    # 明明说 is far more often "clearly said".
    is_acting = _OPENS.search(before) and _AS_PERSON.match(after) and name != "明明"
    return bool(is_joined_in or is_acting) and _might_be_a_name(name)


def _might_be_a_name(name: str) -> bool:
    first, second = name[0], name[1]
    if name in LISTS.nicknames or name in LISTS.word_names:
        return True
    if name in LISTS.others or first in LISTS.never_in_names or second in LISTS.never_in_names:
        return False
    if first == second:
        return first in GIVEN or not (is_common(name) or MANDARIN.morphology.is_verb(first))
    if is_in_dictionary(name):
        is_shaped = (first in SURNAMES or first in TELLING) and second in GIVEN
        return is_shaped and MANDARIN.morphology.is_name(name) and not is_common(name)
    is_telling = first in SURE_SURNAMES or first in "老小阿" or not TELLING.isdisjoint(name)
    return is_telling or (first in GIVEN and second in GIVEN)
