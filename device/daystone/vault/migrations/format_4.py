"""What follows an entry when it is hidden, corrected or erased, and requests that wait."""

from daystone.vault.migrations.counting import counting_changes

_OWNED = (
    "CREATE TABLE sources (thing TEXT NOT NULL, source TEXT NOT NULL, PRIMARY KEY (thing, source)) STRICT",
    "CREATE INDEX sources_by_source ON sources (source)",
    *(
        f"INSERT OR IGNORE INTO sources SELECT {table}.id, turns.id FROM turns JOIN {table}"
        f" WHERE intent = 'command' AND instr(turns.text, {table}.text) ORDER BY instant"
        for table in ("facts", "reminders")
    ),
    "CREATE TABLE waiting_requests (turn TEXT PRIMARY KEY) STRICT",
    """CREATE TABLE page_cuts (
        page_day INTEGER NOT NULL,
        kind TEXT NOT NULL,
        entry INTEGER NOT NULL,
        place INTEGER,
        text TEXT NOT NULL
    ) STRICT""",
    "CREATE INDEX page_cuts_by_entry ON page_cuts (entry)",
    "CREATE INDEX day_pages_edited ON day_pages (kind) WHERE edited",
    *(it for table in ("sources", "waiting_requests", "page_cuts") for it in counting_changes(table)),
)

_ERASING = (
    """CREATE TRIGGER entry_takes_cuts AFTER DELETE ON entries BEGIN
        DELETE FROM page_cuts
        WHERE (page_day, kind, text) IN (SELECT page_day, kind, text FROM page_cuts WHERE entry = old.seq);
    END""",
    """CREATE TRIGGER turn_gone AFTER DELETE ON turns BEGIN
        DELETE FROM waiting_requests WHERE turn = old.id;
    END""",
    *(
        f"CREATE TRIGGER {table}_take_sources AFTER DELETE ON {table}"
        " BEGIN DELETE FROM sources WHERE thing = old.id; END"
        for table in ("entries", "facts", "reminders")
    ),
)

_WITHDRAWING = {
    "entry_changed": "UPDATE OF audience, trashed, uncorrected ON entries",
    "entry_erased": "DELETE ON entries",
    "fact_changed": "UPDATE ON facts",
    "fact_erased": "DELETE ON facts",
    "reminder_changed": "UPDATE OF text, cancelled ON reminders",
    "reminder_erased": "DELETE ON reminders",
    "page_edited": "INSERT ON day_pages WHEN new.edited",
}
_THIS_DEVICES = (
    "CREATE TABLE withdrawals (id INTEGER PRIMARY KEY, count INTEGER NOT NULL) STRICT",
    *(
        f"CREATE TRIGGER {name}_withdraws AFTER {event}"
        " BEGIN INSERT INTO withdrawals VALUES (1, 1) ON CONFLICT DO UPDATE SET count = count + 1; END"
        for name, event in _WITHDRAWING.items()
    ),
)

STATEMENTS = (*_OWNED, *_ERASING, *_THIS_DEVICES)
