"""The entries table. Anyone may read it; the scribe alone changes an entry's words, day or audience."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from datetime import date
from typing import Any

import msgspec

from daystone.base.days import Days
from daystone.base.errors import BadInputError
from daystone.base.moment import MOMENT_COLUMNS, Moment
from daystone.diary.entry import Entry, History, Marks, Scope, Utterance
from daystone.diary.keywords import KeywordIndex
from daystone.vault.database import LISTED, Database, Parameters, as_json

# About twenty hours of speech.
LONGEST_ENTRY = 1_000_000

_MARKS = "tags, starred, mood, mood_score, original"
# The markup of a corrected entry would still hold the words that were taken out.
_COLUMNS = (
    f"seq, id, ref, {MOMENT_COLUMNS}, entries.day, audience, language, heard_by, text,"
    " tags, starred, mood, mood_score, iif(uncorrected IS NULL, original, NULL)"
)
_PLACE = "(day, instant, seq)"
_FORWARDS = "ORDER BY entries.day, instant, seq"
_BACKWARDS = "ORDER BY entries.day DESC, instant DESC, seq DESC"
_PAGE = 500


class Entries:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.keywords = KeywordIndex(database)

    def add(self, said: Utterance) -> Entry:
        """Durable, and searchable by keyword, on return. Vectors follow."""
        check_text(said.text)
        dating = (*said.moment.row, said.day.toordinal())
        source = (said.origin, said.heard_by, said.settled or not said.heard_by, said.import_id)
        marks = (as_json(said.marks.tags) if said.marks.tags else None, *astuple(said.marks)[1:])
        words = (said.language, said.text, said.history.uncorrected if said.history else None)
        values = (said.id, said.ref, said.audience, *dating, *source, *marks, *words)
        with self._database.transaction():
            [row] = self._database.rows(
                f"INSERT INTO entries (id, ref, audience, {MOMENT_COLUMNS}, day,"
                f" origin, heard_by, settled, import_id, {_MARKS}, language, text, uncorrected)"
                f" VALUES ({', '.join('?' * len(values))}) RETURNING {_COLUMNS}",
                values,
            )
            return self._indexed(_entry(row))

    def rewrite(self, entry: Entry, text: str, language: str, heard_by: str) -> None:
        """A better hearing. If the owner has corrected the entry, even a moment ago, their text stays."""
        with self._database.transaction():
            heard = "UPDATE entries SET heard_by = ?, settled = 1 WHERE seq = ?"
            self._database.rows(heard, (heard_by, entry.seq))
            self._change(entry, "text = ?, language = ?", text, language, unless_corrected=True)

    def reread(self, entry: Entry, said: Utterance) -> None:
        """Other words from the same imported original. The owner's correction stays."""
        change = "text = ?, language = ?, original = ?"
        self._change(entry, change, said.text, said.language, said.marks.original, unless_corrected=True)

    def correct(self, entry: Entry, text: str, language: str) -> None:
        """The owner's text, which always wins. What it replaced stays beside it."""
        check_text(text)
        change = "uncorrected = coalesce(uncorrected, text), text = ?, language = ?, settled = 1"
        self._change(entry, change, text, language)

    def move(self, entry: Entry, moment: Moment, day: date) -> None:
        """To the time that the owner gives, which no clock then puts right."""
        self._change(entry, f"({MOMENT_COLUMNS}, day) = (?, ?, ?, ?, ?, ?, ?)", *moment.row, day.toordinal())

    def index_all(self) -> None:
        """After a restore, which brings back the entries alone."""
        seq = 0
        while page := self.select(f"seq > ? ORDER BY seq LIMIT {_PAGE}", (seq,)):
            with self._database.transaction():
                for entry in page:
                    self._indexed(entry)
            seq = page[-1].seq

    def index(self, ids: Sequence[str]) -> None:
        """Those that were put back from a backup."""
        for entry in self.select(f"id IN {LISTED}", (as_json(ids),)):
            self._indexed(entry)

    def heard_in_haste(self) -> Entry | None:
        return self.one("NOT settled AND trashed IS NULL ORDER BY seq")

    def settle(self, entry: Entry) -> None:
        self._database.rows("UPDATE entries SET settled = 1 WHERE seq = ?", (entry.seq,))

    def set_audience(self, entry: Entry, audience: str) -> None:
        sql = "UPDATE entries SET audience = ?1 WHERE seq = ?2 AND audience != ?1"
        self._database.rows(sql, (audience, entry.seq))

    def set_mood(self, entry: Entry, mood: str | None, score: int | None) -> None:
        """The owner's own word for it, which wins over any reading."""
        sql = "UPDATE entries SET mood = ?, mood_score = ? WHERE seq = ?"
        self._database.rows(sql, (mood, score, entry.seq))

    def set_tags(self, entry: Entry, tags: Sequence[str]) -> None:
        self._change(entry, "tags = ?", as_json(tags) if tags else None)

    def holds(self, entry_id: str) -> bool:
        return bool(self._database.value("SELECT 1 FROM entries WHERE id = ?", (entry_id,)))

    def count(self, scope: Scope) -> int:
        return int(self._database.value(f"SELECT count(*) FROM entries WHERE {scope.sql}"))

    def history(self, entry: Entry) -> tuple[History, bool]:
        """And whether its text is settled."""
        sql = "SELECT origin, uncorrected, settled FROM entries WHERE seq = ?"
        [(origin, uncorrected, settled)] = self._database.rows(sql, (entry.seq,))
        return History(entry.day, origin, uncorrected), bool(settled)

    def by_id(self, entry_id: str, scope: Scope) -> Entry | None:
        return self.one(f"id = ? AND {scope.sql}", (entry_id,))

    def by_start_of_id(self, start: str, scope: Scope) -> list[Entry]:
        """Two at most, which shows that the start is too short."""
        return self.select(f"id >= ?1 AND id < ?1 || '~' AND {scope.sql} LIMIT 2", (start.lower(),))

    def anywhere(self, entry_id: str) -> Entry | None:
        """Whatever its audience, and in the trash too."""
        return self.one("id = ?", (entry_id,))

    def by_seq(self, seqs: Sequence[int], scope: Scope) -> list[Entry]:
        """In the order given."""
        found = self.select(f"seq IN {LISTED} AND {scope.sql}", (as_json(seqs),))
        entries = {entry.seq: entry for entry in found}
        return [entries[seq] for seq in seqs if seq in entries]

    def in_order(self, seqs: Sequence[int]) -> list[int]:
        sql = f"SELECT seq FROM entries WHERE seq IN {LISTED} {_FORWARDS}"
        return self._database.column(sql, (as_json(seqs),))

    def outline(self, days: Days, scope: Scope) -> list[tuple[int, int]]:
        """The sequence number and day ordinal of each entry, in order, without reading any text."""
        sql = f"SELECT seq, day FROM entries WHERE day BETWEEN ? AND ? AND {scope.sql} {_FORWARDS}"
        return self._database.rows(sql, days.ordinals)

    def seqs_within(self, days: Days, scope: Scope) -> list[int]:
        return [seq for seq, _ in self.outline(days, scope)]

    def within(self, days: Days, scope: Scope, limit: int = -1) -> list[Entry]:
        condition = f"day BETWEEN ? AND ? AND {scope.sql} {_FORWARDS} LIMIT ?"
        return self.select(condition, (*days.ordinals, limit))

    def looking_back_on(self, days: Days, scope: Scope) -> list[Entry]:
        """Later entries that speak of these days, as in "yesterday I went to the dentist"."""
        mentioning = "seq IN (SELECT entry FROM mentioned_days WHERE day BETWEEN ?1 AND ?2)"
        return self.select(f"{mentioning} AND +day > ?2 AND {scope.sql} ORDER BY instant", days.ordinals)

    def nearest(self, day: date, reach: int, scope: Scope) -> date | None:
        """The closest day that has an entry; the earlier of two."""
        ordinal = self._database.value(
            f"SELECT day FROM entries WHERE day BETWEEN ?1 - ?2 AND ?1 + ?2 AND {scope.sql}"
            " ORDER BY abs(day - ?1), day LIMIT 1",
            (day.toordinal(), reach),
        )
        return date.fromordinal(ordinal) if ordinal else None

    def first(self, scope: Scope) -> Entry | None:
        return self.one(f"{scope.sql} {_FORWARDS}")

    def last(self, scope: Scope) -> Entry | None:
        return self.one(f"{scope.sql} {_BACKWARDS}")

    def last_added(self, scope: Scope) -> Entry | None:
        return self.one(f"{scope.sql} AND origin != 'imported' ORDER BY instant DESC, seq DESC")

    def after(self, entry: Entry, scope: Scope) -> Entry | None:
        return self.one(f"{_PLACE} > (?, ?, ?) AND {scope.sql} {_FORWARDS}", _place(entry))

    def before(self, entry: Entry, scope: Scope) -> Entry | None:
        return self.one(f"{_PLACE} < (?, ?, ?) AND {scope.sql} {_BACKWARDS}", _place(entry))

    def newest_first(self, scope: Scope, limit: int, before: Entry | None = None) -> list[Entry]:
        place = _place(before) if before else (date.max.toordinal(), 0, 0)
        return self.select(f"{_PLACE} < (?, ?, ?) AND {scope.sql} {_BACKWARDS} LIMIT ?", (*place, limit))

    def oldest_first(self, scope: Scope) -> Iterator[Entry]:
        place = (-(2**63), 0)
        following = f"(instant, seq) > (?, ?) AND {scope.sql} ORDER BY instant, seq LIMIT {_PAGE}"
        while page := self.select(following, place):
            yield from page
            place = (page[-1].moment.instant, page[-1].seq)

    def select(self, condition: str, parameters: Parameters = ()) -> list[Entry]:
        """For this package's other tables; the condition decides what is seen."""
        rows = self._database.rows(f"SELECT {_COLUMNS} FROM entries WHERE {condition}", parameters)
        return [_entry(row) for row in rows]

    def one(self, condition: str, parameters: Parameters = ()) -> Entry | None:
        return next(iter(self.select(f"{condition} LIMIT 1", parameters)), None)

    def _change(self, entry: Entry, change: str, *values: object, unless_corrected: bool = False) -> None:
        which = "seq = ? AND uncorrected IS NULL" if unless_corrected else "seq = ?"
        sql = f"UPDATE entries SET {change} WHERE {which} RETURNING {_COLUMNS}"
        with self._database.transaction():
            for row in self._database.rows(sql, (*values, entry.seq)):
                self._indexed(_entry(row))

    def _indexed(self, entry: Entry) -> Entry:
        self.keywords.put(entry)
        self._database.rows("DELETE FROM passages WHERE entry = ?", (entry.seq,))
        self._database.rows("INSERT OR IGNORE INTO unembedded VALUES (?)", (entry.seq,))
        return entry


def check_text(text: str) -> None:
    if not text.strip():
        raise BadInputError("The text is empty.")
    if len(text) > LONGEST_ENTRY:
        raise BadInputError(
            f"The text is longer than {LONGEST_ENTRY:,} characters. Split it into parts.", trouble="too-long"
        )
    try:
        text.encode()
    except UnicodeEncodeError:
        raise BadInputError("The text is not valid UTF-8. Check the terminal's encoding.") from None


def _entry(row: Sequence[Any]) -> Entry:
    tags = msgspec.json.decode(row[14], type=tuple[str, ...]) if row[14] else ()
    marks = Marks(tags, bool(row[15]), row[16], row[17], row[18])
    moment, day = Moment.from_row(row[3:9]), date.fromordinal(row[9])
    return Entry(row[0], row[1], row[2], moment, day, row[10], row[11], row[12], row[13], marks)


def _place(entry: Entry) -> tuple[int, int, int]:
    return entry.day.toordinal(), entry.moment.instant, entry.seq
