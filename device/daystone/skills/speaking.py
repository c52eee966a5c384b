"""From a reply to sound."""

from collections.abc import Callable, Iterable, Iterator

from daystone.engines.voice import Voice
from daystone.language.sentences import sentences
from daystone.language.speech import spoken_runs
from daystone.skills.reply import Line, Reply
from daystone.sound import Sound, silence
from daystone.sound.decoding import read_recording
from daystone.sound.opus import RECORDING_RATE
from daystone.vault.recordings import Recordings

_PAUSE_SECONDS = 0.25
# Short pieces keep the wait for each, and the memory that synthesis takes, small.
_LONGEST_PIECE_SECONDS = 12


class Speech:
    def __init__(
        self, voice_for: Callable[[str], Voice], notices: Callable[[], Iterable[Line]] = tuple
    ) -> None:
        self._voice_for = voice_for
        self._notices = notices

    def of_reply(self, reply: Reply, recordings: Recordings) -> Iterator[Sound]:
        yield from self.of_lines(reply.lines)
        if reply.recording:
            yield from read_recording(recordings.read(reply.recording.id), RECORDING_RATE)
        yield from self.of_lines(self._notices())

    def of_lines(self, lines: Iterable[Line]) -> Iterator[Sound]:
        """Each sentence is made as it is needed."""
        for line in lines:
            for span in sentences(line.text, _LONGEST_PIECE_SECONDS):
                for code, words in spoken_runs(line.text[slice(*span)], line.language):
                    yield self._voice_for(code).speak(words)
                yield silence(_PAUSE_SECONDS)
