"""Facts, which are stored only when the owner says "remember that"."""

from dataclasses import dataclass
from datetime import date

from daystone.base.errors import BadInputError
from daystone.base.moment import Moment
from daystone.diary.entries import check_text
from daystone.diary.entry import new_id
from daystone.diary.facts.assertions import Assertion
from daystone.text.language import Language, languages
from daystone.vault.database import Database, Parameters

LONGEST_FACT, MOST_FACTS = 600, 2_000
# A fact is current unless the owner has had it forgotten, or a newer one has taken its place.
_CURRENT = "forgotten IS NULL AND replaced_by IS NULL"
_REPLACE = "UPDATE facts SET replaced_by = ? WHERE id = ?"


@dataclass(frozen=True)
class Fact:
    id: str
    day: date
    language: str
    text: str


class Facts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def current(self) -> list[Fact]:
        """The newest first."""
        return self._select(_CURRENT)

    def former(self) -> list[Fact]:
        """Replaced or forgotten. They are erased with the trash."""
        return self._select(f"NOT ({_CURRENT})")

    def by_id(self, fact_id: str) -> Fact | None:
        return next(iter(self._select("id = ?", (fact_id,))), None)

    def add(
        self, text: str, language: Language, today: date, instead_of: Fact | None = None
    ) -> tuple[Fact, list[Fact]]:
        """With the facts whose place it takes."""
        check_text(text)
        if len(text) > LONGEST_FACT:
            raise BadInputError(
                f"A fact may have up to {LONGEST_FACT} characters. Make an entry of it.", trouble="too-long"
            )
        fact = Fact(new_id(), today, language.code, text.strip())
        with self._database.transaction():
            if len(self.current()) >= MOST_FACTS:
                raise BadInputError(
                    f"There is room for {MOST_FACTS:,} facts. Have some forgotten first.", trouble="too-many"
                )
            replaced = self._displaced_by(fact, self._versions(instead_of) if instead_of else set())
            row = (fact.id, today.toordinal(), fact.language, fact.text)
            self._database.rows("INSERT INTO facts VALUES (?, ?, ?, ?, NULL, NULL)", row)
            self.replace(replaced, fact)
        return fact, replaced

    def replace(self, old: list[Fact], new: Fact) -> None:
        self._database.run_many(_REPLACE, [(new.id, it.id) for it in old])

    def reword(self, fact: Fact, text: str) -> None:
        self._database.rows("UPDATE facts SET text = ? WHERE id = ?", (text, fact.id))

    def outdated_by(self, text: str, language: Language) -> list[Fact]:
        assertion = Assertion.of(text, language)
        return [old for old in self.current() if assertion.replaces(_assertion(old))]

    def rivals(self, fact: Fact) -> list[Fact]:
        """Those that are current beside it, and that it may have been meant to replace."""
        assertion = _assertion(fact)
        return [old for old in self.current() if old != fact and assertion.may_replace(_assertion(old))]

    def former_values(self, fact: Fact) -> list[Fact]:
        """Whatever else was once said about the same thing, and is no longer current."""
        versions, assertion = self._versions(fact), _assertion(fact)
        others = (old for old in self.former() if old != fact)
        return [old for old in others if old.id in versions or assertion.replaces(_assertion(old))]

    def forget(self, fact: Fact, now: Moment) -> None:
        sql = "UPDATE facts SET forgotten = coalesce(forgotten, ?) WHERE id = ?"
        self._database.rows(sql, (now.instant, fact.id))

    def bring_back(self, fact: Fact) -> list[Fact]:
        """Returns the current facts whose place it takes."""
        with self._database.transaction():
            if self.by_id(fact.id) is None:
                return []
            versions = self._versions(fact)
            displaced = self._displaced_by(fact, versions)
            # A forgotten version points here too, or bringing that one back would leave two current.
            self._database.run_many(_REPLACE, [(fact.id, it) for it in versions])
            self.replace(displaced, fact)
            self.stand_beside(fact)
        return displaced

    def stand_beside(self, fact: Fact) -> None:
        """Bring it back in nobody's place."""
        self._database.rows("UPDATE facts SET forgotten = NULL, replaced_by = NULL WHERE id = ?", (fact.id,))

    def erase(self, fact: Fact) -> None:
        self._database.rows("DELETE FROM facts WHERE id = ?", (fact.id,))

    def _displaced_by(self, fact: Fact, versions: set[str]) -> list[Fact]:
        outdated = self.outdated_by(fact.text, languages()[fact.language])
        return [old for old in self.current() if old != fact and (old.id in versions or old in outdated)]

    def _versions(self, fact: Fact) -> set[str]:
        """The ids of the fact, and of all that replaced it or that it replaced, however indirectly."""
        sql = """WITH RECURSIVE versions (id) AS (
            SELECT ?
            UNION SELECT facts.id FROM facts JOIN versions ON replaced_by = versions.id
            UNION SELECT replaced_by FROM facts JOIN versions USING (id) WHERE replaced_by IS NOT NULL
        ) SELECT id FROM versions"""
        return set(self._database.column(sql, (fact.id,)))

    def _select(self, condition: str, parameters: Parameters = ()) -> list[Fact]:
        sql = f"SELECT id, day, language, text FROM facts WHERE {condition} ORDER BY rowid DESC"
        rows = self._database.rows(sql, parameters)
        return [Fact(fact_id, date.fromordinal(day), code, text) for fact_id, day, code, text in rows]


def _assertion(fact: Fact) -> Assertion:
    return Assertion.of(fact.text, languages()[fact.language])
