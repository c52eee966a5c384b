"""Which words a fact, a reminder or an entry was made from, so that each can follow the other."""

from collections.abc import Iterable

from daystone.vault.database import LISTED, Database, as_json


class Sources:
    """A thing is named by its id. A source is the id of an utterance, which is a turn or an entry."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def link(self, thing: str, sources: Iterable[str]) -> None:
        links = [(thing, source) for source in sources if source != thing]
        self._database.run_many("INSERT OR IGNORE INTO sources VALUES (?, ?)", links)

    def of(self, things: Iterable[str]) -> list[str]:
        """The earliest first."""
        sql = f"SELECT source FROM sources WHERE thing IN {LISTED} ORDER BY rowid"
        return self._database.column(sql, (as_json(things),))

    def made_from(self, sources: Iterable[str]) -> set[str]:
        sql = f"SELECT thing FROM sources WHERE source IN {LISTED}"
        return set(self._database.column(sql, (as_json(sources),)))

    def in_use(self, ids: Iterable[str]) -> list[str]:
        """Those of them that anything was made from."""
        sql = f"SELECT DISTINCT source FROM sources WHERE source IN {LISTED}"
        return self._database.column(sql, (as_json(ids),))
