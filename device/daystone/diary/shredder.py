"""Erasing rows together with their recordings, so that a power cut cannot leave one without the other."""

from typing import Literal

from daystone.vault.bookkeeping import Bookkeeping
from daystone.vault.damaged_databases import DamagedDatabases
from daystone.vault.database import Database, Parameters
from daystone.vault.recordings import Recordings

# While a repair waits for a backup, its record gets a line for each id erased, so that none is fetched back.
ERASURES_LISTED_IN = "shortfall "


class Shredder:
    def __init__(self, database: Database, recordings: Recordings) -> None:
        self._database = database
        self._recordings = recordings

    def erase(self, table: Literal["entries", "turns"], condition: str, parameters: Parameters = ()) -> int:
        """Call `finish` once this is committed."""
        sql = f"DELETE FROM {table} WHERE {condition} RETURNING id, heard_by"
        with self._database.transaction():
            erased = self._database.rows(sql, parameters)
            recorded = [(row_id,) for row_id, heard_by in erased if heard_by]
            self._database.run_many("INSERT OR IGNORE INTO erased_recordings VALUES (?)", recorded)
            if lines := "".join(f"\n{row_id}" for row_id, _ in erased):
                Bookkeeping(self._database).add_to_all(ERASURES_LISTED_IN, lines)
        return len(erased)

    def erase_old_copies(self) -> None:
        """Whatever was erased may still be in the log, or in a damaged file that a repair set aside."""
        self._database.erase_history()
        DamagedDatabases(self._database.path).erase()

    def finish(self) -> None:
        """Unlink the recordings of the rows that are gone."""
        for recording_id in self._database.column("SELECT id FROM erased_recordings"):
            self._recordings.erase(recording_id)
            self._database.rows("DELETE FROM erased_recordings WHERE id = ?", (recording_id,))
