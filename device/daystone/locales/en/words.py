"""English words: their stems and sounds."""

import re
import threading
from functools import lru_cache

import jellyfish
import simplemma
import snowballstemmer

_WHOLE = {
    "won't": ["will", "not"],
    "can't": ["can", "not"],
    "cannot": ["can", "not"],
    "shan't": ["will", "not"],
}
_ENDINGS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would"}
_SAME_IN_THE_PAST = {"put", "cut", "read", "set", "let", "hit", "quit", "shut", "hurt", "beat", "left", "saw"}
_AUXILIARIES = {"did", "do", "could", "can", "will", "had", "have", "must", "should", "would"}
_PLURAL = re.compile(r"(?:s|men|ren|ple|ice|eet|eeth|eese)$")
_LONG_VOWELS = (
    (r"ea|ie", "ee"),
    (r"a([^aeiou])e(?=s?$)", r"ai\1"),
    (r"o([^aeiou])e(?=s?$)", r"oa\1"),
    (r"i([^aeiou])e(?=s?$)", r"igh\1"),
    (r"ay|ei", "ai"),
    (r"owe?", "ou"),
)
_LONGEST_WORD = 40


class Morphology:
    def __init__(self) -> None:
        self._names: set[str] = set()
        # With no cache of its own, which could not be emptied when the diary is locked.
        self._lemmatizer = simplemma.Lemmatizer(cache_max_size=0)
        self._stemmer = snowballstemmer.stemmer("english")
        # The stemmer holds the word it is working on, and the page asks from several threads.
        self._stemming = threading.Lock()
        self._cached_stem = lru_cache(maxsize=50_000)(self._stem)

    def learn(self, words: list[str]) -> None:
        self._names = {part for word in words for part in word.split()}

    def forget(self) -> None:
        self._cached_stem.cache_clear()

    def familiarity(self, text: str) -> float:
        """Whisper knows English better than any word list."""
        return 0.0

    def split(self, run: str) -> list[str]:
        if run in _WHOLE:
            return _WHOLE[run]
        if run.endswith("n't"):
            return [run[:-3], "not"] if run[:-3] else ["not"]
        word, _, ending = run.partition("'")
        if ending in _ENDINGS:
            return [word, _ENDINGS[ending]]
        return [run.removesuffix("'s").replace("'", "")]

    def stem(self, word: str) -> str:
        return self._cached_stem(word) if len(word) <= _LONGEST_WORD else word

    def parts(self, word: str) -> list[str]:
        return []

    def pieces(self, word: str) -> list[str]:
        return [word]

    def hides_in(self, word: str, text: str) -> bool:
        """A compound may be written as two words."""
        return len(word) > 5 and any(
            re.search(rf"\b{re.escape(word[:cut])}[ -]{re.escape(word[cut:])}s?\b", text)
            for cut in range(2, min(len(word), _LONGEST_WORD) - 1)
            if word[:cut] in text and word[cut:] in text
        )

    def sound_keys(self, words: list[str]) -> list[str]:
        return [key for word in words if len(word) > 1 and (key := _sound(word))]

    def sounds_alike(self, asked: str, written: str, as_name: bool) -> bool:
        key = _sound(asked)
        if not key or key != _sound(written) or abs(len(asked) - len(written)) > 2:
            return False
        if not (as_name or self.is_name(written)):
            return _respelt(asked) == _respelt(written)
        # The key has no vowels, and they are all that tells Tim from Tom.
        is_long = len(key) > 2 or min(len(asked), len(written)) > 4
        return _first_vowel(asked) == _first_vowel(written) or (
            is_long and jellyfish.jaro_winkler_similarity(asked, written) > 0.8
        )

    def romanised(self, word: str) -> str:
        return word

    def is_name(self, word: str) -> bool:
        if word in self._names:
            return True
        return word.isalpha() and (
            not simplemma.is_known(word, "en") or self._lemmatizer.lemmatize(word, "en").istitle()
        )

    def is_verb(self, word: str) -> bool:
        if word in _SAME_IN_THE_PAST or word in _AUXILIARIES:
            return True
        inflected = self._lemmatizer.lemmatize(word, "en").lower() != word
        return inflected and not _PLURAL.search(word) and not word.endswith("ing") and not self.is_name(word)

    def _stem(self, word: str) -> str:
        # The stemmer alone would not join "swam" with "swimming".
        lemma = self._lemmatizer.lemmatize(word, "en").lower() if word.isalpha() else word
        with self._stemming:
            stem: str = self._stemmer.stemWord(lemma if lemma.isalnum() else word)
        return stem


def _sound(word: str) -> str:
    key = jellyfish.metaphone(re.sub("^sea(?=n)", "shaw", word)).lower()
    return re.sub(r"(.)\1+", r"\1", re.sub("^[aeiou]", "a", key[:1]) + re.sub("[ywh]", "", key[1:]))


def _first_vowel(word: str) -> str:
    found = re.search("[aeiouy]+w?", re.sub("^sea(?=n)", "shaw", word))
    vowel = found[0] if found else ""
    classes = (
        "i y ee ea ie ia iya eya eeya eo io",
        "a e ai ay ae ei ey",
        "o oa oe ow aw au",
        "u oo ou ew ue",
    )
    return next((group for group in classes if vowel in group.split()), vowel)


def _respelt(word: str) -> str:
    """One spelling for each long vowel, so that leak is leek and pair is pare."""
    for spellings, sound in _LONG_VOWELS:
        word = re.sub(spellings, sound, word)
    return word
