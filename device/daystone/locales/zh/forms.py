"""Where Mandarin words begin and end, for the phrases of an entry."""

from collections.abc import Iterator

from daystone.text.language import languages

# The dictionary has 太累, 不想 and 哭了 as words, but a phrase may start or stop inside them.
_LOOSE_STARTS = "不没太好很挺真超最更我他她你想和跟给被又都也还就"
_LOOSE_ENDS = "了的得着过死啊说"
_RAREST = -18


def inflected(word: str) -> list[str]:
    return [word]


def spelt_out(word: str) -> tuple[str, ...]:
    return (word,)


def joins(run: str) -> Iterator[int]:
    start = 0
    for word in languages()["zh"].morphology.split(run):
        # The segmenter's guesses at unknown words are too often wrong to part or join anything.
        if len(word) > 1 and is_in_dictionary(word):
            first = start + 2 if word[0] in _LOOSE_STARTS else start + 1
            stop = start + len(word)
            yield from range(first, stop - 1 if word[-1] in _LOOSE_ENDS else stop)
        start += len(word)


def is_in_dictionary(word: str) -> bool:
    """A word's parts are the dictionary's words of two or three letters inside it."""
    morphology = languages()["zh"].morphology
    if len(word) > 3:
        # Even the rarest of long words is likelier than its letters one by one.
        return morphology.familiarity(word) - 6 * len(word) > _RAREST
    return word in morphology.parts(f"{word}。")
