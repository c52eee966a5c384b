"""The vector index: each entry in passages that the embedder can read whole."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from daystone.base.cancellation import raise_if
from daystone.base.errors import ModelMissingError
from daystone.engines.embedder import Embedder
from daystone.text.folding import simplified
from daystone.text.sentences import Span, halves, sentences
from daystone.vault.bookkeeping import Bookkeeping
from daystone.vault.database import Database

_EMBEDDER_KEY = "embedder"
_ENTRIES_A_BATCH = 64
_PASSAGES_BETWEEN_CHECKS = 4
_SPECIAL_TOKENS = 2


class VectorIndex:
    def __init__(self, database: Database, embedder: Embedder | None) -> None:
        self._database = database
        self._bookkeeping = Bookkeeping(database)
        self._embedder = embedder

    def waiting(self) -> int:
        return int(self._database.value("SELECT count(*) FROM unembedded"))

    def is_behind(self) -> bool:
        is_another_model = self._embedder and self._bookkeeping.get(_EMBEDDER_KEY) != self._embedder.identity
        return bool(is_another_model or self.waiting())

    def embed_some(self, batch: int = _ENTRIES_A_BATCH, cancelled: Callable[[], bool] | None = None) -> int:
        """Embed a batch of the entries that wait, newest first, and say how many there were."""
        if self._embedder is None:
            if self.waiting():
                raise ModelMissingError(
                    "Search uses keywords alone until `daystone models fetch` gets the embedder."
                )
            return 0
        self._start_again_if_model_changed(self._embedder)
        sql = "SELECT seq, text FROM unembedded JOIN entries ON seq = entry ORDER BY entry DESC LIMIT ?"
        waiting = self._database.rows(sql, (batch,))
        if not waiting:
            return 0
        spans = [passages(text, self._embedder) for _, text in waiting]
        texts = [text[slice(*span)] for (_, text), each in zip(waiting, spans, strict=True) for span in each]
        vectors = iter(_embedded([simplified(text) for text in texts], self._embedder, cancelled))
        with self._database.transaction():
            for (seq, text), each in zip(waiting, spans, strict=True):
                self._store(seq, text, [(seq, *span, _as_int8(next(vectors))) for span in each])
        return len(waiting)

    def similarities(self, text: str) -> list[tuple[int, float]]:
        """For each entry, the cosine between the text and its closest passage."""
        if self._embedder is None or self._bookkeeping.get(_EMBEDDER_KEY) != self._embedder.identity:
            return []
        return self._database.rows(
            "SELECT entry, 1 - min(vec_distance_cosine(vec_int8(vector), vec_int8(?)))"
            " FROM passages GROUP BY entry",
            (_as_int8(self._embedder.embed([simplified(text)])[0]),),
        )

    def _store(self, seq: int, text: str, rows: list[tuple[int, int, int, bytes]]) -> None:
        # Another process may have rewritten, erased or embedded the entry while the model ran.
        unchanged = "entry = (SELECT seq FROM entries WHERE seq = ? AND text = ?)"
        if self._database.rows(f"DELETE FROM unembedded WHERE {unchanged} RETURNING 1", (seq, text)):
            sql = "INSERT INTO passages (entry, start, stop, vector) VALUES (?, ?, ?, ?)"
            self._database.run_many(sql, rows)

    def _start_again_if_model_changed(self, embedder: Embedder) -> None:
        if self._bookkeeping.get(_EMBEDDER_KEY) != embedder.identity:
            with self._database.transaction():
                self._database.rows("DELETE FROM passages")
                self._database.rows("INSERT OR IGNORE INTO unembedded SELECT seq FROM entries")
                self._bookkeeping.put(_EMBEDDER_KEY, embedder.identity)


def _embedded(
    texts: list[str], embedder: Embedder, cancelled: Callable[[], bool] | None
) -> list[NDArray[np.float32]]:
    if cancelled is None:
        return list(embedder.embed(texts))
    vectors = []
    for start in range(0, len(texts), _PASSAGES_BETWEEN_CHECKS):
        raise_if(cancelled)
        vectors += list(embedder.embed(texts[start : start + _PASSAGES_BETWEEN_CHECKS]))
    return vectors


def passages(text: str, embedder: Embedder) -> list[Span]:
    """Whole sentences, packed up to the embedder's limit."""
    room = embedder.max_tokens - _SPECIAL_TOKENS
    packed: list[Span] = []
    used = 0
    for sentence in sentences(text):
        for span, tokens in _fitting(text, sentence, embedder, room):
            if packed and used + tokens <= room:
                packed[-1], used = (packed[-1][0], span[1]), used + tokens
            else:
                packed.append(span)
                used = tokens
    return packed


def _fitting(text: str, span: Span, embedder: Embedder, room: int) -> Iterator[tuple[Span, int]]:
    tokens = embedder.count_tokens(simplified(text[slice(*span)])) - _SPECIAL_TOKENS
    if tokens <= room or span[1] - span[0] < 2:
        yield span, tokens
    else:
        for half in halves(text, span):
            yield from _fitting(text, half, embedder, room)


def _as_int8(vector: NDArray[np.float32]) -> bytes:
    """A cosine ignores length, so each vector is stretched to use the whole range."""
    return bytes(np.round(vector * (127 / np.abs(vector).max())).astype(np.int8))
