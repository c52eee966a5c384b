"""One turn from the page. The worker answers it, as it does the button's, and the reply streams back."""

import base64
import io
import queue
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeAlias

from daystone.app.session import Session
from daystone.appliance.lock_state import LockedError
from daystone.appliance.service import Service
from daystone.audio.wav import write_wav_to
from daystone.base.cancellation import Interrupted
from daystone.base.errors import DaystoneError, explained
from daystone.conversation.dialogue import Turn
from daystone.conversation.lines import Line
from daystone.conversation.speaking import Speech

# It is given a way to ask whether to stop, and returns None if the turn has been answered before.
Answering: TypeAlias = Callable[[Session, Callable[[], bool]], Turn | None]


class PageTurn:
    def __init__(self, service: Service, answer: Answering) -> None:
        """Returns once what was said is durable and understood. Raises what the worker met."""
        self._service = service
        self._made: queue.SimpleQueue[Turn | Line | None] = queue.SimpleQueue()
        self._is_abandoned = False
        self._was_interrupted = False
        self._done = done = service.worker.call(lambda: self._answer(answer))
        done.add_done_callback(lambda _: self._made.put(None))
        first = self._made.get()
        if not isinstance(first, Turn):
            done.result()
        if self._was_interrupted and first is None:
            raise Interrupted
        self.turn = first if isinstance(first, Turn) else None

    @property
    def has_failed(self) -> bool:
        return self._done.done() and self._done.exception() is not None

    def pieces(self, speech: Speech | None) -> Iterator[dict[str, Any]]:
        """Each line as soon as it is known, and between them the sound of those so far."""
        unspoken: list[Line] = []
        sounds: Iterator[dict[str, Any]] = iter(())
        has_ended = False
        try:
            while self._service.lock_state.session or (self.turn and self.turn.reply.locks):
                if not self._made.empty():
                    piece = None
                elif piece := next(sounds, None):
                    yield piece
                    continue
                elif unspoken and speech:
                    sounds = _voiced(speech, unspoken.pop(0))
                    continue
                if has_ended:
                    return
                if isinstance(line := self._made.get(), Line):
                    unspoken.append(line)
                    yield {"line": line.text}
                else:
                    has_ended = True
        finally:
            self._is_abandoned = True

    def _answer(self, answer: Answering) -> None:
        if (session := self._service.lock_state.session) is None:
            raise LockedError
        try:
            if turn := answer(session, self._must_stop):
                self._made.put(turn)
                for line in turn.reply.lines:
                    self._made.put(line)
        except Interrupted:
            self._was_interrupted = True

    def _must_stop(self) -> bool:
        return self._is_abandoned or self._service.worker.owner_is_waiting.is_set()


def _voiced(speech: Speech, line: Line) -> Iterator[dict[str, Any]]:
    # With no voice the reply can still be read.
    with suppress(DaystoneError), explained():
        for sound in speech.of_lines([line]):
            write_wav_to(wav := io.BytesIO(), [sound])
            yield {"sound": base64.b64encode(wav.getvalue()).decode()}
