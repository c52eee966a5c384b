"""Speech to text."""

import math
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeVar

from daystone.engines import speech_gate
from daystone.engines import transcript_checks as checks
from daystone.engines.speech_gate import Speech
from daystone.engines.whisper import FULL_SECONDS, Decoded, Whisper
from daystone.sound import Sound

Item = TypeVar("Item")

_SHORT_WINDOW_SECONDS = 15  # half the encoder's work; any shorter and the decoder starts to loop
_ONE_QUESTION_SECONDS = 6.0  # the quick pass hears this much speech whole, whatever pauses it has
_ONE_SENTENCE_SECONDS = 5.0
_BEAMS = 5
_TOKENS_A_SECOND, _SPARE_TOKENS = 10, 16  # more than anyone says, so only a loop runs out
_RIVAL_ODDS = 0.05  # a language this likely, beside the likeliest, is decoded too
_SAME_LANGUAGE_ODDS = 3.0  # people mostly go on in the language they were speaking
_ODDS_WEIGHT = 0.1
_NO_SPEECH = 0.45
_UNHEARD_SECONDS = 1.0  # this much speech after the last timestamp is a sentence that Whisper left out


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


@dataclass(frozen=True)
class _Reading:
    language: str
    decoded: Decoded
    derailed: bool
    merit: float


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
        phrases = speech_gate.phrases(_until(cancelled, sounds), speech_gate.silero())
        windows = speech_gate.windows(phrases, 0 if self._careful else _ONE_QUESTION_SECONDS)
        self.warm()
        texts: list[str] = []
        frames: Counter[str] = Counter()
        language = None
        for speech in _until(cancelled, windows):
            for heard, part in _until(cancelled, self._hear(speech, language)):
                language = heard.language
                texts.append(heard.text)
                frames[language] += len(part.scores)
        return Transcript(checks.in_sequence(texts), max(self._hints.languages, key=frames.__getitem__))

    def _whisper(self) -> Whisper:
        with self._loading:
            if self._loaded is None:
                self._loaded = Whisper(self._path)
            return self._loaded

    def _hear(self, speech: Speech, last_language: str | None) -> Iterator[tuple[Transcript, Speech]]:
        if speech.is_blip:
            return
        reading = self._read(speech, last_language, retry=False)
        if not speech.is_certain and reading.decoded.no_speech > _NO_SPEECH:
            return
        if reading.derailed:
            reading = self._read(speech, last_language, retry=True)
        if reading.decoded.end_seconds is None and speech.spoken_seconds > _ONE_SENTENCE_SECONDS:
            # With no timestamp to show how far Whisper got, it may have stopped after the first sentence.
            for half in speech.halves():
                yield from self._hear(half, reading.language)
            return
        covered, rest = speech.split_near(reading.decoded.end_seconds or speech.seconds)
        if text := checks.without_phantoms(checks.without_loops(reading.decoded.text), self._hints.phantoms):
            yield Transcript(checks.punctuated(text), reading.language), covered
        if min(covered.seconds, rest.spoken_seconds) >= _UNHEARD_SECONDS:
            yield from self._hear(rest, reading.language)

    def _read(self, speech: Speech, last_language: str | None, retry: bool) -> _Reading:
        """When the language is in doubt, as with an accent or a single word, the likelier words decide."""
        whisper, thorough = self._whisper(), self._careful or retry
        seconds = FULL_SECONDS if thorough else _SHORT_WINDOW_SECONDS
        encoded = whisper.encode(speech_gate.audible(speech.samples), seconds)
        most_tokens = _SPARE_TOKENS + int(speech.seconds * _TOKENS_A_SECOND)
        readings = []
        for language, odds in self._candidates(whisper.languages(encoded), last_language).items():
            prompt = "" if retry else self._hints.prompts.get(language, "")
            decoded = whisper.decode(encoded, language, prompt, _BEAMS if thorough else 1, most_tokens)
            derailed = decoded.cut_off or checks.is_suspect(decoded.text, prompt)
            merit = decoded.confidence + _ODDS_WEIGHT * math.log(odds)
            readings.append(_Reading(language, decoded, derailed, merit))
        # Whisper is very sure of its loops and echoes, so their merit does not count.
        return max(readings, key=lambda reading: (not reading.derailed, reading.merit))

    def _candidates(self, detected: Mapping[str, float], last_language: str | None) -> dict[str, float]:
        odds = {
            code: (detected[code] + 1e-9) * (_SAME_LANGUAGE_ODDS if code == last_language else 1)
            for code in self._hints.languages
        }
        return {code: each for code, each in odds.items() if each >= max(odds.values()) * _RIVAL_ODDS}


def _until(cancelled: Callable[[], bool], items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        if cancelled():
            raise Interrupted
        yield item
