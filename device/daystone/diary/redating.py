"""Putting right the time of what was said while the clock was in doubt."""

from collections.abc import Mapping
from datetime import datetime, tzinfo

from daystone.base.moment import Moment
from daystone.diary.entries import Entries
from daystone.diary.keywords import KeywordIndex
from daystone.hardware.clock import Start
from daystone.vault.database import Database


class Redater:
    def __init__(self, database: Database, entries: Entries, keywords: KeywordIndex) -> None:
        self._database = database
        self._entries = entries
        self._keywords = keywords

    def redate(self, starts: Mapping[str, Start], zone: tzinfo) -> None:
        for table in ("entries", "turns"):
            doubted = f"SELECT id, boot, uptime, instant FROM {table} WHERE boot IS NOT NULL"
            for row_id, boot, uptime, instant in self._database.rows(doubted):
                if start := starts.get(boot):
                    moment = Moment(datetime.fromtimestamp(start.at + uptime, zone), str(zone))
                    if start.is_certain or moment.instant != instant:
                        self._move(table, row_id, moment, None if start.is_certain else boot)

    def _move(self, table: str, row_id: str, moment: Moment, boot: str | None) -> None:
        with self._database.transaction():
            self._database.rows(
                f"UPDATE {table} SET instant = ?, utc_offset = ?, zone = ?, clock_trusted = ?, boot = ?"
                " WHERE id = ?",
                (moment.instant, moment.offset_seconds, moment.zone, boot is None, boot, row_id),
            )
            self._database.rows(
                "UPDATE entries SET day = ? WHERE id = ?", (moment.diary_day.toordinal(), row_id)
            )
            # Its "yesterday" is another day now.
            for entry in self._entries.select("id = ?", (row_id,)):
                self._keywords.put(entry)
