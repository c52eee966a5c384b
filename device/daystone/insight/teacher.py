"""Taking the owner's corrections: each is stored, and the entries that it bears on are read again."""

from daystone.base.errors import BadInputError
from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Scope
from daystone.insight.noticing.mood import feeling_named
from daystone.insight.noticing.person_keys import key_of
from daystone.insight.noticing.reading import FEELINGS
from daystone.insight.reader import Reader
from daystone.insight.readings import Readings, mood_side
from daystone.insight.subjects import Subjects
from daystone.insight.teachings import Teachings
from daystone.text.folding import fold
from daystone.text.language import languages
from daystone.text.words import words_of
from daystone.vault.database import Database


class Teacher:
    def __init__(self, database: Database, entries: Entries, subjects: Subjects, reader: Reader) -> None:
        self._database = database
        self._entries = entries
        self._subjects = subjects
        self._reader = reader
        self._teachings, self._readings = Teachings(database), Readings(database)

    def set_feeling(
        self, entry: Entry, feeling: str | None, mood: int | None = None, teaches: bool = True
    ) -> list[str]:
        """Set an entry's mood, or with neither go back to reading it. Returns the words that it learnt."""
        mood = mood or (FEELINGS[feeling] if feeling else None)
        with self._database.transaction():
            self._teachings.drop_learnt_from(entry.seq)
            self._entries.set_mood(entry, None, None)
            self._reader.read_now([entry.seq])
            learnt = self._learn_from(entry, feeling) if feeling and teaches else []
            word = languages()[entry.language].say(f"feeling-{feeling}") if feeling else None
            self._entries.set_mood(entry, word, mood)
            self._reader.read_now([entry.seq])
        return learnt

    def set_mood(self, entry: Entry, mood: int | None) -> None:
        """Set only the number, and leave the owner's word for it."""
        with self._database.transaction():
            self._entries.set_mood(entry, entry.marks.mood, mood)
            self._reader.read_now([entry.seq])

    def define(self, words: str, feeling: str | None) -> None:
        """With no feeling, forget what the words were taught to mean."""
        words = " ".join(fold(words).split())
        with self._database.transaction():
            self._teachings.drop("meaning", words)
            if feeling:
                self._teachings.put("meaning", words, feeling)
            self._read_again_with(words)

    def merge(self, nickname: str, name: str) -> None:
        if not key_of(nickname) or not key_of(name):
            raise BadInputError("Give two names.")
        taught, joining = self._teachings, self._subjects.keys_of(key_of(nickname))
        root = self._subjects.keys_of(key_of(name))[0]
        with self._database.transaction():
            if taught.drop("muted", joining[0]):
                taught.put("muted", root, name.strip())
            for key in set(joining) - {root}:
                taught.put("same", key, root)
            if root == key_of(name):
                taught.put("name", root, name.strip())
            for each in (nickname, name):
                self.count_as_person(each, True)

    def unmerge(self, key: str, nickname_key: str) -> None:
        """Undo a merge. If the two were muted together, both stay so."""
        with self._database.transaction():
            root, *others = self._subjects.keys_of(key)
            if self._teachings.drop("same", nickname_key):
                self.mark_different(root, nickname_key)
                if root in self._teachings.values("muted"):
                    self._teachings.put("muted", nickname_key, nickname_key)
            if set(others) <= {nickname_key}:
                self._teachings.drop("name", root)
            self._outdate()

    def mark_different(self, one: str, other: str) -> None:
        self._teachings.put("different", pair_of(one, other))

    def count_as_person(self, name: str, is_person: bool) -> None:
        key = key_of(name)
        with self._database.transaction():
            self._teachings.drop("not-person" if is_person else "person", key)
            self._teachings.put("person" if is_person else "not-person", key, name.strip())
            if not is_person:
                self._database.rows("DELETE FROM appearances WHERE key = ? AND kind = 'person'", (key,))
            self._read_again_with(fold(name))
            self._outdate()

    def set_appearance(self, entry: Entry, name: str, is_in_it: bool) -> None:
        """Say that someone is, or is not, in one entry."""
        keys = self._subjects.keys_of(key_of(name))
        with self._database.transaction():
            for key in keys:
                self._teachings.drop("absent" if is_in_it else "appears", key, entry.seq)
                if not is_in_it:
                    self._teachings.put("absent", key, "", entry.seq)
            if is_in_it:
                self._teachings.put("appears", keys[0], name.strip(), entry.seq)
            self._reader.read_now([entry.seq])

    def has_heard_of(self, name: str, scope: Scope) -> bool:
        """As a person, or as words that may have been missed as a name."""
        words = words_of(fold(name))
        if self._subjects.person(name, scope):
            return True
        may_be_name = (any(word.is_name for word in words) or name.istitle()) and not words[0].is_stop
        return may_be_name and bool(self._entries.by_seq(sorted(self._holding(fold(name))), scope))

    def mute(self, name: str, is_muted: bool) -> bool:
        """False if it was so already."""
        keys = self._subjects.keys_of(key_of(name))
        with self._database.transaction():
            was_muted = self._teachings.drop("muted", keys[0])
            if is_muted:
                self._teachings.put("muted", keys[0], name.strip())
                # Also where the name was not taken for one. Until it is read again, an entry is left out.
                for words in (fold(name), *keys):
                    doubted = [(seq,) for seq in self._holding(words) - self._placed(keys[0])]
                    self._database.run_many("DELETE FROM readings WHERE entry = ?", doubted)
                    self._reader.read_again(seq for (seq,) in doubted)
                self._reader.hurry()
            self._outdate()
        return was_muted != is_muted

    def _learn_from(self, entry: Entry, feeling: str) -> list[str]:
        stored = self._readings.of(entry)
        if stored is None or stored.feelings[:1] == (feeling,):
            return []
        self._teachings.put("recast", mood_side(stored.mood) or "even", feeling, entry.seq)
        # "Cried" may mean moved from now on, but "sad" can only ever mean sad.
        cues = (words for words, taken_for in stored.details.cues if taken_for in stored.feelings[:1])
        learnt = [words for words in cues if not feeling_named(words)]
        for words in learnt:
            self._teachings.put("meaning", words, feeling, entry.seq)
        return learnt

    def _placed(self, key: str) -> set[int]:
        person = self._subjects.find("person", key, Scope.on_screen())
        return set(person.seqs if person else ())

    def _holding(self, folded: str) -> set[int]:
        return set(self._entries.keywords.holding(folded))

    def _read_again_with(self, folded: str) -> None:
        self._reader.read_again(self._holding(folded))
        self._reader.hurry()

    def _outdate(self) -> None:
        self._database.rows("DELETE FROM recaps")
        self._database.rows("DELETE FROM portraits")


def marked_feeling(entry: Entry) -> str | None:
    """The feeling that `Teacher.set_feeling` gave an entry. None too for a word from another diary."""
    words = {it.say(f"feeling-{name}"): name for it in languages().values() for name in FEELINGS}
    return words.get(entry.marks.mood or "")


def pair_of(one: str, other: str) -> str:
    return " | ".join(sorted((one, other)))
