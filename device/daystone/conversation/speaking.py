"""From lines to sound."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from daystone.audio import Sound, silence
from daystone.audio.decoding import read_recording
from daystone.audio.opus import RECORDING_RATE
from daystone.base.errors import DaystoneError, explained
from daystone.conversation.dialogue import Reply
from daystone.conversation.lines import Line
from daystone.engines.voice import Voice
from daystone.text.language import languages
from daystone.text.sentences import seconds_to_say, sentences
from daystone.text.speech import spoken_runs
from daystone.vault.recordings import Recordings

_PAUSE_SECONDS = 0.25
# Short pieces keep the wait for each, and the memory that synthesis takes, small.
_LONGEST_PIECE_SECONDS = 6
_QUICK_SECONDS = 1.5
_FIRST_CLAUSE = re.compile(r".+?(?:[,:] |[，：])")


class Speech:
    def __init__(self, voice_for: Callable[[str], Voice], pace: Callable[[], float] = lambda: 1.0) -> None:
        self._voice_for = voice_for
        self._pace = pace
        # By the words and the pace. It holds Daystone's own words alone, never the diary's.
        self._rehearsed: dict[tuple[str, float], list[Sound]] = {}

    def rehearse(self, cancelled: Callable[[], bool]) -> None:
        """Voice the usual openings at the present pace, unless that is done."""
        pace = self._pace()
        self._rehearsed = {key: sounds for key, sounds in self._rehearsed.items() if key[1] == pace}
        for language in languages().values():
            # A voice that is missing or failing is reported when it is needed.
            with suppress(DaystoneError), explained():
                for opening in language.about.openings:
                    if (opening, pace) not in self._rehearsed and not cancelled():
                        self._rehearsed[opening, pace] = list(self._voiced(opening, language.code))

    def forget_rehearsal(self) -> None:
        """After a voice has changed."""
        self._rehearsed = {}

    def of_reply(self, reply: Reply, recordings: Recordings) -> Iterator[Sound]:
        yield from self.of_lines(reply.lines)
        if reply.recording:
            yield from read_recording(recordings.read(reply.recording.id), RECORDING_RATE)

    def of_lines(self, lines: Iterable[Line]) -> Iterator[Sound]:
        """Each sentence is made as it is needed, and the first a clause at a time."""
        is_first = True
        for line in lines:
            for span in sentences(line.text, _LONGEST_PIECE_SECONDS):
                sentence = line.text[slice(*span)]
                for piece in _opening_apart(sentence, line.language) if is_first else [sentence]:
                    yield from self._rehearsed.get((piece, self._pace())) or self._voiced(
                        piece, line.language
                    )
                is_first = False
                yield silence(_PAUSE_SECONDS)

    def _voiced(self, text: str, language: str) -> Iterator[Sound]:
        for code, words in spoken_runs(text, language):
            yield self._voice_for(code).speak(words, self._pace())


def _opening_apart(sentence: str, language: str) -> list[str]:
    for opening in languages()[language].about.openings:
        # A comma is only there to keep the voice up, and need not be in the reply.
        for written in (opening, opening.removesuffix(",") + " "):
            if sentence.startswith(written):
                return [opening, *filter(None, [sentence.removeprefix(written).strip()])]
    clause = _FIRST_CLAUSE.match(sentence)
    if clause is None or seconds_to_say(sentence) <= _QUICK_SECONDS:
        return [sentence]
    return [clause[0], sentence[clause.end() :]]
