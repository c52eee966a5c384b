"""An entry's sentiment, from low to glad, judged by its place in the embedder's space.

Three linear directions are fitted to each language's example sentences: one from low to glad; one from plain
to felt, without which a shopping list would seem low or glad too; and one towards self-harm.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from daystone.base.cancellation import raise_if
from daystone.engines.embedder import Embedder
from daystone.insight.noticing.locale_files import MoodExamples
from daystone.text.language import languages

Floats: TypeAlias = NDArray[np.floating]

_SENTENCES_BETWEEN_CHECKS = 8
_RIDGE = 4.0
# Of the examples, each left out of the fit in turn. Counting shared words does no better than chance.
_LEAST_ACCURACY = 0.68
# In log odds. About one ordinary entry in a thousand is beyond it.
_GRAVE = 3.0
_SIDES = {"glad": 1, "low": -1, "plain": 0}
_DIRECTIONS = 3
_STORED = np.dtype("<f4")


class MoodDirection:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        # These outlast an interruption, so that a busy owner cannot stop the fit from ever ending.
        self._vectors: list[Floats] = []

    def direction(self, cancelled: Callable[[], bool]) -> bytes:
        """Empty if this embedder cannot tell glad from low."""
        texts, kinds = zip(*sorted(_examples(), key=lambda example: len(example[0])), strict=True)
        while (done := len(self._vectors)) < len(texts):
            raise_if(cancelled)
            self._vectors += list(self._embedder.embed(texts[done : done + _SENTENCES_BETWEEN_CHECKS]))
        vectors, self._vectors = np.array(self._vectors, dtype=np.float64), []
        has_side = np.array([kind in _SIDES for kind in kinds])
        sides = np.array([_SIDES.get(kind, 0) for kind in kinds], dtype=np.float64)
        gladness, accuracy = _fitted(vectors[sides != 0], sides[sides != 0])
        if accuracy < _LEAST_ACCURACY:
            return b""
        feeling, _ = _fitted(vectors[has_side], np.where(sides[has_side] != 0, 1.0, -1.0))
        gravity, _ = _fitted(vectors, np.array([1.0 if kind == "grave" else -1.0 for kind in kinds]))
        return np.stack([gladness, feeling, gravity]).astype(_STORED).tobytes()


def sentiment_of(direction: bytes, vectors: Sequence[bytes]) -> float | None:
    """The chance that an entry is glad less the chance that it is low, from its passages' int8 vectors."""
    if (log_odds := _log_odds(direction, vectors)) is None:
        return None
    glad, felt, _ = _chance(log_odds).T
    # The passages that show feeling speak for the entry.
    return float(np.average((2 * glad - 1) * felt, weights=felt + 1e-6))


def sounds_grave(direction: bytes, vectors: Sequence[bytes]) -> bool:
    """Whether a passage is close to words of self-harm. It catches much that no pattern foresaw."""
    log_odds = _log_odds(direction, vectors)
    return log_odds is not None and bool(log_odds[:, -1].max() > _GRAVE)


def _log_odds(direction: bytes, vectors: Sequence[bytes]) -> Floats | None:
    """For each passage, along each direction."""
    size = len(direction) // (_DIRECTIONS * _STORED.itemsize) - 1
    if size < 1 or not vectors or any(len(vector) != size for vector in vectors):
        return None
    weights = np.frombuffer(direction, _STORED, count=_DIRECTIONS * (size + 1)).reshape(_DIRECTIONS, -1)
    rows = np.frombuffer(b"".join(vectors), np.int8).reshape(-1, size).astype(np.float32)
    rows /= np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1)
    log_odds: Floats = rows @ weights[:, :-1].T + weights[:, -1]
    return log_odds


def _examples() -> list[tuple[str, str]]:
    """Each with its kind."""
    return [
        (line, kind)
        for language in languages().values()
        for kind, lines in structs.asdict(language.data("lexicon/mood-examples.toml", MoodExamples)).items()
        for line in lines.splitlines()
        if line
    ]


def _fitted(vectors: Floats, sides: Floats) -> tuple[Floats, float]:
    """Weights for log odds, with the offset last, and how often they are right about an unseen example."""
    rows = np.column_stack([vectors, np.ones(len(vectors))])
    solver = np.linalg.solve(rows.T @ rows + _RIDGE * np.eye(rows.shape[1]), rows.T)
    weights = solver @ sides
    # Ridge regression gives the guess for each example, had it been left out, with no further fit.
    pull = np.einsum("ij,ji->i", rows, solver)
    unseen = (rows @ weights - pull * sides) / (1 - pull)
    high, low = unseen[sides > 0], unseen[sides < 0]
    # The log odds between two normal curves of one width, whatever the number of examples on each side.
    slope = (high.mean() - low.mean()) / max((high.var() + low.var()) / 2, 1e-6)
    weights *= slope
    weights[-1] -= slope * (high.mean() + low.mean()) / 2
    return weights, float(np.mean(unseen * sides > 0))


def _chance(log_odds: Floats) -> Floats:
    chance: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chance
