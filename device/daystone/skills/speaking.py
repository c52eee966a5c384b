"""From lines to sound."""

import re
from collections.abc import Callable, Iterable, Iterator

from daystone.engines.voice import Voice
from daystone.language.sentences import seconds_to_say, sentences
from daystone.language.speech import spoken_runs
from daystone.skills.reply import Line, Reply
from daystone.sound import Sound, silence
from daystone.sound.decoding import read_recording
from daystone.sound.opus import RECORDING_RATE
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
                for piece in _opening_apart(sentence) if is_first else [sentence]:
                    for code, words in spoken_runs(piece, line.language):
                        yield self._voice_for(code).speak(words, self._pace())
                is_first = False
                yield silence(_PAUSE_SECONDS)


def _opening_apart(sentence: str) -> list[str]:
    clause = _FIRST_CLAUSE.match(sentence)
    if clause is None or seconds_to_say(sentence) <= _QUICK_SECONDS:
        return [sentence]
    return [clause[0], sentence[clause.end() :]]
