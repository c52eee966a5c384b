"""Whisper's encoder and decoder, called apart so that one encoding serves language choice and decoding."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from daystone.audio import SPEECH_RATE, Samples
from daystone.base.errors import ModelMissingError

FULL_SECONDS = 30

# Without a folder or its tokenizer, faster-whisper would go to the network for them.
_FILES = ("model.bin", "config.json", "tokenizer.json")
_CONTEXT_TOKENS = 448


@dataclass(frozen=True)
class Decoded:
    text: str
    confidence: float  # mean log probability of a token
    no_speech: float
    cut_off: bool
    end_seconds: float | None  # where in the sound the text ends, if Whisper says
    tokens: int = 1


class Whisper:
    def __init__(self, path: Path) -> None:
        advice = f"The speech recognition model in {path} %s. Run `daystone models fetch`."
        if not all((path / name).is_file() for name in _FILES):
            raise ModelMissingError(advice % "is missing or incomplete")
        from faster_whisper import WhisperModel

        try:
            self._model = WhisperModel(str(path), device="cpu", compute_type="int8", local_files_only=True)
        except Exception as error:  # the tokenizer library raises a bare Exception
            raise ModelMissingError(advice % "does not load") from error
        self._tokenizers: dict[str, Any] = {}

    def encode(self, samples: Samples, seconds: int) -> object:
        """Pads the samples with silence to `seconds`, which sets the cost."""
        padded = np.pad(samples, (0, seconds * SPEECH_RATE - len(samples)))
        return self._model.encode(self._model.feature_extractor(padded, padding=0))

    def languages(self, encoded: object) -> dict[str, float]:
        """The probability of every language that Whisper knows, by its code."""
        found = self._model.model.detect_language(encoded)[0]
        return {token.strip("<|>"): probability for token, probability in found}

    def decode(
        self, encoded: object, language: str, prompt: str, beams: int, most_tokens: int
    ) -> list[Decoded]:
        """One for each beam, the likeliest first."""
        from faster_whisper.transcribe import get_suppressed_tokens

        tokenizer = self._tokenizer(language)
        style = tokenizer.encode(" " + prompt) if prompt else []
        # Made to write timestamps, Whisper skips fewer sentences, and shows where it stopped.
        start = self._model.get_prompt(tokenizer, style, without_timestamps=False)
        # CTranslate2 gives new tokens at most half of max_length, and no more than the prompt leaves.
        length = min(most_tokens + max(most_tokens, len(start)), _CONTEXT_TOKENS)
        [result] = self._model.model.generate(
            encoded,
            [start],
            beam_size=beams,
            num_hypotheses=beams,
            max_length=length,
            return_scores=True,
            return_no_speech_prob=True,
            suppress_tokens=get_suppressed_tokens(tokenizer, [-1]),
        )
        found = []
        for tokens, score in zip(result.sequences_ids, result.scores, strict=True):
            last_tick = tokens[-1] - tokenizer.timestamp_begin if tokens else 0
            found.append(
                Decoded(
                    text=tokenizer.decode(tokens).replace("\N{REPLACEMENT CHARACTER}", "").strip(),
                    confidence=score * len(tokens) / (len(tokens) + 1),
                    no_speech=result.no_speech_prob,
                    cut_off=len(tokens) >= min(length // 2, length - len(start)) - 1,
                    end_seconds=last_tick * self._model.time_precision if last_tick > 0 else None,
                    tokens=len(tokens),
                )
            )
        return found

    def _tokenizer(self, language: str) -> Any:
        from faster_whisper.tokenizer import Tokenizer

        if language not in self._tokenizers:
            self._tokenizers[language] = Tokenizer(self._model.hf_tokenizer, True, "transcribe", language)
        return self._tokenizers[language]
