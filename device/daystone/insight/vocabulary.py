"""The owner's own words: names and terms that the recogniser and the segmenter should know."""

import threading

from daystone.base.errors import BadInputError
from daystone.diary.choices import Choices
from daystone.diary.entries import Entries
from daystone.diary.keywords import all_of
from daystone.insight.subjects import Subjects
from daystone.insight.teachings import Teachings
from daystone.text.folding import fold
from daystone.text.language import languages
from daystone.text.words import words_of
from daystone.vault.database import Database

LONGEST_WORD = 40
MOST_WORDS = 5_000
# The segmenters are shared by every thread, and an older list must not be taught over a newer one.
_TEACHING = threading.Lock()


class Vocabulary:
    def __init__(self, database: Database, entries: Entries, subjects: Subjects) -> None:
        self._subjects = subjects
        self._database = database
        self._entries = entries
        self._taught: list[str] = []

    def words(self) -> list[str]:
        """The newest first."""
        return self._database.column("SELECT word FROM vocabulary ORDER BY rowid DESC")

    def learnt(self) -> list[str]:
        """Names that have come up often of late, and that a recogniser could not be expected to know."""
        if not Choices(self._database).get().learn_names:
            return []
        known = {*map(fold, self.words()), *Teachings(self._database).values("unlisted")}
        names = (name for name in self._subjects.frequent_names().values() if fold(name) not in known)
        return [
            name for name in names if any(it.stem not in it.language.thesaurus for it in words_of(fold(name)))
        ]

    def add(self, word: str) -> None:
        word = " ".join(word.split())
        if not any(map(str.isalpha, word)) or len(word) > LONGEST_WORD or not word.isprintable():
            raise BadInputError(f"A word needs a letter, and may have up to {LONGEST_WORD} characters.")
        if len(self.words()) >= MOST_WORDS:
            raise BadInputError(f"The word list is full, at {MOST_WORDS:,} words.")
        self._change("INSERT OR REPLACE INTO vocabulary VALUES (?) RETURNING 1", word)

    def remove(self, word: str) -> None:
        word = " ".join(word.split())
        was_added = self._change("DELETE FROM vocabulary WHERE word = ? RETURNING 1", word)
        if fold(word) in map(fold, self.learnt()):
            Teachings(self._database).put("unlisted", fold(word))
        elif not was_added:
            raise BadInputError("That word is not in the list; see `daystone words list`.")

    def teach(self) -> None:
        """Bring the segmenters up to date, also with what another process has added."""
        with _TEACHING:
            self._taught = self.words()
            teach([fold(word) for word in self._taught])

    def teach_if_changed(self) -> None:
        if self.words() != self._taught:
            self.teach()

    def _change(self, sql: str, word: str) -> bool:
        with self._database.transaction():
            changed = bool(self._database.rows(sql, (word,)))
            self.teach()
            # Whatever way an entry was cut before, it is indexed under each of these characters.
            letters = "".join(it.text for it in words_of(fold(word)) if not it.language.about.space)
            for seq in self._entries.keywords.matching(f"words: {all_of(letters)}") if letters else []:
                self._entries.keywords.put(*self._entries.select("seq = ?", (seq,)))
        return changed


def teach(folded_words: list[str]) -> None:
    for language in languages().values():
        language.teach([word for word in folded_words if language.letters.search(word)])
