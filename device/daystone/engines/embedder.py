"""Texts as unit vectors, so that a question finds an entry by its meaning in either language."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from daystone.base.errors import ModelMissingError
from daystone.engines.loading import on_first_use

# Text as token ids, with the start and end markers.
Tokenise: TypeAlias = Callable[[str], list[int]]

# Small, so that a question never waits long behind a batch of background indexing.
BATCH_SIZE = 8
SAMPLE_COUNT = 32
SAMPLE_BYTES = 4096
_START, _END, _UNKNOWN = 0, 2, 3


class Embedder(Protocol):
    @property
    def identity(self) -> str:
        """Changes when the model does. Vectors of different identities cannot be compared."""

    @property
    def max_tokens(self) -> int:
        """A text whose `count_tokens` is above this is cut short by `embed`."""

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row of length 1 for each text, in order."""

    def count_tokens(self, text: str) -> int: ...


class SentenceEmbedder:
    """A BERT sentence model in CTranslate2's format, mean-pooled. Loads on first use; thread-safe."""

    max_tokens = 128

    def __init__(self, path: Path) -> None:
        self._path = path
        self._tokeniser = on_first_use(lambda: load_tokeniser(path))
        self._encoder = on_first_use(lambda: _load_encoder(path))

    @cached_property
    def identity(self) -> str:
        """Made from samples of the weights, so it is the same wherever the model is copied."""
        weights = self._path / "model.bin"
        try:
            size = weights.stat().st_size
            digest = hashlib.sha256(str(size).encode())
            with weights.open("rb") as file:
                for sample in range(SAMPLE_COUNT):
                    file.seek(size * sample // SAMPLE_COUNT)
                    digest.update(file.read(SAMPLE_BYTES))
        except OSError:
            raise _unusable(self._path) from None
        return digest.hexdigest()[:16]

    def count_tokens(self, text: str) -> int:
        """Counts the start and end markers too, as `max_tokens` does."""
        return len(self._tokenise(text))

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        if not texts:
            return self.embed([""])[:0]
        tokens = [self._shortened(self._tokenise(text)) for text in texts]
        # A batch is padded to its longest text, so texts of like length go together.
        order = np.argsort([len(ids) for ids in tokens], kind="stable")
        batches = (order[first : first + BATCH_SIZE] for first in range(0, len(order), BATCH_SIZE))
        by_length = np.concatenate([self._encode([tokens[index] for index in batch]) for batch in batches])
        vectors: NDArray[np.float32] = by_length[np.argsort(order)]
        return vectors

    def _tokenise(self, text: str) -> list[int]:
        # A lone surrogate, which a badly decoded argument can hold, is an error to the tokenizer.
        return self._tokeniser()(text.encode(errors="replace").decode())

    def _shortened(self, ids: list[int]) -> list[int]:
        return ids if len(ids) <= self.max_tokens else ids[: self.max_tokens - 1] + ids[-1:]

    def _encode(self, batch: list[list[int]]) -> NDArray[np.float32]:
        encoder = self._encoder()
        try:
            states = np.asarray(encoder.forward_batch(batch).last_hidden_state, dtype=np.float32)
        except (RuntimeError, ValueError):
            raise _unusable(self._path) from None
        means = np.stack([states[row, : len(ids)].mean(axis=0) for row, ids in enumerate(batch)])
        vectors: NDArray[np.float32] = means / np.linalg.norm(means, axis=1, keepdims=True)
        return vectors


def load_tokeniser(folder: Path) -> Tokenise:
    pieces = folder / "sentencepiece.bpe.model"
    try:
        return _from_pieces(pieces) if pieces.exists() else _from_json(folder / "tokenizer.json")
    except Exception:  # The libraries raise nothing narrower.
        raise _unusable(folder) from None


def _from_pieces(path: Path) -> Tokenise:
    """XLM-RoBERTa's vocabulary, in a fraction of the memory that its tokenizer.json takes."""
    from sentencepiece import SentencePieceProcessor

    pieces = SentencePieceProcessor(model_file=str(path)).encode
    # The model numbers the pieces one higher, to make room for its markers.
    return lambda text: [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces(text)), _END]


def _from_json(path: Path) -> Tokenise:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return lambda text: tokenizer.encode(text).ids


def _load_encoder(folder: Path) -> Any:
    import ctranslate2

    try:
        return ctranslate2.Encoder(str(folder), device="cpu", compute_type="int8")
    except (RuntimeError, ValueError, IndexError, MemoryError):
        raise _unusable(folder) from None


def _unusable(folder: Path) -> ModelMissingError:
    return ModelMissingError(
        f"The embedder in {folder} cannot be loaded. "
        "Replace it, or delete that folder and run `daystone models fetch`."
    )
