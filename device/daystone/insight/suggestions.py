"""Links that may be right. They count for nothing until the owner confirms them."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import combinations

import msgspec

from daystone.base.days import ALWAYS, Days
from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Scope
from daystone.insight.noticing.person_keys import gender_of, might_be_same
from daystone.insight.subjects import Subject, Subjects, of_kind
from daystone.insight.teacher import Teacher, pair_of
from daystone.insight.teachings import Teachings
from daystone.vault.database import Database

_PRONOUN_REACH, _ASKED_FOR = timedelta(days=3), timedelta(days=60)
# Every pair is compared.
_MOST_PEOPLE = 150


@dataclass(frozen=True)
class Suggestion:
    person: Subject
    # Either another name that may be theirs, or an entry whose bare pronoun may be them.
    nickname: Subject | None = None
    entry: Entry | None = None

    @property
    def key(self) -> str:
        return f"{self.person.key} | {self.nickname.key if self.nickname else self.entry and self.entry.id}"


class Suggestions:
    def __init__(self, database: Database, entries: Entries, subjects: Subjects, teacher: Teacher) -> None:
        self._database = database
        self._entries = entries
        self._subjects = subjects
        self._teacher = teacher
        self._teachings = Teachings(database)

    def open(self, today: date, scope: Scope) -> list[Suggestion]:
        return [*self._pronouns(today, scope), *self._nicknames(scope)]

    def settle(self, suggestion: Suggestion, is_right: bool) -> None:
        person, nickname = suggestion.person, suggestion.nickname
        if suggestion.entry:
            self._teacher.set_appearance(suggestion.entry, person.name, is_right)
        elif nickname and is_right:
            self._teacher.merge(nickname.name, person.name)
        elif nickname:
            self._teacher.mark_different(person.key, nickname.key)

    def _pronouns(self, today: date, scope: Scope) -> list[Suggestion]:
        rows = self._database.rows(
            "SELECT seq, pronoun FROM entries CROSS JOIN readings ON entry = seq"
            f" WHERE day >= ? AND pronoun IS NOT NULL AND {scope.sql} ORDER BY day DESC, instant DESC",
            ((today - _ASKED_FOR).toordinal(),),
        )
        pronouns = dict(rows)
        return [
            Suggestion(person, entry=entry)
            for entry in self._entries.by_seq(list(pronouns), scope)
            if (person := self._meant_by(pronouns[entry.seq], entry, scope))
        ]

    def _meant_by(self, pronoun: str, entry: Entry, scope: Scope) -> Subject | None:
        """Whoever was named last, and could be called so. One "no" ends the guessing for that entry."""
        if self._teachings.about("absent", entry.seq):
            return None
        recent = self._entries.seqs_within(Days(entry.day - _PRONOUN_REACH, entry.day), scope)
        earlier = recent[: recent.index(entry.seq)]
        named = of_kind(self._subjects.among(earlier, scope), "person")
        people = [person for person in named if pronoun == "they" or gender_of(person.key) in (pronoun, None)]
        return max(people, key=lambda person: earlier.index(person.seqs[-1]), default=None)

    def _nicknames(self, scope: Scope) -> list[Suggestion]:
        people = of_kind(self._subjects.within(ALWAYS, scope), "person")[:_MOST_PEOPLE]
        rows = self._database.rows(
            "SELECT details ->> 'relations' FROM readings CROSS JOIN entries ON seq = entry"
            f" WHERE details ->> 'relations' IS NOT NULL AND {scope.sql}"
        )
        related = {pair_of(*pair) for (pairs,) in rows for pair in msgspec.json.decode(pairs)}
        apart = self._teachings.values("different")
        return [
            Suggestion(one, nickname=other)
            for one, other in combinations(people, 2)
            if (pair := pair_of(one.key, other.key)) not in apart
            # Two names in one entry are two people.
            and (pair in related or (might_be_same(one.key, other.key) and not {*one.seqs} & {*other.seqs}))
        ]
