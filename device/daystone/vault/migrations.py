"""The database's formats. Format N is what the first N migrations make; a released one is never edited."""

_FORGET_RECAPS = "DELETE FROM recaps WHERE {entry}.day BETWEEN first_day AND last_day;"

_FORMAT_1 = (
    """CREATE TABLE entries (
        seq INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        ref TEXT,
        instant INTEGER NOT NULL,
        utc_offset INTEGER NOT NULL,
        zone TEXT NOT NULL,
        clock_trusted INTEGER NOT NULL,
        boot TEXT,
        uptime REAL,
        day INTEGER NOT NULL,
        audience TEXT NOT NULL CHECK (audience IN ('secret', 'owner', 'family', 'friends', 'public')),
        language TEXT NOT NULL,
        origin TEXT NOT NULL,
        heard_by TEXT,
        settled INTEGER NOT NULL,
        trashed INTEGER,
        text TEXT NOT NULL,
        uncorrected TEXT
    ) STRICT""",
    "CREATE INDEX entries_by_day ON entries (day, instant, seq, audience, trashed)",
    "CREATE INDEX entries_by_instant ON entries (instant)",
    "CREATE INDEX entries_in_doubt ON entries (boot) WHERE boot IS NOT NULL",
    "CREATE INDEX entries_in_trash ON entries (trashed) WHERE trashed IS NOT NULL",
    "CREATE INDEX entries_unsettled ON entries (seq) WHERE NOT settled",
    """CREATE TABLE turns (
        id TEXT PRIMARY KEY,
        instant INTEGER NOT NULL,
        utc_offset INTEGER NOT NULL,
        zone TEXT NOT NULL,
        clock_trusted INTEGER NOT NULL,
        boot TEXT,
        uptime REAL,
        language TEXT NOT NULL,
        heard_by TEXT,
        intent TEXT NOT NULL,
        audience TEXT NOT NULL,
        ref TEXT,
        told INTEGER NOT NULL,
        counted_from INTEGER,
        text TEXT NOT NULL
    ) STRICT""",
    "CREATE INDEX turns_by_instant ON turns (instant)",
    "CREATE TABLE vocabulary (word TEXT PRIMARY KEY) STRICT",
    "CREATE TABLE attempts (job TEXT PRIMARY KEY, failures INTEGER NOT NULL, tried REAL NOT NULL) STRICT",
    "CREATE TABLE erased_recordings (id TEXT PRIMARY KEY) STRICT",
    "CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT",
    # Everything below is derived from the entries, and can be made again.
    "CREATE VIRTUAL TABLE keywords USING fts5 (words, sounds, tokenize='ascii')",
    "INSERT INTO keywords (keywords, rank) VALUES ('secure-delete', 1)",
    """CREATE TABLE mentioned_days (
        day INTEGER NOT NULL,
        entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
        PRIMARY KEY (day, entry)
    ) STRICT, WITHOUT ROWID""",
    "CREATE INDEX mentioned_days_by_entry ON mentioned_days (entry)",
    """CREATE TABLE passages (
        entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
        start INTEGER NOT NULL,
        stop INTEGER NOT NULL,
        vector BLOB NOT NULL,
        PRIMARY KEY (entry, start)
    ) STRICT, WITHOUT ROWID""",
    "CREATE TABLE unembedded (entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE) STRICT",
    """CREATE TABLE recaps (
        first_day INTEGER NOT NULL,
        last_day INTEGER NOT NULL,
        highlights TEXT NOT NULL,
        PRIMARY KEY (first_day, last_day)
    ) STRICT""",
    f"CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN {_FORGET_RECAPS.format(entry='new')} END",
    f"""CREATE TRIGGER entry_changed AFTER UPDATE ON entries BEGIN
        {_FORGET_RECAPS.format(entry="old")} {_FORGET_RECAPS.format(entry="new")}
    END""",
    f"""CREATE TRIGGER entry_erased AFTER DELETE ON entries BEGIN
        DELETE FROM keywords WHERE rowid = old.seq; {_FORGET_RECAPS.format(entry="old")}
    END""",
)


def _counting_changes(table: str, part: str = "") -> list[str]:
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


_OF_TARGET = "target TEXT NOT NULL REFERENCES targets ON DELETE CASCADE"

_FORMAT_2 = (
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
    *_counting_changes("entries", "strftime('entries/%Y-%m', {row}.day + 1721425)"),
    *_counting_changes("turns"),
    *_counting_changes("vocabulary"),
    *_counting_changes("notes"),
    *_counting_changes("imports"),
    *_counting_changes("targets"),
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

MIGRATIONS = (_FORMAT_1, _FORMAT_2)
