"""The letters and words of lexicon/names.toml."""

from msgspec import Struct

from daystone.text.language import languages
from daystone.text.locale_files import Words


class _Lists(Struct, forbid_unknown_fields=True):
    surnames: str
    doubtful_surnames: str
    long_surnames: Words
    given: str
    word_names: Words
    nicknames: Words
    never_in_names: str
    with_someone: Words
    done_together: Words
    before_subjects: Words
    done_by_people: Words
    titles: Words
    after_latin: Words
    she: Words
    he: Words
    before: Words
    after: Words
    verbs: Words
    before_places: Words
    place_ends: Words
    places: Words
    others: Words
    of_animals: Words


MANDARIN = languages()["zh"]
LISTS = MANDARIN.data("lexicon/names.toml", _Lists)
SURE_SURNAMES = frozenset(LISTS.surnames)
SURNAMES = SURE_SURNAMES | frozenset(LISTS.doubtful_surnames)
COMMONEST_SURNAMES = frozenset("王李张刘陈赵吴徐孙朱郭郑邓冯韩曹彭")
GIVEN = frozenset(LISTS.given) - {"\n"}
# In a given name these need the support of a surname, since they so often start or end something else.
WEAK = frozenset("一以可之如和生天心大小家方道新成长正真爱想向学书花果力利友少满平立然光明安好容发城山海思")
TELLING = GIVEN - WEAK
TITLES = {*LISTS.titles, *LISTS.she, *LISTS.he}
PREFIXES = "老小阿大"
# The most support that a name can have, and more than that.
SURE, NEVER = 3, 4
