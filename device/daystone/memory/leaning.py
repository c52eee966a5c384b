"""Which way an entry leans, from low to glad, judged by its place in the embedder's space."""

from collections.abc import Callable, Sequence

from daystone.engines.embedder import Embedder


class Leaning:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder

    def direction(self, cancelled: Callable[[], bool]) -> bytes:
        return b""


def leaning(direction: bytes, vectors: Sequence[bytes]) -> float | None:
    return None
