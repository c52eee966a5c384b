"""The recent days that an entry looks back on."""

from collections.abc import Iterator

from daystone.base.days import Days, When
from daystone.diary.entry import Entry, Quote
from daystone.text.folding import fold
from daystone.text.language import languages
from daystone.text.locale_files import Grammar
from daystone.text.sentences import CLAUSE_MARK, sentences

_LONGEST_DAYS = 3
_FURTHEST_DAYS = 14


def mentions(entry: Entry) -> Iterator[tuple[Quote, Days]]:
    """Each sentence that names an earlier day or weekend, with the days that it names."""
    language = languages()[entry.language]
    for span in sentences(entry.text):
        folded = fold(entry.text[slice(*span)])
        for when in language.find_when(folded, entry.day):
            is_recent = 0 < (entry.day - when.days.last).days <= _FURTHEST_DAYS
            if is_recent and len(when.days) <= _LONGEST_DAYS and _looks_back(folded, when, language.grammar):
                yield Quote(entry, *span), when.days


def _looks_back(sentence: str, when: When, grammar: Grammar) -> bool:
    """A bare "on Saturday" is the coming one, unless the sentence is plainly about the past."""
    phrase = sentence[when.start : when.end]
    if grammar.looking_back.search(phrase):
        return True
    before, after = CLAUSE_MARK.split(sentence[: when.start])[-1], CLAUSE_MARK.split(sentence[when.end :])[0]
    return bool(grammar.past.search(before + after)) and not grammar.plans.search(before + phrase + after)
