"""Words that mean what a question's word means, as far as the embedder can tell."""

from collections.abc import Iterable

from daystone.engines.embedder import Embedder
from daystone.search.terms import Term
from daystone.text.words import Word

# The embedder puts things of one kind (piano, guitar) nearly as close as translations, so this is strict.
OTHER_LANGUAGE = 0.78
_MOST_WORDS = 150


def alike_in_meaning(terms: set[Term], words: Iterable[Word], embedder: Embedder) -> dict[str, set[str]]:
    """For each term's stem, the stems among `words` that can stand for it."""
    candidates = list({word.text: word for word in words if not word.is_stop}.values())[:_MOST_WORDS]
    if not terms or not candidates:
        return {}
    vectors = embedder.embed([word.text for word in candidates])
    alike = {}
    for term in terms:
        cosines = (embedder.embed(_spellings(term.word)) @ vectors.T).max(axis=0)
        scored = zip(candidates, cosines, strict=True)
        alike[term.word.stem] = {word.stem for word, cosine in scored if _can_stand_for(word, term, cosine)}
    return alike


def _can_stand_for(word: Word, term: Term, cosine: float) -> bool:
    language = term.word.language
    if word.language is not language:
        return cosine >= OTHER_LANGUAGE or _romanised(word) == _romanised(term.word)
    if term.is_decisive or word.stem in language.thesaurus.rivals(term.word.stem) or not word.text.isalpha():
        return False
    return cosine >= language.about.synonym_cosine


def _romanised(word: Word) -> str:
    """Changchun is 长春."""
    return word.language.morphology.romanised(word.text)


def _spellings(word: Word) -> list[str]:
    """A lone character means little to the embedder, so 修 is also given as 修理."""
    synonyms = word.language.thesaurus.synonyms(word.stem) if len(word.text) == 1 else ()
    return [word.text, *sorted(each for each in synonyms if len(each) == 2 and word.text in each)]
