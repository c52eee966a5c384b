"""Standing facts, which are kept only when the owner says "remember that". The newest wins."""

from dataclasses import dataclass
from datetime import date

from daystone.errors import BadInputError
from daystone.language import languages
from daystone.language.language import Language
from daystone.language.script import fold
from daystone.language.words import content_stems
from daystone.memory.entries import check_text
from daystone.memory.entry import new_id
from daystone.memory.matching import Sentence
from daystone.memory.terms import Term
from daystone.moment import Moment
from daystone.vault.database import Database

LONGEST_FACT, MOST_FACTS = 600, 2_000
# A fact stands unless the owner has had it forgotten, or a newer one has taken its place.
_STANDING = "forgotten IS NULL AND replaced_by IS NULL"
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

    def standing(self) -> list[Fact]:
        """The newest first."""
        return self._select(_STANDING)

    def former(self) -> list[Fact]:
        """Replaced or forgotten. They are erased with the trash."""
        return self._select(f"NOT ({_STANDING})")

    def add(
        self, text: str, language: Language, today: date, instead_of: Fact | None = None
    ) -> tuple[Fact, list[Fact]]:
        """With the facts whose place it takes."""
        check_text(text)
        if len(text) > LONGEST_FACT:
            raise BadInputError(f"A fact may have up to {LONGEST_FACT} characters. Make an entry of it.")
        fact = Fact(new_id(), today, language.code, text.strip())
        with self._database.transaction():
            standing, about = self.standing(), _about(fact)
            if len(standing) >= MOST_FACTS:
                raise BadInputError(f"There is room for {MOST_FACTS:,} facts. Have some forgotten first.")
            replaced = [old for old in standing if old == instead_of or (about and _about(old) == about)]
            self._database.rows(
                "INSERT INTO facts VALUES (?, ?, ?, ?, NULL, NULL)",
                (fact.id, today.toordinal(), fact.language, fact.text),
            )
            self._database.run_many(_REPLACE, [(fact.id, old.id) for old in replaced])
        return fact, replaced

    def answering(self, terms: list[Term]) -> list[Fact]:
        """Those that hold every required term: the fullest first, and of equals the newest."""
        held = (
            {fact: {term for term in terms if Sentence(fact.text).has(term)} for fact in self.standing()}
            if terms
            else {}
        )
        whole = [
            fact for fact, found in held.items() if all(term in found for term in terms if term.required)
        ]
        return sorted(whole, key=lambda fact: -len(held[fact]))

    def forget(self, fact: Fact, now: Moment) -> None:
        self._database.rows("UPDATE facts SET forgotten = ? WHERE id = ?", (now.instant, fact.id))

    def bring_back(self, fact: Fact) -> None:
        """In place of whatever has since taken its place."""
        with self._database.transaction():
            newer = self._database.value("SELECT replaced_by FROM facts WHERE id = ?", (fact.id,))
            rivals = [it for it in self.standing() if it.id == newer or _about(it) == _about(fact)]
            self._database.run_many(_REPLACE, [(fact.id, rival.id) for rival in rivals])
            self._database.rows(
                "UPDATE facts SET forgotten = NULL, replaced_by = NULL WHERE id = ?", (fact.id,)
            )

    def erase(self, fact: Fact) -> None:
        self._database.rows("DELETE FROM facts WHERE id = ?", (fact.id,))

    def erase_former(self) -> None:
        self._database.rows(f"DELETE FROM facts WHERE NOT ({_STANDING})")

    def _select(self, condition: str) -> list[Fact]:
        rows = self._database.rows(
            f"SELECT id, day, language, text FROM facts WHERE {condition} ORDER BY rowid DESC"
        )
        return [Fact(fact_id, date.fromordinal(day), language, text) for fact_id, day, language, text in rows]


def _about(fact: Fact) -> frozenset[str]:
    """Equal for facts of which only one can hold: "my locker code is…", or a thing and its denial."""
    phrases = languages()[fact.language].assistant
    text = " ".join(phrases.changes.sub(" ", fold(fact.text)).split())
    text = text if languages()[fact.language].about.space else text.replace(" ", "")
    single = next((found for pattern in phrases.single_valued if (found := pattern.match(text))), None)
    if single is None:
        return frozenset(content_stems(text))
    return frozenset({"=", *(content_stems(single["about"]) or {single["about"]})})
