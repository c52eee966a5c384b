"""What rules can notice in one entry: who and what is in it, and how its writer felt."""

from daystone.language.noticing.harm import speaks_of_self_harm
from daystone.language.noticing.keys import gender_of, key_of, might_be_same
from daystone.language.noticing.mood import feeling_named
from daystone.language.noticing.reader import read
from daystone.language.noticing.reading import FEELINGS, Cue, Lessons, Mention, Reading

__all__ = [
    "FEELINGS",
    "Cue",
    "Lessons",
    "Mention",
    "Reading",
    "feeling_named",
    "gender_of",
    "key_of",
    "might_be_same",
    "read",
    "speaks_of_self_harm",
]
