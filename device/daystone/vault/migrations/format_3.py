"""People, moods, offers, day pages, reminders, facts and guests.

The owner's tables name entries without a foreign key, since a restore may bring them back in any order, or
salvage them without their entries. The trigger `entry_gone` erases their rows instead.
"""

from daystone.vault.migrations.counting import counting_changes

_OF_ENTRY = "entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE"
# A page with no text is written again.
_OUTDATE = """
    UPDATE day_pages SET text = '' WHERE day = {day} AND NOT edited AND text != '';
    DELETE FROM portraits WHERE {day} BETWEEN first_day AND last_day;"""
_READ_AGAIN = "INSERT OR IGNORE INTO unread VALUES ({seq});"

_OWNED = (
    """CREATE TABLE teachings (
        kind TEXT NOT NULL,
        subject TEXT NOT NULL,
        entry INTEGER NOT NULL,
        value TEXT NOT NULL,
        PRIMARY KEY (kind, subject, entry)
    ) STRICT""",
    "CREATE INDEX teachings_by_entry ON teachings (entry)",
    """CREATE TABLE keepings (
        entry INTEGER PRIMARY KEY,
        tier TEXT,
        counted_from INTEGER,
        extra_days INTEGER NOT NULL,
        kept_on INTEGER,
        shelf TEXT,
        shelved_on INTEGER
    ) STRICT""",
    "CREATE TABLE afterthoughts (entry INTEGER PRIMARY KEY, about INTEGER NOT NULL) STRICT",
    "CREATE INDEX afterthoughts_by_subject ON afterthoughts (about)",
    """CREATE TABLE day_pages (
        day INTEGER NOT NULL,
        kind TEXT NOT NULL,
        edited INTEGER NOT NULL,
        sources TEXT NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (day, kind)
    ) STRICT""",
    "CREATE INDEX day_pages_outdated ON day_pages (day) WHERE text = ''",
    """CREATE TABLE portraits (
        first_day INTEGER PRIMARY KEY,
        last_day INTEGER NOT NULL,
        portrait TEXT NOT NULL
    ) STRICT""",
    """CREATE TABLE reminders (
        id TEXT PRIMARY KEY,
        text TEXT NOT NULL,
        schedule TEXT NOT NULL,
        first_schedule TEXT NOT NULL,
        due INTEGER,
        due_in_zone TEXT NOT NULL,
        done_until INTEGER NOT NULL,
        snoozed_until INTEGER,
        told INTEGER,
        cancelled INTEGER,
        entry INTEGER,
        quote TEXT
    ) STRICT""",
    "CREATE INDEX reminders_by_due ON reminders (due) WHERE due IS NOT NULL",
    "CREATE INDEX reminders_by_entry ON reminders (entry) WHERE entry IS NOT NULL",
    """CREATE TABLE facts (
        id TEXT PRIMARY KEY,
        day INTEGER NOT NULL,
        language TEXT NOT NULL,
        text TEXT NOT NULL,
        replaced_by TEXT,
        forgotten INTEGER
    ) STRICT""",
    "CREATE TABLE profile (entry INTEGER PRIMARY KEY, topic TEXT NOT NULL) STRICT",
    *counting_changes("day_pages", "strftime('day_pages/%Y-%m', {row}.day + 1721425)"),
    *(
        statement
        for table in ("teachings", "keepings", "afterthoughts", "portraits", "reminders", "facts", "profile")
        for statement in counting_changes(table)
    ),
)

_THIS_DEVICES = (
    """CREATE TABLE offers (
        day INTEGER PRIMARY KEY,
        kind TEXT NOT NULL,
        subject TEXT NOT NULL,
        entries TEXT NOT NULL,
        asked INTEGER NOT NULL
    ) STRICT""",
    """CREATE TABLE guest_links (
        id TEXT PRIMARY KEY,
        audience TEXT NOT NULL,
        label TEXT NOT NULL,
        expires INTEGER NOT NULL
    ) STRICT""",
)

_DERIVED = (
    f"CREATE TABLE unread ({_OF_ENTRY} PRIMARY KEY) STRICT",
    "INSERT INTO unread SELECT seq FROM entries",
    f"""CREATE TABLE readings (
        {_OF_ENTRY} PRIMARY KEY,
        mood INTEGER,
        feelings TEXT NOT NULL,
        stance TEXT NOT NULL,
        pronoun TEXT,
        is_grave INTEGER NOT NULL,
        awaits_model INTEGER NOT NULL,
        details TEXT NOT NULL
    ) STRICT""",
    "CREATE INDEX readings_grave ON readings (entry) WHERE is_grave",
    "CREATE INDEX readings_awaiting ON readings (entry) WHERE awaits_model",
    f"""CREATE TABLE appearances (
        {_OF_ENTRY},
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        name TEXT NOT NULL,
        PRIMARY KEY (entry, kind, key)
    ) STRICT, WITHOUT ROWID""",
    "CREATE INDEX appearances_by_key ON appearances (key)",
    "CREATE INDEX entries_with_tags ON entries (day) WHERE tags IS NOT NULL",
    """CREATE VIEW set_aside AS
        WITH shelved AS (SELECT entry FROM keepings WHERE shelf IS NOT NULL),
        muted AS (SELECT subject FROM teachings WHERE kind = 'muted')
        SELECT entry FROM shelved
        UNION ALL SELECT entry FROM afterthoughts WHERE about IN shelved
        UNION ALL SELECT entry FROM appearances WHERE key IN (
            SELECT subject FROM muted
            UNION SELECT subject FROM teachings WHERE kind = 'same' AND value IN muted
        )
        UNION ALL SELECT entry FROM muted CROSS JOIN unread
            WHERE entry NOT IN (SELECT entry FROM readings)
        UNION ALL SELECT entry FROM readings WHERE is_grave
        UNION ALL SELECT entry FROM profile""",
)

_TRIGGERS = (
    f"CREATE TRIGGER entry_unread AFTER INSERT ON entries BEGIN {_READ_AGAIN.format(seq='new.seq')} END",
    f"CREATE TRIGGER entry_embedded AFTER INSERT ON passages BEGIN {_READ_AGAIN.format(seq='new.entry')} END",
    f"""CREATE TRIGGER entry_reworded AFTER UPDATE OF text, mood, mood_score ON entries BEGIN
        DELETE FROM readings WHERE entry = new.seq;
        DELETE FROM appearances WHERE entry = new.seq;
        UPDATE reminders SET quote = NULL WHERE entry = new.seq AND NOT instr(new.text, quote);
        {_READ_AGAIN.format(seq="new.seq")}
    END""",
    f"""CREATE TRIGGER entry_outdates AFTER UPDATE OF text, audience, trashed, day ON entries BEGIN
        {_OUTDATE.format(day="old.day")} {_OUTDATE.format(day="new.day")}
    END""",
    f"""CREATE TRIGGER entry_read AFTER INSERT ON readings BEGIN
        {_OUTDATE.format(day="(SELECT day FROM entries WHERE seq = new.entry)")}
        DELETE FROM recaps
        WHERE (SELECT day FROM entries WHERE seq = new.entry) BETWEEN first_day AND last_day;
    END""",
    """CREATE TRIGGER entry_made_secret AFTER UPDATE OF audience ON entries WHEN new.audience = 'secret' BEGIN
        UPDATE entries SET audience = 'secret'
        WHERE seq IN (SELECT entry FROM afterthoughts WHERE about = new.seq);
    END""",
    f"""CREATE TRIGGER entry_gone AFTER DELETE ON entries BEGIN
        {_OUTDATE.format(day="old.day")}
        DELETE FROM teachings WHERE entry = old.seq;
        DELETE FROM keepings WHERE entry = old.seq;
        DELETE FROM afterthoughts WHERE entry = old.seq OR about = old.seq;
        DELETE FROM profile WHERE entry = old.seq;
        UPDATE reminders SET entry = NULL, quote = NULL WHERE entry = old.seq;
    END""",
)

STATEMENTS = (*_OWNED, *_THIS_DEVICES, *_DERIVED, *_TRIGGERS)
