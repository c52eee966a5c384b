"""Words that are addressed to Daystone, in the form that its patterns are written for."""

import re

from daystone.text.folding import fold
from daystone.text.language import Language

# Stands for a phrase about time.
TIME_MARK = "§"
LONGEST_QUESTION = 2_000

_PUNCTUATION_AROUND = " \t\r\n.,!?;:。、…\"'“”「」"


def normalised(text: str, language: Language) -> str:
    """Folded, without openers, closers or the punctuation around it, and with the rewrites applied."""
    folded = " ".join(fold(text[:LONGEST_QUESTION]).replace(TIME_MARK, " ").split())
    if not language.about.space:
        letter = language.about.letters
        folded = re.sub(rf"(?<={letter}) (?=\d)|(?<=\d) (?={letter})", "", folded)
    folded = folded.strip(_PUNCTUATION_AROUND)
    opened = language.phrases.openers.sub("", folded) or folded
    folded = (language.phrases.closers.sub("", opened) or opened).strip(_PUNCTUATION_AROUND)
    for pattern, replacement in language.phrases.rewrites:
        folded = re.sub(pattern, replacement, folded)
    return folded
