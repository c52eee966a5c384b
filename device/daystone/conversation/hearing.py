"""From a take in the spool to words in the diary.

The order never changes: file the recording, commit the words, and only then discard the take. A take whose id
is already in the database was cut off after the commit, and is discarded without being filed again.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from daystone.audio.decoding import read_recording
from daystone.base.cancellation import never
from daystone.base.errors import DaystoneError, explained
from daystone.conversation.conversation import Conversation
from daystone.conversation.dialogue import REMEMBERED_FOR, Turn
from daystone.conversation.stand_in import StandIn
from daystone.conversation.unattended import is_only_secrecy
from daystone.diary.entry import Entry, Scope, Utterance
from daystone.diary.secrecy import asks_for_secrecy
from daystone.engines.live import Listener
from daystone.engines.recogniser import Recogniser, Transcript
from daystone.text.language import language_of, languages
from daystone.text.sentences import seconds_to_say
from daystone.vault.attempts import FREE_TRIES
from daystone.vault.keys import RootKey
from daystone.vault.spool import Take, TakeInfo
from daystone.whole_diary import Diary

# The quick pass is unsure when its words' mean log probability is this far below zero.
DOUBTFUL = 0.65
# About a minute. Hearing more than this gives way to a press, and is left to the chores.
_LONG_BYTES = 240_000
_SHORT_SECONDS = 5
_SECOND_OPINION_SECONDS = 12


class Ears(Protocol):
    """Each recogniser is looked up when it is needed, so that a model fetched meanwhile is used."""

    # The owner's words, for every recogniser to expect.
    words: Sequence[str]

    def quick(self) -> Recogniser:
        """Raises ModelMissingError."""

    def listener(self) -> Listener: ...

    def careful(self) -> Recogniser | None: ...

    def second_opinion(self) -> Recogniser | None:
        """The careful model, in haste."""


class Hearing:
    def __init__(
        self,
        root: RootKey,
        diary: Diary,
        conversation: Conversation,
        ears: Ears,
        script: Callable[[str], str],
        stand_in: Callable[[str], StandIn],
    ) -> None:
        self._new_stand_in = stand_in
        self._stand_in: StandIn | None = None
        self._root = root
        self._diary = diary
        self._conversation = conversation
        self._ears = ears
        self._script = script

    def listener(self) -> Listener:
        self._learn_words()
        return self._ears.listener()

    def answer(
        self,
        take: Take,
        listener: Listener | None = None,
        cancelled: Callable[[], bool] = never,
        by_anyone: bool = False,
    ) -> Turn | None:
        """None when nobody answered Daystone's question. On any failure the take stays, to be filed later.

        `by_anyone` is for the button, where guest mode holds. Whoever gave the passphrase is the owner.
        """
        try:
            about, opus = take.about(self._root), take.opus(self._root)
            recogniser = self._ears.quick()
            heard = (listener and listener.finish()) or self._transcribe(
                recogniser, opus, cancelled if len(opus) > _LONG_BYTES else never
            )
            if heard.doubt > DOUBTFUL and seconds_to_say(heard.text) <= _SHORT_SECONDS:
                heard = self._second_opinion(opus, cancelled) or heard
            turn = None
            if heard.text or not about.unprompted:
                said = self._utterance_of(take, about, opus, heard, recogniser)
                if audience := self._diary.guests.at_device() if by_anyone else None:
                    turn = self._answer_guest(said, audience)
                else:
                    turn = self._conversation.answer(said, cancelled, about.unprompted)
            take.discard()
        finally:
            take.release()
        return turn

    def file(self, take: Take, cancelled: Callable[[], bool] = never) -> Entry | None:
        try:
            entry = None
            if not self._diary.entries.holds(take.id) and not self._diary.turns.by_id(take.id):
                about, opus, careful = take.about(self._root), take.opus(self._root), self._ears.careful()
                # If the careful recogniser is what keeps failing, the quick one may still get the words.
                careful = None if self._diary.attempts.failures(take.id) >= FREE_TRIES else careful
                recogniser = careful or self._ears.quick()
                said = self._utterance_of(
                    take, about, opus, self._transcribe(recogniser, opus, cancelled), recogniser
                )
                with self._diary.transaction():
                    entry = self._conversation.unattended.file(
                        replace(said, settled=bool(careful)), about.dictated, about.unprompted
                    )
                    if entry and about.trashed:
                        self._diary.scribe.trash(entry, about.moment)
            take.discard()
        finally:
            take.release()
        return entry

    def carry_out_waiting(self) -> None:
        """Once every take that was left behind has been filed."""
        self._conversation.unattended.carry_out_waiting()

    def can_listen_again(self) -> bool:
        return self._diary.entries.heard_in_haste() is not None and self._ears.careful() is not None

    def listen_again(self, cancelled: Callable[[], bool]) -> bool:
        """Let the careful recogniser rewrite one entry that the quick one wrote; False when none is left."""
        diary, entry = self._diary, self._diary.entries.heard_in_haste()
        if entry is None or (careful := self._ears.careful()) is None:
            return False
        job = f"listen again to {entry.id}"
        if diary.attempts.failures(job) >= FREE_TRIES:
            diary.entries.settle(entry)
            diary.attempts.forget(job)
            return True
        with diary.attempts.counted(job):
            heard = self._transcribe(careful, diary.recordings.read(entry.id), cancelled)
        text = self._script(heard.text)
        with diary.transaction():
            # A pass that heard far less has dropped words, and the fuller text stays.
            if seconds_to_say(text) < seconds_to_say(entry.text) / 2:
                diary.entries.settle(entry)
                return True
            diary.scribe.rehear(entry, text, _language(heard), careful.name)
            if asks_for_secrecy(text) and not asks_for_secrecy(entry.text):
                self._hide_entry_before(entry, Utterance(text, _language(heard), entry.moment))
        return True

    def _answer_guest(self, said: Utterance, audience: str) -> Turn:
        """The words are stored as a turn, in case it was the owner who spoke."""
        self._diary.turns.add(said, "guest")
        if self._stand_in is None or self._stand_in.audience != audience:
            self._stand_in = self._new_stand_in(audience)
        return self._stand_in.answer(said)

    def _hide_entry_before(self, entry: Entry, heard_again: Utterance) -> None:
        """If the entry was only a misheard "keep that secret", it was meant for the one before."""
        entries = self._diary.entries
        before = entries.before(entry, Scope.on_screen()) if is_only_secrecy(heard_again) else None
        if before and entry.moment.time - before.moment.time <= REMEMBERED_FOR:
            self._diary.scribe.set_audience(before, "secret")

    def _learn_words(self) -> None:
        self._diary.insight.vocabulary.teach()
        vocabulary = self._diary.insight.vocabulary
        self._ears.words = (
            [] if self._diary.guests.at_device() else [*vocabulary.words(), *vocabulary.learnt()]
        )

    def _transcribe(self, recogniser: Recogniser, opus: bytes, cancelled: Callable[[], bool]) -> Transcript:
        self._learn_words()
        return recogniser.transcribe(read_recording(opus), cancelled)

    def _second_opinion(self, opus: bytes, cancelled: Callable[[], bool]) -> Transcript | None:
        deadline = time.monotonic() + _SECOND_OPINION_SECONDS
        with suppress(DaystoneError), explained():
            if recogniser := self._ears.second_opinion():
                heard = self._transcribe(recogniser, opus, lambda: cancelled() or time.monotonic() > deadline)
                return heard if heard.text else None
        return None

    def _utterance_of(
        self, take: Take, about: TakeInfo, opus: bytes, heard: Transcript, recogniser: Recogniser
    ) -> Utterance:
        self._diary.recordings.store(take.id, opus)
        said = Utterance(self._script(heard.text), _language(heard), about.moment, take.id, recogniser.name)
        # A take that was dropped, such as a tap to stop speech, is neither filed nor waiting.
        is_unfiled = self._diary.unfiled.includes
        follows = tuple(
            each for each in about.follows if take.earlier_take_waits(each) or not is_unfiled(each)
        )
        said = replace(said, import_id=about.import_id)
        return replace(
            said, audience=about.audience, ref=about.ref, back_dated=about.back_dated, follows=follows
        )


def _language(heard: Transcript) -> str:
    return language_of(heard.text, languages()[heard.language]).code
