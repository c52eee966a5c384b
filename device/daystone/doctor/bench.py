"""How fast this machine answers, beside a conventional pipeline on the same models."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from daystone.app.session import Session
from daystone.audio import SPEECH_RATE, Sound, join, silence
from daystone.audio.opus import RECORDING_RATE
from daystone.diary.entry import Scope
from daystone.engines.language_model import LanguageModelError, Prompt
from daystone.search.question import Question
from daystone.text.language import language_of
from daystone.vault.spool import TakeInfo

Result = TypeVar("Result")

_BLOCK_FRAMES = 1024
_ENTRIES_IN_PROMPT = 5
_MOST_TOKENS = 100
_INSTRUCTIONS = "Answer the question from these diary entries, in two or three sentences."


@dataclass
class Stopwatch:
    seconds: dict[str, float]

    def time(self, stage: str, work: Callable[[], Result]) -> Result:
        start = time.perf_counter()
        result = work()
        self.seconds[stage] = time.perf_counter() - start
        return result


class Conventional:
    """Stock faster-whisper, a search, the language model's whole reply, and its whole synthesis."""

    def __init__(self, session: Session) -> None:
        from faster_whisper import WhisperModel

        self._session = session
        path = session.device.models.require("quick-recogniser")
        self._whisper = WhisperModel(str(path), device="cpu", compute_type="int8")

    def turn(self, speech: Sound) -> dict[str, float]:
        watch, engines = Stopwatch({}), self._session.engines
        samples = speech.at_rate(SPEECH_RATE).samples
        text = watch.time(
            "stock recogniser", lambda: "".join(it.text for it in self._whisper.transcribe(samples)[0])
        )
        entries = watch.time("search", lambda: self._search(text))
        reply = watch.time("whole model reply", lambda: "".join(self._write(f"{entries}\n\n{text}")))
        watch.time("whole synthesis", lambda: engines.voice("en").speak(reply or entries.partition("\n")[0]))
        return watch.seconds

    def _search(self, text: str) -> str:
        session = self._session
        question = Question(text, language_of(text, session.device.language), (), text.lower())
        hits = session.diary.search.hits(question, Scope.on_screen(), _ENTRIES_IN_PROMPT)
        return "\n".join(f"{entry.day}: {entry.text}" for entry in hits)

    def _write(self, request: str) -> Iterator[str]:
        if model := self._session.engines.language_models.get("en"):
            with suppress(LanguageModelError):
                yield from model.write(Prompt(_INSTRUCTIONS, (), request, _MOST_TOKENS), seconds=600)


def own_turn(session: Session, speech: Sound, pause_seconds: float) -> dict[str, float]:
    """Daystone's stages after the release, with the speech arriving as fast as it is spoken."""
    sound = join([speech, silence(pause_seconds)], RECORDING_RATE)
    recorder = session.vault.spool.record(TakeInfo(session.clock.now()))
    listener = session.hearing.listener()
    release = time.perf_counter() + sound.seconds
    for start in range(0, len(sound.samples), _BLOCK_FRAMES):
        block = Sound(sound.samples[start : start + _BLOCK_FRAMES], sound.rate)
        due = release - sound.seconds + start / sound.rate + block.seconds
        time.sleep(max(0, due - time.perf_counter()))
        recorder.write(block)
        listener.feed(block)
        if time.perf_counter() < due + block.seconds:
            listener.advance()
    watch = Stopwatch({"finish work begun in a pause": max(0, time.perf_counter() - release)})
    take = watch.time("seal", recorder.finish)
    turn = watch.time("hear and look up", lambda: session.hearing.answer(take, listener))
    assert turn, "a press is always answered"
    watch.time("first clause", lambda: next(session.device.speech.of_lines(turn.reply.lines)))
    return watch.seconds
