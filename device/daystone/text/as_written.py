"""From words that were matched in folded text back to the words as they were said."""

import re

from daystone.text.folding import fold


def aligned(text: str) -> str:
    """Folded, with every character where it was."""
    folded = fold(text)
    return folded if len(folded) == len(text) else "".join(fold(character)[:1] or " " for character in text)


def span_of(piece: str, text: str) -> tuple[int, int] | None:
    """Where `piece` last stands in `text`. It may have lost its punctuation and its spaces too."""
    folded = aligned(text)
    letters = r"[\W_]*".join(character for character in piece if character.isalnum())
    found = list(re.finditer(rf"(?<![a-z]){letters}(?![a-z])", folded)) if letters else []
    return found[-1].span() if found else None
