"""The forms that English words take in the phrases of an entry."""

import re
from collections.abc import Iterator

_NEGATED = re.compile(r"(do|does|did|is|are|was|were|have|has|had|could|would|should|must|need)n'?t")
_ENDING = re.compile(r"(.+)('(?:s|m|re|ve|ll|d))")
# A recogniser may leave the apostrophe out.
_CONTRACTIONS = {
    **dict.fromkeys(("can't", "cant", "cannot"), ("can", "not")),
    **dict.fromkeys(("won't", "wont", "shan't"), ("will", "not")),
    **dict.fromkeys(("ain't", "aint"), ("am", "not")),
    **dict.fromkeys(("i'm", "im"), ("i", "am")),
    **dict.fromkeys(("i've", "ive"), ("i", "have")),
    "shes": ("she", "is"),
    "hes": ("he", "is"),
    "gonna": ("going", "to"),
    "wanna": ("want", "to"),
}


def inflected(word: str) -> list[str]:
    """A few forms that no one writes do no harm."""
    stems = [word.removesuffix("e")]
    if re.search("[^aeiou][aeiou][bdglmnprt]$", word):
        stems.append(word + word[-1])
    if re.search("[^aeiou]y$", word):
        return [word, f"{word[:-1]}ies", f"{word[:-1]}ied", f"{word}ing"]
    plural = f"{word}es" if word.endswith(("s", "sh", "ch", "x")) else f"{word}s"
    return [word, plural, *(stem + ending for stem in stems for ending in ("ed", "ing"))]


def spelt_out(word: str) -> tuple[str, ...]:
    if word in _CONTRACTIONS:
        return _CONTRACTIONS[word]
    if word.endswith("t") and (negated := _NEGATED.fullmatch(word)):
        return negated[1], "not"
    if "'" in word and (ended := _ENDING.fullmatch(word)):
        return ended[1], ended[2]
    return (word,)


def joins(run: str) -> Iterator[int]:
    return iter(())
