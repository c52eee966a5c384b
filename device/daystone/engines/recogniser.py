"""Speech to text."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path
from typing import Protocol, TypeVar

from daystone.audio import Sound, silence
from daystone.base.cancellation import never, raise_if
from daystone.engines import speech_gate
from daystone.engines import transcript_checks as checks
from daystone.engines.loading import on_first_use
from daystone.engines.speech_gate import ScoredFrames
from daystone.engines.whisper import FULL_SECONDS, Decoded, Whisper

Item = TypeVar("Item")

_SHORT_WINDOW_SECONDS = 15  # half the encoder's work; any shorter and the decoder starts to loop
_TOGETHER_SECONDS = 6.0  # this much speech is heard whole, so that a hesitation costs no context
_ONE_SENTENCE_SECONDS = 5.0
_BEAMS = 5
_TOKENS_A_SECOND, _SPARE_TOKENS = 10, 16  # more than anyone says, so only a loop runs out
_RIVAL_ODDS = 0.05  # a language this likely, beside the likeliest, is decoded too
_SAME_LANGUAGE_ODDS = 3.0  # people mostly go on in the language they were speaking
_ODDS_WEIGHT = 0.1
_FAMILIARITY_WEIGHT = 0.2
_WORD_LIST_BYTES = 240  # every token of a prompt is paid for in each pass
_NO_SPEECH, _UNLIKELY_WORDS = 0.45, -0.7
_JOINT_ODDS = 25  # of speech against noise, when Silero's odds and Whisper's are multiplied
_UNHEARD_SECONDS = 1.0  # this much speech after the last timestamp is a sentence that Whisper left out


@dataclass(frozen=True)
class Transcript:
    text: str
    """Empty when there was no speech."""
    language: str
    doubt: float = field(default=0.0, compare=False)
    """How far below zero the mean log probability of the least certain phrase is."""


@dataclass(frozen=True)
class Hints:
    languages: tuple[str, ...]
    """The only languages to choose from, the preferred one first."""
    prompts: Mapping[str, str]
    """A sample of the wanted script and punctuation, by language."""
    phantoms: Callable[[str], bool]
    """Says that a sentence is a subtitle credit or the like, and so was never spoken."""
    words: Callable[[str], Sequence[str]] = lambda _: ()
    """The owner's names and terms for a language, the most wanted first."""
    familiarity: Callable[[str, str], float] = lambda _language, _text: 0.0
    """How much a text reads like real words of a language, as a log probability."""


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
        self._hints = hints
        self._careful = careful
        self._whisper = on_first_use(lambda: Whisper(path))

    def warm(self) -> None:
        self._whisper()
        speech_gate.silero()

    def rehearse(self) -> None:
        """A model's first pass is slower than the rest."""
        self.warm()
        whisper = self._whisper()
        encoded = whisper.encode(silence(1).samples, _SHORT_WINDOW_SECONDS)
        for language in self._hints.languages:
            whisper.decode(encoded, language, "", 1, 2)

    def prefer(self, language: str) -> None:
        order = sorted(self._hints.languages, key=lambda code: code != language)
        self._hints = replace(self._hints, languages=tuple(order))

    def in_haste(self) -> "WhisperRecogniser":
        """The same loaded model, run as the quick pass is."""
        self._whisper()
        hasty = copy(self)
        hasty._careful = False
        return hasty

    def transcribe(self, sounds: Iterable[Sound], cancelled: Callable[[], bool] = never) -> Transcript:
        phrases = speech_gate.phrases(_until(cancelled, sounds), speech_gate.silero())
        windows = speech_gate.windows(phrases, self._belong_together)
        self.warm()
        texts: list[str] = []
        frames: Counter[str] = Counter()
        language, doubt = None, 0.0
        for speech in _until(cancelled, windows):
            for heard, part in _until(cancelled, self._hear(speech, language)):
                language, doubt = heard.language, max(doubt, heard.doubt)
                texts.append(heard.text)
                frames[language] += len(part.scores)
        most_spoken = max(self._hints.languages, key=frames.__getitem__)
        return Transcript(checks.in_sequence(texts), most_spoken, doubt)

    def _belong_together(self, first: ScoredFrames, second: ScoredFrames) -> bool:
        if first.spoken_seconds + second.spoken_seconds > _TOGETHER_SECONDS:
            return False
        return not self._careful or self._language_of(first) == self._language_of(second)

    def _language_of(self, speech: ScoredFrames) -> str:
        """A rough answer, from a window hardly longer than the speech."""
        whisper = self._whisper()
        encoded = whisper.encode(speech_gate.audible(speech.samples), math.ceil(speech.seconds) + 2)
        return max(self._hints.languages, key=whisper.languages(encoded).__getitem__)

    def _hear(
        self, speech: ScoredFrames, last_language: str | None
    ) -> Iterator[tuple[Transcript, ScoredFrames]]:
        if speech.is_blip:
            return
        reading = self._read(speech, last_language, retry=False)
        if not _is_speech(speech, reading.decoded):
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
            yield Transcript(checks.punctuated(text), reading.language, -reading.decoded.confidence), covered
        if min(covered.seconds, rest.spoken_seconds) >= _UNHEARD_SECONDS:
            yield from self._hear(rest, reading.language)

    def _read(self, speech: ScoredFrames, last_language: str | None, retry: bool) -> _Reading:
        """When the language is in doubt, as with an accent or a single word, the likelier words decide."""
        whisper, thorough = self._whisper(), self._careful or retry
        seconds = FULL_SECONDS if retry else _SHORT_WINDOW_SECONDS
        encoded = whisper.encode(speech_gate.audible(speech.samples), seconds)
        most_tokens = _SPARE_TOKENS + int(speech.seconds * _TOKENS_A_SECOND)
        readings = []
        for language, odds in self._candidates(whisper.languages(encoded), last_language).items():
            prompt = "" if retry else self._hints.prompts.get(language, "")
            words = "" if retry else self._word_list(language)
            beams = whisper.decode(encoded, language, words + prompt, _BEAMS if thorough else 1, most_tokens)
            decoded = self._most_familiar(beams, language)
            derailed = (
                decoded.cut_off
                or checks.is_suspect(decoded.text, prompt)
                or checks.recites(decoded.text, words)
            )
            merit = decoded.confidence + _ODDS_WEIGHT * math.log(odds)
            readings.append(_Reading(language, decoded, derailed, merit))
        # Whisper is very sure of its loops and echoes, so their merit does not count.
        return max(readings, key=lambda reading: (not reading.derailed, reading.merit))

    def _most_familiar(self, beams: list[Decoded], language: str) -> Decoded:
        """Whisper often has the right sounds in the wrong characters, with the right ones in another beam."""
        # Confidence is a mean over the tokens.
        weight = _FAMILIARITY_WEIGHT / max(beams[0].tokens, 1)
        leanings = [weight * self._hints.familiarity(language, each.text) for each in beams if beams[1:]]
        if not any(leanings):
            return beams[0]
        return max(zip(beams, leanings, strict=True), key=lambda pair: pair[0].confidence + pair[1])[0]

    def _word_list(self, language: str) -> str:
        words = self._hints.words(language)
        sizes = accumulate(len(word.encode()) + 2 for word in words)
        fitting = [word for word, size in zip(words, sizes, strict=True) if size <= _WORD_LIST_BYTES]
        return f"{', '.join(fitting)}. " if fitting else ""

    def _candidates(self, detected: Mapping[str, float], last_language: str | None) -> dict[str, float]:
        odds = {
            code: (detected[code] + 1e-9) * (_SAME_LANGUAGE_ODDS if code == last_language else 1)
            for code in self._hints.languages
        }
        return {code: each for code, each in odds.items() if each >= max(odds.values()) * _RIVAL_ODDS}


def _is_speech(speech: ScoredFrames, decoded: Decoded) -> bool:
    """The words' own confidence cannot vouch for a lone "yes": most of its tokens are times and marks."""
    for_speech, for_noise = speech.peak * (1 - decoded.no_speech), (1 - speech.peak) * decoded.no_speech
    has_likely_words = decoded.no_speech <= _NO_SPEECH and decoded.confidence >= _UNLIKELY_WORDS
    return speech.is_certain or has_likely_words or for_speech >= _JOINT_ODDS * for_noise


def _until(cancelled: Callable[[], bool], items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        raise_if(cancelled)
        yield item
