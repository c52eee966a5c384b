"""A publisher's download, read a little at a time so that a conversion fits a small machine."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (importing it teaches NumPy bfloat16)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

ROWS_AT_ONCE = 8192


class Checkpoint:
    def __init__(self, folder: Path) -> None:
        self.tokenizer_path = folder / "tokenizer.json"
        self.tokenizer_files = [self.tokenizer_path, *folder.glob("sentencepiece.bpe.model")]
        self._folder = folder
        self.config = self.read_json("config.json")
        with self._open() as weights:
            self.names = frozenset(weights.keys())

    def read_json(self, name: str) -> Any:
        return json.loads((self._folder / name).read_bytes())

    def tensor(self, name: str) -> NDArray[np.float32]:
        with self._open() as weights:
            return np.asarray(weights.get_tensor(name), dtype=np.float32)

    def row_blocks(self, name: str) -> Iterator[NDArray[np.float32]]:
        with self._open() as weights:
            rows = weights.get_slice(name).get_shape()[0]
        for first in range(0, rows, ROWS_AT_ONCE):
            with self._open() as weights:
                block = weights.get_slice(name)[first : min(first + ROWS_AT_ONCE, rows)]
            yield np.asarray(block, dtype=np.float32)

    def vocabulary(self) -> list[str]:
        """A token for every row of the embedding table, which may be longer than the tokenizer."""
        tokenizer = Tokenizer.from_file(str(self.tokenizer_path))
        tokens = map(tokenizer.id_to_token, range(self.config["vocab_size"]))
        # The empty token must stay: CTranslate2 knows a multilingual Whisper by it.
        return [f"<unused{row}>" if token is None else token for row, token in enumerate(tokens)]

    def _open(self) -> Any:
        # Opened for each read: the file is mapped, and its pages would otherwise pile up in this process.
        return safe_open(self._folder / "model.safetensors", framework="numpy")
