"""From a take in the spool to words in the diary.

The order never changes: file the recording, commit the words, and only then discard the take. A take whose id
is already in the database was cut off after the commit, and is discarded without being filed again.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from daystone.engines.recogniser import Recogniser, never
from daystone.errors import DamagedError
from daystone.language import language_of, languages
from daystone.language.script import simplified
from daystone.memory.diary import Diary
from daystone.memory.entry import Entry, Utterance
from daystone.skills.conversation import Conversation
from daystone.skills.reply import Turn
from daystone.skills.routing import asks_for_secrecy
from daystone.sound.decoding import read_recording
from daystone.vault.keys import RootKey
from daystone.vault.spool import Take


@dataclass(frozen=True)
class Recognisers:
    """Each is looked up when it is needed, so that a model fetched meanwhile is used."""

    # Raises ModelMissingError.
    quick: Callable[[], Recogniser]
    careful: Callable[[], Recogniser | None]


class Hearing:
    def __init__(
        self, root: RootKey, diary: Diary, conversation: Conversation, recognisers: Recognisers
    ) -> None:
        self._root = root
        self._diary = diary
        self._conversation = conversation
        self._recognisers = recognisers

    def answer(self, take: Take, cancelled: Callable[[], bool] = never) -> Turn:
        """On any failure the take stays in the spool, to be filed later."""
        try:
            turn = self._conversation.answer(self._hear(take, self._recognisers.quick(), never), cancelled)
            take.discard()
        finally:
            take.release()
        return turn

    def file(self, take: Take, cancelled: Callable[[], bool] = never) -> Entry | None:
        try:
            entry = None
            if not self._diary.entries.holds(take.id) and not self._diary.turns.by_id(take.id):
                said = self._hear(take, self._recognisers.careful() or self._recognisers.quick(), cancelled)
                entry = self._conversation.file(said, take.about(self._root).dictated)
            take.discard()
        finally:
            take.release()
        return entry

    def listen_again(self, cancelled: Callable[[], bool]) -> bool:
        """Let the careful recogniser rewrite one entry that the quick one wrote; False when none is left."""
        careful = self._recognisers.careful()
        entry = self._diary.entries.heard_in_haste() if careful else None
        if careful is None or entry is None:
            return False
        try:
            heard = careful.transcribe(read_recording(self._diary.recordings.read(entry.id)), cancelled)
        except DamagedError:
            self._diary.entries.settle(entry)
            raise
        text = simplified(heard.text)
        # A pass that heard far less has dropped words, and the fuller text stays.
        if len(text) < len(entry.text) // 2:
            self._diary.entries.settle(entry)
        else:
            with self._diary.transaction():
                self._diary.entries.rewrite(entry, text, _language(text, heard.language), careful.name)
                if asks_for_secrecy(text):
                    self._diary.entries.set_audience(entry, "secret")
        return True

    def _hear(self, take: Take, recogniser: Recogniser, cancelled: Callable[[], bool]) -> Utterance:
        about, opus = take.about(self._root), take.opus(self._root)
        heard = recogniser.transcribe(read_recording(opus), cancelled)
        self._diary.recordings.keep(take.id, opus)
        text = simplified(heard.text)
        said = Utterance(text, _language(text, heard.language), about.moment, take.id, recogniser.name)
        careful = recogniser is self._recognisers.careful()
        return replace(
            said, audience=about.audience, ref=about.ref, back_dated=about.back_dated, settled=careful
        )


def _language(text: str, heard_as: str) -> str:
    return language_of(text, languages()[heard_as]).code
