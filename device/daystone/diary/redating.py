"""Putting right the time of what was said while the clock was in doubt."""

from collections.abc import Mapping
from datetime import datetime, tzinfo

from daystone.base.moment import Moment
from daystone.diary.entries import Entries
from daystone.hardware.clock import Start
from daystone.vault.database import Database


def redate(database: Database, entries: Entries, starts: Mapping[str, Start], zone: tzinfo) -> None:
    def move(table: str, row_id: str, moment: Moment, boot: str | None) -> None:
        change = "instant = ?, utc_offset = ?, zone = ?, clock_trusted = ?, boot = ?"
        values = (moment.instant, moment.offset_seconds, moment.zone, boot is None, boot)
        with database.transaction():
            database.rows(f"UPDATE {table} SET {change} WHERE id = ?", (*values, row_id))
            database.rows("UPDATE entries SET day = ? WHERE id = ?", (moment.diary_day.toordinal(), row_id))
            # Its "yesterday" is another day now.
            if entry := entries.anywhere(row_id):
                entries.keywords.put(entry)

    for table in ("entries", "turns"):
        doubted = f"SELECT id, boot, uptime, instant FROM {table} WHERE boot IS NOT NULL"
        for row_id, boot, uptime, instant in database.rows(doubted):
            if start := starts.get(boot):
                moment = Moment(datetime.fromtimestamp(start.at + uptime, zone), str(zone))
                if start.is_certain or moment.instant != instant:
                    move(table, row_id, moment, None if start.is_certain else boot)
