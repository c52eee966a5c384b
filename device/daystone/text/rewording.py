"""Carrying a correction of a text over to a few words that were taken from it."""

import re
from difflib import SequenceMatcher, get_close_matches

from daystone.text.sentences import sentences
from daystone.text.words import content_stems

_TOKEN = re.compile(r"(?:[a-zà-ÿ0-9']+|\S)\s*", re.IGNORECASE)
_LONGEST_SENTENCE_SECONDS, _LEAST_ALIKE = 60, 0.5


def reworded(excerpt: str, old: str, new: str) -> str:
    """Empty if nothing of it is left. It changes only if it has a word that `new` no longer has."""
    own = content_stems(excerpt)
    if own.isdisjoint(content_stems(old) - content_stems(new)):
        return excerpt
    before = max(_sentences(old), key=lambda sentence: len(own & content_stems(sentence)))
    [after] = get_close_matches(before, _sentences(new), 1, _LEAST_ALIKE) or [""]
    taken = {
        at + step for _, at, size in _alike(excerpt, before).get_matching_blocks() for step in range(size)
    }
    tokens, carried = _TOKEN.findall(after), []
    for change, start, stop, new_start, new_stop in _alike(before, after).get_opcodes():
        if change == "equal":
            carried += [tokens[new_start + at - start] for at in range(start, stop) if at in taken]
        elif taken.intersection(range(start, stop)):
            carried += tokens[new_start:new_stop]
    words = "".join(carried).strip()
    return words if content_stems(words) else ""


def _sentences(text: str) -> list[str]:
    return [text[start:stop] for start, stop in sentences(text, _LONGEST_SENTENCE_SECONDS)]


def _alike(*texts: str) -> SequenceMatcher[str]:
    one, other = ([token.strip().casefold() for token in _TOKEN.findall(text)] for text in texts)
    return SequenceMatcher(None, one, other, autojunk=False)
