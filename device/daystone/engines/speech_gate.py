"""Finds the speech in a recording and cuts it at pauses, holding under a minute of sound at a time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from daystone.audio import SPEECH_RATE, Samples, Sound

FRAME = 512  # samples: the step that Silero is trained on
FRAMES_A_SECOND = SPEECH_RATE / FRAME
LONGEST_SECONDS = 12.0

_BATCH = 320  # frames scored at once, about 10 s
_LEAD_IN = 32  # frames scored again before a batch, because Silero starts each call with no memory
_PAUSE = 12  # frames without speech that end a phrase
_MARGIN = 25  # frames kept on each side of speech, for the soft sounds that Silero misses
_NEARBY = 6
_LONGEST = int(LONGEST_SECONDS * FRAMES_A_SECOND)
_SPEECH, _LIKELY, _CERTAIN = 0.4, 0.8, 0.95  # Silero's scores
_BLIP_SECONDS = 0.35
_FRAGMENT_SECONDS = 1.0
_QUIET_PEAK = 0.1
_MOST_GAIN = 100.0

Scorer = Callable[[Samples], Samples]
"""Gives the probability of speech for each frame of the samples."""


@dataclass(frozen=True, eq=False)
class ScoredFrames:
    """Whole frames of sound, and how much each is like speech."""

    samples: Samples
    scores: Samples

    @property
    def seconds(self) -> float:
        return len(self.samples) / SPEECH_RATE

    @property
    def spoken(self) -> NDArray[np.intp]:
        """The numbers of the frames that are speech."""
        return np.flatnonzero(self.scores >= _SPEECH)

    @property
    def spoken_seconds(self) -> float:
        return len(self.spoken) / FRAMES_A_SECOND

    @property
    def end_of_speech(self) -> int:
        """The frame after the last that is speech; 0 when none is."""
        return int(self.spoken.max(initial=-1)) + 1

    @property
    def peak(self) -> float:
        return float(self.scores.max())

    @property
    def is_certain(self) -> bool:
        """A sentence reaches this score, and a single word often. Barks, sneezes and cries seldom do."""
        return self.peak >= _CERTAIN

    @property
    def is_blip(self) -> bool:
        return self.spoken_seconds < _BLIP_SECONDS and self.peak < _LIKELY

    def split(self, frame: int) -> tuple["ScoredFrames", "ScoredFrames"]:
        before = ScoredFrames(self.samples[: frame * FRAME], self.scores[:frame])
        return before, ScoredFrames(self.samples[frame * FRAME :], self.scores[frame:])

    def split_near(self, seconds: float) -> tuple["ScoredFrames", "ScoredFrames"]:
        frame = round(seconds * FRAMES_A_SECOND)
        if _NEARBY < frame < len(self.scores):
            frame = self.quietest_frame(frame - _NEARBY, frame + _NEARBY)
        return self.split(frame)

    def halves(self) -> tuple["ScoredFrames", "ScoredFrames"]:
        quarter = len(self.scores) // 4
        return self.split(self.quietest_frame(quarter, 3 * quarter))

    def quietest_frame(self, first: int, last: int) -> int:
        """Where a cut is least likely to fall inside a word."""
        loudness = self.samples.reshape(-1, FRAME).std(axis=1)
        cost = np.convolve(loudness * (self.scores + 0.1), np.hanning(7), mode="same")
        return first + int(np.argmin(cost[first:last]))


NO_FRAMES = ScoredFrames(np.zeros(0, np.float32), np.zeros(0, np.float32))


class RunningScorer:
    """Scores the consecutive stretches of one recording."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._lead_in = NO_FRAMES.samples

    def score(self, samples: Samples) -> ScoredFrames:
        with_lead_in = np.concatenate([self._lead_in, samples])
        scores = self._scorer(audible(with_lead_in))[len(self._lead_in) // FRAME :]
        self._lead_in = with_lead_in[-_LEAD_IN * FRAME :]
        return ScoredFrames(samples, scores)


def joined(first: ScoredFrames, second: ScoredFrames) -> ScoredFrames:
    samples = np.concatenate([first.samples, second.samples])
    return ScoredFrames(samples, np.concatenate([first.scores, second.scores]))


def silero() -> Scorer:
    from faster_whisper.vad import get_vad_model

    model = get_vad_model()
    # The copy is needed: the wrapper zeroes the end of the array that it is given.
    return lambda samples: np.ravel(model(samples.copy()))


def audible(samples: Samples) -> Samples:
    """Raises very quiet sound to a level that the models have met."""
    peak = float(np.abs(samples).max(initial=0))
    if not 0 < peak < _QUIET_PEAK:
        return samples
    return samples * np.float32(min(_QUIET_PEAK / peak, _MOST_GAIN))


def phrases(sounds: Iterable[Sound], scorer: Scorer) -> Iterator[ScoredFrames]:
    """The stretches of speech in order. No sample is in two of them; only long silences are left out."""
    held = NO_FRAMES
    for batch in map(RunningScorer(scorer).score, _batches(sounds)):
        held = _from_first_speech(joined(held, batch))
        while (end := _phrase_end(held)) is not None:
            phrase, rest = held.split(end)
            held = _from_first_speech(rest)
            yield phrase
    if held.spoken_seconds:
        yield held.split(held.end_of_speech + _MARGIN)[0]


def windows(
    parts: Iterable[ScoredFrames], belong_together: Callable[[ScoredFrames, ScoredFrames], bool]
) -> Iterator[ScoredFrames]:
    """Phrases to hear one at a time: given several sentences at once, Whisper skips or translates some.

    Neighbours that belong together are joined. A fragment too short to understand alone joins what follows
    it if it can, because Whisper drops a sentence that is only begun.
    """
    held: list[ScoredFrames] = []
    for part in parts:
        fits = bool(held) and _fit(held[-1], part)
        if fits and (held[-1].spoken_seconds < _FRAGMENT_SECONDS or belong_together(held[-1], part)):
            part = joined(held.pop(), part)
        held.append(part)
        if len(held) > 2:
            yield held.pop(0)
    if len(held) == 2 and held[1].spoken_seconds < _FRAGMENT_SECONDS and _fit(*held):
        held = [joined(*held)]
    yield from held


def _fit(first: ScoredFrames, second: ScoredFrames) -> bool:
    return first.seconds + second.seconds <= LONGEST_SECONDS


def _from_first_speech(held: ScoredFrames) -> ScoredFrames:
    first = int(held.spoken.min(initial=len(held.scores)))
    return held.split(max(0, first - _MARGIN))[1]


def _phrase_end(held: ScoredFrames) -> int | None:
    """The frame after the first phrase, or None until more sound shows where that is."""
    if not len(spoken := held.spoken):
        return None
    gaps = np.diff(spoken, append=len(held.scores)) - 1
    ends = gaps >= _PAUSE
    ends[-1] = gaps[-1] >= 2 * _MARGIN
    if ends.any():
        index = int(np.argmax(ends))
        end = int(spoken[index] + 1 + min(gaps[index] // 2, _MARGIN))
        if end <= _LONGEST:
            return end
    return held.quietest_frame(_LONGEST // 3, _LONGEST) if len(held.scores) > _LONGEST else None


def _batches(sounds: Iterable[Sound]) -> Iterator[Samples]:
    """Batches of one size, so that the result does not depend on how the recording arrived."""
    batch, filled = np.zeros(_BATCH * FRAME, np.float32), 0
    for sound in sounds:
        rest = sound.at_rate(SPEECH_RATE).samples
        while len(rest):
            taken, rest = rest[: len(batch) - filled], rest[len(batch) - filled :]
            batch[filled : filled + len(taken)] = np.nan_to_num(taken, posinf=0, neginf=0)
            filled += len(taken)
            if filled == len(batch):
                yield batch
                batch, filled = np.zeros_like(batch), 0
    if filled:
        yield batch[: filled + -filled % FRAME]
