"""Whether words ask for secrecy."""

from daystone.text.folding import fold
from daystone.text.language import Language, languages
from daystone.text.normalising import normalised
from daystone.text.sentences import clauses

_ENDS = 100


def asks_for_secrecy(text: str) -> bool:
    """Anywhere in an entry, and in any language."""
    opening = fold(text[:_ENDS]).lstrip()
    is_labelled = any(language.phrases.secret_labels.match(opening) for language in languages().values())
    return is_labelled or any(_is_secrecy(clause, anywhere=True) for clause in clauses(text))


def opens_by_hiding(text: str, language: Language) -> bool:
    """Whether its first words are about what was said before it, whatever follows them."""
    return bool(language.phrases.hiding_the_last.match(normalised(text[:_ENDS], language)))


def _is_secrecy(clause: str, anywhere: bool) -> bool:
    return any(
        language.wordings["secret"].fits(end) or (anywhere and language.phrases.secrecy.search(end))
        for language in languages().values()
        if language.letters.search(clause)
        for end in {normalised(clause[:_ENDS], language), normalised(clause[-_ENDS:], language)}
    )


def is_only_secrecy(text: str, language: Language) -> bool:
    """Such words are about the entry before them, and must never be taken for a secret entry of their own."""
    rest = (normalised(it, language) for it in clauses(text) if not _is_secrecy(it, anywhere=False))
    fillers = (
        language.wordings["stop"].fits,
        language.wordings["yes"].fits,
        language.phrases.openers.fullmatch,
    )
    return asks_for_secrecy(text) and all(any(fits(clause) for fits in fillers) for clause in rest)
