"""How the backup learns of changes. Released formats use this, so what it makes never changes."""


def counting_changes(table: str, part: str = "") -> list[str]:
    """Triggers that tell the backup which of its parts to look at. `part` is SQL about `{row}`."""
    part = part or f"'{table}'"
    count = f"INSERT INTO changes VALUES ({part}, 1) ON CONFLICT DO UPDATE SET revision = revision + 1;"
    rows = {"INSERT": ["new"], "UPDATE": ["old", "new"], "DELETE": ["old"]}
    return [
        f"INSERT OR IGNORE INTO changes SELECT {part.format(row=table)}, 1 FROM {table}",
        *(
            f"CREATE TRIGGER {table}_{event.lower()}_counted AFTER {event} ON {table}"
            f" BEGIN {' '.join(count.format(row=row) for row in rows[event])} END"
            for event in rows
        ),
    ]
