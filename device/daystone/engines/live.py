"""Hearing a recording while it is still being made, so that little or nothing is left to do at its end."""

import queue
from collections import Counter
from typing import Protocol

import numpy as np
import soxr

from daystone.audio import SPEECH_RATE, Sound
from daystone.engines.recogniser import Recogniser, Transcript
from daystone.engines.speech_gate import FRAME, FRAMES_A_SECOND, NO_FRAMES, RunningScorer, Scorer, joined
from daystone.engines.transcript_checks import in_sequence

# In frames. At the shortest pause the speech so far is heard, in case it was the last.
_SHORTEST_PAUSE, _SENTENCE_PAUSE, _LONGEST_PAUSE = 5, 12, 50
_FEWEST_SCORED = 3
_LONGEST_UNHEARD = round(24 * FRAMES_A_SECOND)
# Up to this much speech may be one question, and is heard whole whatever pauses it has.
_ONE_QUESTION_SECONDS = 6.0
# A machine that falls this far behind stops trying, rather than fill its memory.
_LONGEST_BACKLOG_SECONDS = 120


class Listener(Protocol):
    def feed(self, sound: Sound) -> None:
        """From any thread; returns at once."""

    def advance(self) -> None: ...

    def finish(self) -> Transcript | None:
        """None when the whole recording has to be heard after all."""


class LiveListener:
    def __init__(self, recogniser: Recogniser, scorer: Scorer) -> None:
        self._recogniser = recogniser
        self._scorer = RunningScorer(scorer)
        self._fed: queue.SimpleQueue[Sound] = queue.SimpleQueue()
        self._seconds_fed = self._seconds_taken = 0.0
        self._gave_up = False
        self._resampler: soxr.ResampleStream | None = None
        self._unscored = NO_FRAMES.samples
        self._unheard = NO_FRAMES
        self._heard: list[Transcript] = []
        # What `_unheard` says, and up to which frame.
        self._guess: tuple[Transcript, int] | None = None

    def feed(self, sound: Sound) -> None:
        self._seconds_fed += sound.seconds
        self._gave_up |= self._seconds_fed - self._seconds_taken > _LONGEST_BACKLOG_SECONDS
        if not self._gave_up:
            self._fed.put(sound)

    def advance(self) -> None:
        self._take_in(last=False)
        if self._gave_up:
            return
        while len(self._unheard.scores) > _LONGEST_UNHEARD:
            cut = self._unheard.quietest_frame(_LONGEST_UNHEARD // 2, _LONGEST_UNHEARD)
            first, self._unheard = self._unheard.split(cut)
            self._heard.append(self._recogniser.transcribe([Sound(first.samples)]))
            self._guess = None
        end = self._unheard.end_of_speech
        pause = len(self._unheard.scores) - end
        if end and pause >= _SHORTEST_PAUSE:
            said = self._all_unheard()
            if pause >= _SENTENCE_PAUSE and self._unheard.spoken_seconds > _ONE_QUESTION_SECONDS:
                self._heard.append(said)
                self._unheard, self._guess = self._unheard.split(end + _SENTENCE_PAUSE // 2)[1], None
                return
        if pause > _LONGEST_PAUSE:
            kept = _LONGEST_PAUSE // 2
            before, after = self._unheard.split(end + kept)[0], self._unheard.split(end + pause - kept)[1]
            self._unheard = joined(before, after)

    def finish(self) -> Transcript | None:
        self._take_in(last=True)
        if self._gave_up:
            return None
        heard = [*self._heard, self._all_unheard()] if self._unheard.end_of_speech else self._heard
        lengths: Counter[str] = Counter()
        for each in heard:
            lengths[each.language] += len(each.text.encode())
        if not lengths.total():
            return None
        text = in_sequence(each.text for each in heard)
        return Transcript(text, lengths.most_common(1)[0][0], max(each.doubt for each in heard))

    def _all_unheard(self) -> Transcript:
        end = self._unheard.end_of_speech
        if self._guess is None or self._guess[1] < end:
            self._guess = self._recogniser.transcribe([Sound(self._unheard.samples)]), end
        return self._guess[0]

    def _take_in(self, last: bool) -> None:
        parts = [self._unscored]
        while not self._fed.empty():
            sound = self._fed.get()
            self._seconds_taken += sound.seconds
            self._resampler = self._resampler or soxr.ResampleStream(sound.rate, SPEECH_RATE, 1)
            parts.append(self._resampler.resample_chunk(sound.samples))
        if last and self._resampler:
            tail = self._resampler.resample_chunk(NO_FRAMES.samples, last=True)
            parts += [tail, np.zeros(FRAME - 1, np.float32)]
        self._unscored = np.concatenate(parts)
        whole = len(self._unscored) // FRAME * FRAME
        if whole >= (FRAME if last else _FEWEST_SCORED * FRAME) and not self._gave_up:
            new, self._unscored = self._unscored[:whole], self._unscored[whole:]
            self._unheard = joined(self._unheard, self._scorer.score(new))
