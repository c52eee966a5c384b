"""The language model's look at recent entries. It only adds what the rules missed, and the entry bears out.

A small model gives answers of the right shape and no sense. So each model is first tried on entries whose
answers are known, and one that fails is never asked again.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta

from msgspec import Struct, structs

from daystone.base.cancellation import raise_if
from daystone.diary.choices import Choices
from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Scope
from daystone.engines.language_model import LanguageModel, LanguageModelError, Prompt, whole_answer
from daystone.insight.noticing.person_keys import key_of
from daystone.insight.noticing.reading import FEELINGS
from daystone.insight.readings import Readings, StoredReading, mood_side
from daystone.insight.subjects import Subjects
from daystone.insight.teachings import Teachings
from daystone.text.folding import fold
from daystone.text.language import Language, languages
from daystone.text.sentences import CLAUSE_MARK, clauses_in, whole_sentences
from daystone.text.words import capitalised_names, words_of
from daystone.vault.bookkeeping import Bookkeeping
from daystone.vault.database import Database

_RECENT = timedelta(days=30)
_LONGEST_TEXT, _MOST_TOKENS, _SECONDS = 1_200, 80, 120
_NONE = "none"
_PASS_MARK = 0.75
_GRAMMAR = f"""
root ::= feeling "; " words "; " words
feeling ::= {" | ".join(f'"{feeling}"' for feeling in (*FEELINGS, _NONE))}
words ::= [^;\\n]{{1,40}}
"""


class SecondReadingWords(Struct, forbid_unknown_fields=True):
    """second-reading.toml"""

    instructions: str
    examples: list[tuple[str, str]]
    # Each is an entry, and the feelings that would be right.
    exam: list[tuple[str, list[str]]]


@dataclass(frozen=True)
class _Opinion:
    feeling: str | None
    # The words of the entry that show it.
    words: str
    people: tuple[str, ...]


class SecondReader:
    def __init__(self, database: Database, entries: Entries, models: Mapping[str, LanguageModel]) -> None:
        self._database = database
        self._entries = entries
        self._bookkeeping = Bookkeeping(database)
        self._choices = Choices(database)
        self._readings = Readings(database)
        self._subjects = Subjects(database)
        self._teachings = Teachings(database)
        self._models = models

    def is_due(self, today: date) -> bool:
        return self._next(today) is not None

    def read_all(self, today: date, cancelled: Callable[[], bool]) -> None:
        """The model is let go afterwards, so that it holds no memory, and none of a turn's time."""
        try:
            while entry := self._next(today):
                language = languages()[entry.language]
                if self._verdict(language) is None:
                    self._examine(language, cancelled)
                else:
                    self._add(entry, self._opinion(entry.text, language, cancelled))
        finally:
            for model in self._models.values():
                model.close()

    def _next(self, today: date) -> Entry | None:
        codes = [code for code in self._models if self._verdict(languages()[code]) != "failed"]
        if not codes or not self._choices.get().language_model:
            return None
        return self._entries.one(
            "day >= ? AND seq IN (SELECT entry FROM readings WHERE awaits_model) AND seq NOT IN unread"
            f" AND settled AND language IN ({', '.join('?' * len(codes))}) AND length(text) <= ?"
            f" AND {Scope.without_secrets().sql}",
            ((today - _RECENT).toordinal(), *codes, _LONGEST_TEXT),
        )

    def _verdict(self, language: Language) -> str | None:
        return self._bookkeeping.get(self._verdict_key(language))

    def _verdict_key(self, language: Language) -> str:
        return f"exam {language.code} {self._models[language.code].identity}"

    def _examine(self, language: Language, cancelled: Callable[[], bool]) -> None:
        exam = _briefing(language).exam
        marks = [(self._opinion(text, language, cancelled).feeling or _NONE) in fits for text, fits in exam]
        verdict = "passed" if sum(marks) >= _PASS_MARK * len(exam) else "failed"
        self._bookkeeping.put(self._verdict_key(language), verdict)

    def _opinion(self, text: str, language: Language, cancelled: Callable[[], bool]) -> _Opinion:
        briefing = _briefing(language)
        instructions = briefing.instructions.format(feelings=", ".join(FEELINGS))
        request = " ".join(text.split())
        prompt = Prompt(instructions, tuple(briefing.examples), request, _MOST_TOKENS, _GRAMMAR)
        try:
            written = whole_answer(self._models[language.code], prompt, _SECONDS, cancelled)
        except LanguageModelError as error:
            if error.reason not in ("cut-off", "too-long", "late"):
                raise
            written = ""
        raise_if(cancelled)
        feeling, words, names = (part.strip() for part in [*written.split(";"), "", ""][:3])
        people = tuple(name for name in map(str.strip, CLAUSE_MARK.split(names)) if _is_named(name, text))
        is_shown = feeling in FEELINGS and _is_plainly_said(words, text, language)
        return _Opinion(feeling if is_shown else None, fold(words), people)

    def _add(self, entry: Entry, opinion: _Opinion) -> None:
        chosen = self._choices.get()
        with self._database.transaction():
            # The owner may have changed it while the model ran.
            now = self._entries.by_id(entry.id, Scope.on_screen())
            if now != entry or (stored := self._readings.of(entry)) is None:
                return
            is_marked = entry.marks.mood or entry.marks.mood_score
            stored = _with_feeling(stored, opinion) if chosen.moods and not is_marked else stored
            known = [fold(subject.name) for subject in self._subjects.of(entry)]
            refused = self._teachings.values("not-person") | self._teachings.about("absent", entry.seq)
            named = (name for name in opinion.people if chosen.people and key_of(name) not in refused)
            new = (name for name in named if not any(it in fold(name) or fold(name) in it for it in known))
            self._subjects.add(entry, [("person", key_of(name), name) for name in new])
            self._readings.put(entry, stored, awaits_model=False)


def _briefing(language: Language) -> SecondReadingWords:
    return language.data("second-reading.toml", SecondReadingWords)


def _with_feeling(stored: StoredReading, opinion: _Opinion) -> StoredReading:
    if opinion.feeling is None or stored.feelings:
        return stored
    usual = FEELINGS[opinion.feeling]
    if mood_side(stored.mood) not in ("", mood_side(usual)):
        return stored
    details = structs.replace(stored.details, cues=((opinion.words, opinion.feeling),))
    return replace(stored, mood=stored.mood or usual, feelings=(opinion.feeling,), details=details)


def _is_plainly_said(words: str, text: str, language: Language) -> bool:
    """Word for word, and not cut off from a "not" that goes before it."""
    words = fold(words).strip(" .。\"'")
    for sentence in whole_sentences(text) if len(words) > 1 else ():
        for clause in clauses_in(fold(sentence)):
            if words in clause:
                return not language.grammar.failures.search(clause[: clause.index(words)])
    return False


def _is_named(name: str, text: str) -> bool:
    words = words_of(fold(name))
    if not 0 < len(words) <= 3 or name not in text or any(word.is_stop for word in words):
        return False
    capitalised = capitalised_names(text)
    return any(word.text in capitalised or word.is_name for word in words)
