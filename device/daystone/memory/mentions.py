"""The recent days that an entry looks back on."""

from collections.abc import Iterator

from daystone.language import languages
from daystone.language.script import fold
from daystone.language.sentences import sentences
from daystone.language.when import Days
from daystone.memory.entry import Entry, Quote

_LONGEST_DAYS = 3
_FURTHEST_DAYS = 14


def mentions(entry: Entry) -> Iterator[tuple[Quote, Days]]:
    """Each sentence that names an earlier day or weekend, with the days that it names."""
    language = languages()[entry.language]
    for span in sentences(entry.text):
        folded = fold(entry.text[slice(*span)])
        for when in language.find_when(folded, entry.day):
            recent = 0 < (entry.day - when.days.last).days <= _FURTHEST_DAYS
            # In a plan, "on Monday" is the coming one.
            if recent and len(when.days) <= _LONGEST_DAYS and not language.grammar.plans.search(folded):
                yield Quote(entry, *span), when.days
