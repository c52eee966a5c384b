"""What the neighbouring words say about whether something is a time."""

import re
from collections.abc import Iterator, Sequence

from daystone.when.past.digits import read_digits
from daystone.when.past.search import HIDDEN

_COUNTED = (
    "dollars?|pounds?|euros?|yuan|bucks|quid|percent|people|steps|words|miles?|km|kilometres|kilometers"
    "|metres|meters|feet|calories|pages|pieces|points|times|guests|cups?|inch(?:es)?|of us"
)
_WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_NAME = "(?:april|may|june|august|summer|autumn)"

# Words that only look like times.
LOOKALIKES = [
    rf"(?:[0-9]{{1,8}}|thousand|hundred) ?(?:{_COUNTED})",
    r"(?:i|you|we|he|she|they|who) (?:may|march|fall|spring)(?! [0-9])",
    r"may(?= (?:be|have|not|well|seem|sound|take|help|need|mean|come|never|also|as well)\b)",
    r"(?:a|bad|protest) (?:fall|march)(?! [0-9])",
    r"(?<=spring )(?:rolls?|onions?)|spring(?= (?:rolls?|onions?|water|chicken|mattress)\b)",
    r"fall(?= (?:over|asleep|down|off|apart|behind|in love)\b)",
    rf"(?:with|meet|met|tell|told|call|called|rang|see|seen|saw|ask|asked|visit|visited|aunt|named) {_NAME}"
    r"(?! [0-9])",
    r"(?:my|his|her|our|their|your) (?:last|next|first) (?:day|night|week|month|year|quarter)",
    r"(?:most|more) recently",
    r"good (?:morning|afternoon|evening|night)",
    r"christmas(?= (?:trees?|cards?|presents?|gifts?|lights|island|carols?|shopping)\b)",
    r"easter(?= (?:eggs?|island|bunny)\b)",
]
_CLOCKS_AND_HABITS = [
    r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?",
    rf"(?:every|each) (?:other )?(?:{_WEEKDAY}|weekend|christmas)",
    r"[0-9]{1,8} ?(?:am|pm|o'clock)",
]
FALSE_FRIENDS = re.compile(rf"\b(?:{'|'.join(_CLOCKS_AND_HABITS + LOOKALIKES)})\b")

# After one of these, a number or an ordinal has ended: it does not count or rank a noun.
_PHRASE_STARTERS = frozenset(
    re.findall(
        r"\w+",
        """i we he she they it you my our his her their there the a an and or but so then when what where who
        how why which that at in on with for to from about after before until till through around was were is
        did do had have went got last this next again please like morning afternoon evening night""",
    )
)

_ASKS_ABOUT = re.compile(
    r"(?:^|\b(?:do|did|doing|happen|happened|about|how was|what was|summari[sz]e|sum up|recap|review"
    r"|before|after|than|versus|compare.* (?:with|to|and|against)"
    r"|(?:read|show)(?: me)?|(?:recap|summary|review|highlights|entries|entry) (?:of|for|from)) )$"
)
_ENDS = re.compile(r" ?(?:[?.!]|$|(?:like|go|please|for me)\b)")
_OPENS_COMPARISON = re.compile(r"(?:\bcompare|^was) $")
_COMPARED = re.compile(r" (?:with|to|and|against|(?:any )?(?:better|worse|happier))\b")


def supports(before: str, after: str) -> bool:
    """A doubtful word is a time when it is all that a question asks about: "how was march"."""
    is_compared = _OPENS_COMPARISON.search(before) and _COMPARED.match(after)
    return bool(is_compared or (_ASKS_ABOUT.search(before) and _ENDS.match(after)))


def read_token(tokens: Sequence[str], at: int) -> Iterator[tuple[str, int, object]]:
    token = tokens[at]
    if token in _PHRASE_STARTERS or not (token.isalnum() or token in ("-", "'", "/")) or token == HIDDEN:
        yield "pause", at, True
    yield from read_digits(token, at + 1)
