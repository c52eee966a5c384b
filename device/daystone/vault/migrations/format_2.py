"""Imports and backups."""

from daystone.vault.migrations.counting import counting_changes

_OF_TARGET = "target TEXT NOT NULL REFERENCES targets ON DELETE CASCADE"

STATEMENTS = (
    "ALTER TABLE entries ADD COLUMN tags TEXT",
    "ALTER TABLE entries ADD COLUMN starred INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE entries ADD COLUMN mood TEXT",
    "ALTER TABLE entries ADD COLUMN mood_score INTEGER",
    "ALTER TABLE entries ADD COLUMN original TEXT",
    "ALTER TABLE entries ADD COLUMN import_id TEXT",
    "CREATE INDEX entries_by_import ON entries (import_id, trashed) WHERE import_id IS NOT NULL",
    """CREATE TABLE imports (
        id TEXT PRIMARY KEY,
        source TEXT NOT NULL,
        time TEXT NOT NULL,
        state TEXT NOT NULL
    ) STRICT""",
    """CREATE TABLE targets (
        id TEXT PRIMARY KEY,
        address TEXT NOT NULL UNIQUE,
        user TEXT NOT NULL,
        password TEXT NOT NULL,
        ssh_key TEXT NOT NULL,
        pin TEXT NOT NULL,
        holds_key INTEGER NOT NULL
    ) STRICT""",
    # Everything below is this device's own record of its backups.
    "CREATE TABLE changes (part TEXT PRIMARY KEY, revision INTEGER NOT NULL) STRICT, WITHOUT ROWID",
    *counting_changes("entries", "strftime('entries/%Y-%m', {row}.day + 1721425)"),
    *counting_changes("turns"),
    *counting_changes("vocabulary"),
    *counting_changes("notes"),
    *counting_changes("imports"),
    *counting_changes("targets"),
    f"""CREATE TABLE backup_state (
        {_OF_TARGET} PRIMARY KEY,
        shelf TEXT NOT NULL,
        since REAL NOT NULL,
        succeeded REAL,
        sampled REAL,
        tried REAL,
        failures INTEGER NOT NULL DEFAULT 0,
        trouble TEXT NOT NULL DEFAULT '',
        rest_seconds REAL NOT NULL DEFAULT 0,
        requested INTEGER NOT NULL DEFAULT 0,
        revision TEXT NOT NULL DEFAULT '',
        key_sent TEXT,
        reminded REAL
    ) STRICT""",
    f"""CREATE TABLE backup_snapshots (
        {_OF_TARGET},
        generation INTEGER NOT NULL,
        made REAL NOT NULL,
        superseded REAL,
        contents TEXT NOT NULL,
        PRIMARY KEY (target, generation)
    ) STRICT, WITHOUT ROWID""",
    f"""CREATE TABLE backup_files (
        {_OF_TARGET},
        path TEXT NOT NULL,
        name TEXT NOT NULL,
        recordings INTEGER NOT NULL,
        size INTEGER NOT NULL DEFAULT 0,
        state TEXT NOT NULL DEFAULT 'intended',
        checked REAL,
        first INTEGER,
        last INTEGER,
        PRIMARY KEY (target, path)
    ) STRICT, WITHOUT ROWID""",
    f"""CREATE TABLE backup_parts (
        {_OF_TARGET},
        part TEXT NOT NULL,
        revision TEXT NOT NULL,
        file TEXT,
        entries INTEGER NOT NULL,
        PRIMARY KEY (target, part)
    ) STRICT, WITHOUT ROWID""",
    f"""CREATE TABLE backup_packed (
        {_OF_TARGET},
        part TEXT NOT NULL,
        recording TEXT NOT NULL,
        pack TEXT NOT NULL,
        PRIMARY KEY (target, part, recording)
    ) STRICT, WITHOUT ROWID""",
)
