"""People, places and activities, and the entries through which they are linked."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from daystone.base.days import ALWAYS, Days
from daystone.diary.entry import Entry, Scope
from daystone.insight.noticing.person_keys import key_of
from daystone.insight.teachings import Teachings
from daystone.vault.database import LISTED, Database, as_json

# A name in so many of the latest entries is one to expect.
_FREQUENT, _LATEST_ENTRIES = 3, 400


@dataclass(frozen=True)
class Subject:
    # "person", "place" or "activity".
    kind: str
    key: str
    name: str = field(compare=False)
    # The entries that it is in, in order.
    seqs: tuple[int, ...] = field(compare=False)


class Subjects:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._teachings = Teachings(database)

    def put(self, entry: Entry, named: Iterable[tuple[str, str, str]]) -> None:
        """Each is a kind, a key and a name."""
        self._database.rows("DELETE FROM appearances WHERE entry = ?", (entry.seq,))
        self.add(entry, named)

    def add(self, entry: Entry, named: Iterable[tuple[str, str, str]]) -> None:
        sql = "INSERT OR IGNORE INTO appearances VALUES (?, ?, ?, ?)"
        self._database.run_many(sql, [(entry.seq, *each) for each in named])

    def within(self, days: Days, scope: Scope) -> list[Subject]:
        """The most often named first."""
        return self._gathered(f"day BETWEEN ? AND ? AND {scope.sql}", days.ordinals)

    def among(self, seqs: Iterable[int], scope: Scope) -> list[Subject]:
        return self._gathered(f"seq IN {LISTED} AND {scope.sql}", (as_json(seqs),))

    def of(self, entry: Entry) -> list[Subject]:
        """Each as the entry writes it, unless the owner has said what to call them."""
        return self._gathered("seq = ?", (entry.seq,))

    def person(self, name: str, scope: Scope, days: Days = ALWAYS) -> Subject | None:
        """By any of their names."""
        return self.find("person", key_of(name), scope, days)

    def find(self, kind: str, key: str, scope: Scope, days: Days = ALWAYS) -> Subject | None:
        found = self._gathered(
            f"kind = ? AND key IN {LISTED} AND +day BETWEEN ? AND ? AND {scope.sql}",
            (kind, as_json(self.keys_of(key) if kind == "person" else [key]), *days.ordinals),
            tables="appearances CROSS JOIN entries",
        )
        return next(iter(found), None)

    def every_key(self) -> list[tuple[str, str]]:
        """Each with its kind. Secret entries are among those behind them."""
        same = self._teachings.values("same")
        rows = self._database.rows("SELECT DISTINCT kind, key FROM appearances")
        return [(kind, same.get(key, key) if kind == "person" else key) for kind, key in rows]

    def keys_of(self, key: str) -> list[str]:
        """Every key of this person, the one that the others have joined first."""
        same = self._teachings.values("same")
        root = same.get(key, key)
        return [root, *(other for other, joined in same.items() if joined == root)]

    def muted_keys(self) -> set[str]:
        return {key for muted in self._teachings.values("muted") for key in self.keys_of(muted)}

    def frequent_names(self) -> dict[str, str]:
        """By key. Secret entries have no part in it, since a recogniser may echo a name that it expects."""
        rows = self._database.rows(
            "SELECT key, name FROM appearances WHERE kind = 'person' AND entry IN ("
            f" SELECT seq FROM entries WHERE {Scope.without_secrets().sql} ORDER BY day DESC LIMIT ?"
            ") GROUP BY key HAVING count(*) >= ? ORDER BY max(entry) DESC",
            (_LATEST_ENTRIES, _FREQUENT),
        )
        return dict(rows)

    def _gathered(
        self, condition: str, parameters: Sequence[object], tables: str = "entries CROSS JOIN appearances"
    ) -> list[Subject]:
        same = self._teachings.values("same")
        seqs: dict[tuple[str, str], dict[int, None]] = defaultdict(dict)
        names: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for seq, kind, key, name in self._database.rows(
            f"SELECT seq, kind, key, name FROM {tables} ON entry = seq WHERE {condition}"
            " ORDER BY day, instant, seq",
            parameters,
        ):
            which = kind, same.get(key, key) if kind == "person" else key
            seqs[which][seq] = None
            names[which][name] += 1
        called = {("person", key): name for key, name in self._teachings.values("name").items()}
        subjects = (Subject(*it, called.get(it) or _usual(names[it]), tuple(seqs[it])) for it in seqs)
        return sorted(subjects, key=lambda subject: -len(subject.seqs))


def of_kind(subjects: Iterable[Subject], *kinds: str, at_least: int = 1) -> list[Subject]:
    return [each for each in subjects if each.kind in kinds and len(each.seqs) >= at_least]


def _usual(names: Counter[str]) -> str:
    """One with a capital is what they are called: "Mum", rather than "mum" or "mother"."""
    return max(names, key=lambda name: (not name.islower(), names[name]))
