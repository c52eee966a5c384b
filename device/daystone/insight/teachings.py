"""The owner's corrections. They are stored beside what was derived, and always win."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from daystone.base.errors import BadInputError
from daystone.vault.database import Database

# | Kind        | Subject          | Value             | Entry                                        |
# | ----------- | ---------------- | ----------------- | -------------------------------------------- |
# | meaning     | words            | a feeling         | the one it was learnt from, if any           |
# | recast      | the wrong side   | a feeling         | the one that later entries are compared with |
# | same        | a person's key   | the key it joins  |                                              |
# | name        | a person's key   | what to call them |                                              |
# | different   | two keys, sorted |                   |                                              |
# | person      | a key            |                   |                                              |
# | not-person  | a key            |                   |                                              |
# | appears     | a person's key   | their name        | the one they are in                          |
# | absent      | a person's key   |                   | the one they are not in                      |
# | muted       | a person's key   |                   |                                              |
# | unlisted    | a folded name    |                   |                                              |
# | not-pattern | its digest       |                   |                                              |
TeachingKind: TypeAlias = Literal[
    "meaning",
    "recast",
    "same",
    "name",
    "different",
    "person",
    "not-person",
    "appears",
    "absent",
    "muted",
    "unlisted",
    "not-pattern",
]

LONGEST_SUBJECT = 100
NO_ENTRY = 0


@dataclass(frozen=True)
class Teaching:
    subject: str
    value: str
    entry: int


class Teachings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, kind: TeachingKind, subject: str, value: str = "", entry: int = NO_ENTRY) -> None:
        if not subject.strip() or max(len(subject), len(value)) > LONGEST_SUBJECT:
            raise BadInputError(f"A name or a word has from 1 to {LONGEST_SUBJECT} characters.")
        self._database.put("teachings", kind, subject, entry, value)

    def drop(self, kind: TeachingKind, subject: str, entry: int | None = None) -> bool:
        sql = "DELETE FROM teachings WHERE kind = ? AND subject = ? AND entry = coalesce(?, entry)"
        return bool(self._database.rows(f"{sql} RETURNING 1", (kind, subject, entry)))

    def drop_learnt_from(self, entry: int) -> None:
        sql = "DELETE FROM teachings WHERE entry = ? AND kind IN ('meaning', 'recast')"
        self._database.rows(sql, (entry,))

    def of(self, kind: TeachingKind) -> list[Teaching]:
        """The oldest first."""
        sql = "SELECT subject, value, entry FROM teachings WHERE kind = ? ORDER BY rowid"
        return [Teaching(*row) for row in self._database.rows(sql, (kind,))]

    def about(self, kind: TeachingKind, entry: int) -> dict[str, str]:
        sql = "SELECT subject, value FROM teachings WHERE entry = ? AND +kind = ?"
        return dict(self._database.rows(sql, (entry, kind)))

    def values(self, kind: TeachingKind) -> dict[str, str]:
        return {each.subject: each.value for each in self.of(kind)}
