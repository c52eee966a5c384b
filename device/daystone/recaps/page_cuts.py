"""An edited day page follows its entries.

The owner may have reworded what an entry said, so a sentence counts as that entry's if it has any word that
the page's other entries lack. It is cut out when the entry is hidden or deleted, waits beside that entry,
and comes back or is erased with it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import Any

import msgspec

from daystone.diary.entries import Entries
from daystone.diary.entry import Entry, Scope
from daystone.insight.noticing.reading import FEELINGS
from daystone.text.language import languages
from daystone.text.sentences import sentences
from daystone.text.words import content_stems
from daystone.vault.database import Database, as_json

_OF_PAGE = "page_day = ? AND kind = ?"
# Each gives a page's day and kind, and an entry.
_GONE = """SELECT day_pages.day, kind, seq FROM day_pages, json_each(sources) CROSS JOIN entries
    WHERE edited AND kind = ? AND seq = value AND NOT ({scope})"""
_RETURNED = """SELECT DISTINCT page_day, kind, seq FROM page_cuts CROSS JOIN entries
    WHERE kind = ? AND place IS NOT NULL AND seq = entry AND {scope}"""


@dataclass
class _Page:
    key: tuple[int, str]
    seqs: list[int]
    pieces: list[str]


class PageCuts:
    def __init__(self, database: Database, entries: Entries, scopes: Mapping[Any, Scope]) -> None:
        self._database = database
        self._entries = entries
        self._scopes = scopes

    def follow_entries(self) -> None:
        """Cut out what has left a page's audience, and put back what has returned to it."""
        if self._of_each_kind(_GONE) or self._of_each_kind(_RETURNED):
            with self._database.transaction():
                for day, kind, seq in self._of_each_kind(_GONE):
                    self._cut_out((day, kind), seq)
                for day, kind, seq in self._of_each_kind(_RETURNED):
                    self._put_back((day, kind), seq)

    def follow_correction(self, old: Entry, text: str) -> None:
        """What was corrected out never comes back, and the new sentences take its place."""
        sql = "SELECT day, kind FROM day_pages, json_each(sources) WHERE edited AND value = ?"
        for key in self._database.rows(sql, (old.seq,)):
            page = self._page(key)
            tells = _telling_of(old.text, [text, *self._other_texts(page, old.seq)])
            if places := self._cut(page, old.seq, tells, comes_back=False):
                known = "".join([old.text, *page.pieces])
                new = [_ended(piece) for piece in _pieces(text) if piece.strip() not in known]
                page.pieces[places[0] : places[0]] = new
                self._store(page)
        tells = _telling_of(old.text, [text])
        waiting = self._database.rows("SELECT rowid, text FROM page_cuts WHERE entry = ?", (old.seq,))
        corrected_out = [(row,) for row, cut in waiting if tells(cut)]
        self._database.run_many("UPDATE page_cuts SET place = NULL WHERE rowid = ?", corrected_out)

    def of(self, entry: Entry) -> list[str]:
        """The owner's own sentences that wait beside an entry."""
        sql = "SELECT DISTINCT trim(text, char(32, 10)) FROM page_cuts WHERE entry = ? ORDER BY rowid"
        return [cut for (cut,) in self._database.rows(sql, (entry.seq,)) if cut not in entry.text]

    def discard(self, day: date, kind: str) -> None:
        self._database.rows(f"DELETE FROM page_cuts WHERE {_OF_PAGE}", (day.toordinal(), kind))

    def _of_each_kind(self, query: str) -> list[tuple[int, str, int]]:
        queries = ((query.format(scope=scope.sql), kind) for kind, scope in self._scopes.items())
        return [row for sql, kind in queries for row in self._database.rows(sql, (kind,))]

    def _cut_out(self, key: tuple[int, str], seq: int) -> None:
        page, [entry] = self._page(key), self._entries.select("seq = ?", (seq,))
        tells = _telling_of(entry.text, self._other_texts(page, seq))
        self._cut(page, seq, lambda piece: tells(piece) or _only_lists_feelings(piece), comes_back=True)
        page.seqs = [it for it in page.seqs if it != seq]
        self._store(page)

    def _cut(self, page: _Page, seq: int, tells: Callable[[str], bool], comes_back: bool) -> list[int]:
        """Returns the places that were cut."""
        cuts = [(place, piece) for place, piece in enumerate(page.pieces) if tells(piece)]
        # A sentence that tells of two entries waits for both.
        sql = f"SELECT DISTINCT place, text FROM page_cuts WHERE {_OF_PAGE} AND place IS NOT NULL"
        earlier = [(place, piece) for place, piece in self._database.rows(sql, page.key) if tells(piece)]
        self._database.run_many(
            "INSERT INTO page_cuts VALUES (?, ?, ?, ?, ?)",
            [(*page.key, seq, place if comes_back else None, piece) for place, piece in (*cuts, *earlier)],
        )
        places = {place for place, _ in cuts}
        page.pieces = [piece for place, piece in enumerate(page.pieces) if place not in places]
        return sorted(places)

    def _put_back(self, key: tuple[int, str], seq: int) -> None:
        page = self._page(key)
        own = f"{_OF_PAGE} AND entry = ? AND place IS NOT NULL"
        sql = f"DELETE FROM page_cuts WHERE {own} RETURNING place, text"
        cuts = sorted(self._database.rows(sql, (*key, seq)))
        waiting = set(self._database.column(f"SELECT text FROM page_cuts WHERE {_OF_PAGE}", key))
        for place, piece in cuts:
            if piece not in waiting and piece not in page.pieces:
                page.pieces.insert(place, piece)
        page.seqs.append(seq)
        self._store(page)

    def _page(self, key: tuple[int, str]) -> _Page:
        """A page that is not edited counts as empty."""
        sql = "SELECT sources, text FROM day_pages WHERE day = ? AND kind = ? AND edited"
        [(seqs, text)] = self._database.rows(sql, key) or [("[]", "")]
        return _Page(key, msgspec.json.decode(seqs), [_ended(piece) for piece in _pieces(text)])

    def _other_texts(self, page: _Page, seq: int) -> list[str]:
        others = self._entries.by_seq([it for it in page.seqs if it != seq], self._scopes[page.key[1]])
        return [entry.text for entry in others]

    def _store(self, page: _Page) -> None:
        """With nothing left of the edit, the page is written afresh."""
        text = "".join(page.pieces)
        self._database.put("day_pages", *page.key, bool(text), as_json(page.seqs), text)


def quotes_from(text: str, entry: Entry) -> bool:
    return any(piece.strip() in entry.text for piece in _pieces(text))


def _telling_of(gone: str, staying: list[str]) -> Callable[[str], bool]:
    own_words = content_stems(gone).difference(*map(content_stems, staying))

    def tells(piece: str) -> bool:
        sentence = piece.strip()
        is_quoted = sentence in gone and not any(sentence in text for text in staying)
        return is_quoted or not own_words.isdisjoint(content_stems(sentence))

    return tells


def _only_lists_feelings(piece: str) -> bool:
    """As Daystone wrote it, from all of the day's entries together."""
    for language in languages().values():
        names = [language.say(f"feeling-{it}") for it in FEELINGS]
        held = sorted((name for name in names if name in piece), key=piece.index)
        if piece.strip() == language.say("page-feelings", names=language.listed(held)):
            return True
    return False


def _pieces(text: str) -> list[str]:
    """Each sentence, with the space after it."""
    starts = [0, *(start for start, _ in sentences(text, float("inf"))[1:])]
    return [text[start:stop] for start, stop in pairwise([*starts, len(text)]) if start < stop]


def _ended(piece: str) -> str:
    """So that it runs into no sentence that comes to follow it."""
    return piece if piece[-1].isspace() or piece[-1] in "。！？" else piece + "\n"
