"""Speech to text."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from daystone.engines import speech_gate
from daystone.engines import transcript_checks as checks
from daystone.engines.speech_gate import Speech
from daystone.engines.whisper import FULL_SECONDS, Decoded, Whisper
from daystone.sound import Sound

_SHORT_SECONDS = 15
_TOKENS_A_SECOND = 10


@dataclass(frozen=True)
class Transcript:
    text: str
    """Empty when there was no speech."""
    language: str


@dataclass(frozen=True)
class Hints:
    languages: tuple[str, ...]
    """The only languages to choose from, the preferred one first."""
    prompts: Mapping[str, str]
    """A sample of the wanted script and punctuation, by language."""
    phantoms: Callable[[str], bool]
    """Says that a sentence is a subtitle credit or the like, and so was never spoken."""


class Interrupted(Exception):  # noqa: N818 (the caller asked for it, so it is no error)
    """The transcription was cancelled."""


def never() -> bool:
    return False


class Recogniser(Protocol):
    name: str

    def transcribe(self, sounds: Iterable[Sound], cancelled: Callable[[], bool] = never) -> Transcript:
        """Hears consecutive blocks of one recording. Raises Interrupted once `cancelled` says so."""


class WhisperRecogniser:
    """Careful for text that is stored; otherwise quick, for routing a turn."""

    def __init__(self, path: Path, name: str, hints: Hints, careful: bool) -> None:
        self.name = name
        self._path = path
        self._hints = hints
        self._careful = careful
        self._loaded: Whisper | None = None
        self._loading = threading.Lock()

    def warm(self) -> None:
        self._whisper()
        speech_gate.silero()

    def transcribe(self, sounds: Iterable[Sound], cancelled: Callable[[], bool] = never) -> Transcript:
        def checkpoint() -> None:
            if cancelled():
                raise Interrupted

        def watched() -> Iterator[Sound]:
            for sound in sounds:
                checkpoint()
                yield sound

        self.warm()
        texts: list[str] = []
        seconds: Counter[str] = Counter()
        for window in speech_gate.windows(speech_gate.phrases(watched(), speech_gate.silero())):
            checkpoint()
            speech = speech_gate.joined(window)
            heard = self._hear(speech)
            if heard.text:
                texts.append(heard.text)
                seconds[heard.language] += len(speech.scores)
        return Transcript(
            checks.in_sequence(texts), max(self._hints.languages, key=lambda code: seconds[code])
        )

    def _whisper(self) -> Whisper:
        with self._loading:
            if self._loaded is None:
                self._loaded = Whisper(self._path)
            return self._loaded

    def _hear(self, speech: Speech) -> Transcript:
        whisper, samples = self._whisper(), speech_gate.audible(speech.samples)
        short = not self._careful and speech.seconds < _SHORT_SECONDS - 3
        encoded = whisper.encode(samples, _SHORT_SECONDS if short else FULL_SECONDS)
        odds = whisper.languages(encoded)
        language = max(self._hints.languages, key=lambda code: odds[code])
        prompt = self._hints.prompts.get(language, "")
        most_tokens = 16 + int(speech.seconds * _TOKENS_A_SECOND)
        decoded = whisper.decode(encoded, language, prompt, 5 if self._careful else 1, most_tokens)
        if _derailed(decoded, prompt):
            encoded = whisper.encode(samples, FULL_SECONDS) if short else encoded
            decoded = whisper.decode(encoded, language, "", 5, most_tokens)
        text = checks.without_phantoms(checks.without_loops(decoded.text), self._hints.phantoms)
        return Transcript(checks.punctuated(text), language)


def _derailed(decoded: Decoded, prompt: str) -> bool:
    return decoded.cut_off or checks.has_loop(decoded.text) or checks.echoes(decoded.text, prompt)
