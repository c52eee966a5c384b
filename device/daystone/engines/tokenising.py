"""Text as an embedder's token ids, with the start and end markers."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

Tokenise: TypeAlias = Callable[[str], list[int]]

_START, _END, _UNKNOWN = 0, 2, 3


def load_tokeniser(folder: Path) -> Tokenise:
    pieces = folder / "sentencepiece.bpe.model"
    return _from_pieces(pieces) if pieces.exists() else _from_json(folder / "tokenizer.json")


def _from_pieces(path: Path) -> Tokenise:
    """XLM-RoBERTa's vocabulary, in a fraction of the memory that its tokenizer.json takes."""
    from sentencepiece import SentencePieceProcessor

    processor = SentencePieceProcessor(model_file=str(path))
    # The model numbers the pieces one higher, to make room for its markers.
    return lambda text: [
        _START,
        *(piece + 1 if piece else _UNKNOWN for piece in processor.encode(text)),
        _END,
    ]


def _from_json(path: Path) -> Tokenise:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return lambda text: tokenizer.encode(text).ids
