"""Which snapshots are kept."""

from collections.abc import Sequence

from daystone.backup.ledger import Snapshot

DAY = 24 * 3600
NEWEST_KEPT, DAILY_FOR_DAYS, KEPT_FOR_DAYS = 10, 7, 30


def to_drop(snapshots: Sequence[Snapshot], now: float) -> list[int]:
    """Takes them newest first. Age counts from when a snapshot was superseded, so the latest never ages."""
    dropped, days, weeks = [], set(), set()
    for place, snapshot in enumerate(snapshots):
        age = 0 if snapshot.superseded is None else (now - snapshot.superseded) / DAY
        day = snapshot.made // DAY
        is_wanted = place < NEWEST_KEPT or day // 7 not in weeks or (day not in days and age < DAILY_FOR_DAYS)
        if age >= KEPT_FOR_DAYS or not is_wanted:
            dropped.append(snapshot.generation)
        days.add(day)
        weeks.add(day // 7)
    return dropped
