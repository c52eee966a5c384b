"""Deleted entries, which wait unseen until they are restored or erased."""

from collections.abc import Sequence

from daystone.base.moment import Moment
from daystone.diary.entries import Entries
from daystone.diary.entry import Entry
from daystone.diary.shredder import Shredder
from daystone.vault.bookkeeping import Bookkeeping
from daystone.vault.database import LISTED, Database, as_json

_CLEAN_UP_KEY = "latest clean-up"


class Trash:
    def __init__(self, database: Database, entries: Entries, shredder: Shredder) -> None:
        self._database = database
        self._entries = entries
        self._shredder = shredder

    def put(self, seqs: Sequence[int], now: Moment) -> int:
        sql = f"UPDATE entries SET trashed = ? WHERE trashed IS NULL AND seq IN {LISTED} RETURNING 1"
        return len(self._database.rows(sql, (now.instant, as_json(seqs))))

    def restore(self, seqs: Sequence[int]) -> int:
        sql = f"UPDATE entries SET trashed = NULL WHERE trashed IS NOT NULL AND seq IN {LISTED} RETURNING 1"
        return len(self._database.rows(sql, (as_json(seqs),)))

    def record_clean_up(self, now: Moment) -> None:
        Bookkeeping(self._database).put(_CLEAN_UP_KEY, str(now.instant))

    def take_clean_up(self) -> list[int]:
        """What the latest clean-up moved, once."""
        instant = int(Bookkeeping(self._database).take(_CLEAN_UP_KEY) or 0)
        return self._database.column("SELECT seq FROM entries WHERE trashed = ?", (instant,))

    def contents(self, since: Moment | None = None) -> list[Entry]:
        """In the order deleted."""
        earliest = since.instant if since else -(2**63)
        return self._entries.select("trashed >= ? ORDER BY trashed, seq", (earliest,))

    def latest(self, count: int, skip: int = 0) -> list[Entry]:
        order = "ORDER BY trashed DESC, seq DESC LIMIT ? OFFSET ?"
        return self._entries.select(f"trashed IS NOT NULL {order}", (count, skip))

    def count(self) -> int:
        return int(self._database.value("SELECT count(*) FROM entries WHERE trashed IS NOT NULL"))

    def by_id(self, entry_id: str) -> Entry | None:
        return self._entries.one("id = ? AND trashed IS NOT NULL", (entry_id,))

    def ids(self) -> list[str]:
        return self._database.column("SELECT id FROM entries WHERE trashed IS NOT NULL")

    def erase(self) -> int:
        """Triggers and foreign keys take each entry's index rows, vectors and recaps with it."""
        return self._shredder.erase("entries", "trashed IS NOT NULL")
