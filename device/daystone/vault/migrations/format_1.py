"""Entries, turns and their indexes."""

_FORGET_RECAPS = "DELETE FROM recaps WHERE {entry}.day BETWEEN first_day AND last_day;"

STATEMENTS = (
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
