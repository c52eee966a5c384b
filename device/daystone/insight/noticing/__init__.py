"""What rules can notice in one entry: who and what is in it, and how its writer felt."""

from daystone.insight.noticing.mood import feeling_named
from daystone.insight.noticing.person_keys import gender_of, key_of, might_be_same
from daystone.insight.noticing.reader import read
from daystone.insight.noticing.reading import FEELINGS, Cue, Mention, Reading, Taught
from daystone.insight.noticing.self_harm import speaks_of_self_harm

__all__ = [
    "FEELINGS",
    "Cue",
    "Mention",
    "Reading",
    "Taught",
    "feeling_named",
    "gender_of",
    "key_of",
    "might_be_same",
    "read",
    "speaks_of_self_harm",
]
