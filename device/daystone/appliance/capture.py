"""One recording in progress: from the microphone to the spool, and to whoever is listening along."""

import queue
from collections.abc import Callable

from daystone.audio import Sound
from daystone.audio.activity import Activity
from daystone.hardware.microphone import Microphone
from daystone.vault.spool import Spool, Take, TakeInfo

# The start of a recording holds Daystone's own chime.
_OWN_CHIME_SECONDS = 0.5


class Capture:
    def __init__(
        self,
        microphone: Microphone,
        spool: Spool,
        about: TakeInfo,
        wake: Callable[[], None],
        listen_along: Callable[[Sound], None],
    ) -> None:
        """`wake` is called from the microphone's thread whenever there is something to take in."""
        self.activity = Activity()
        self._microphone = microphone
        self._heard: queue.SimpleQueue[Sound] = queue.SimpleQueue()
        self._wake = wake
        self._listen_along = listen_along
        # The microphone opens first, so that the first syllable is caught however slow the disk is.
        microphone.open(self._deliver)
        try:
            self._recorder = spool.record(about)
        except BaseException:
            microphone.close()
            raise

    @property
    def seconds(self) -> float:
        return self._recorder.seconds

    @property
    def has_words(self) -> bool:
        return self.seconds - self.activity.quiet_seconds > _OWN_CHIME_SECONDS

    def take_in(self) -> None:
        while not self._heard.empty():
            sound = self._heard.get()
            self._listen_along(sound)
            self.activity.hear(sound)
            self._recorder.write(sound)

    def finish(self) -> Take:
        self._microphone.close()
        self.take_in()
        return self._recorder.finish()

    def discard(self) -> None:
        self._microphone.close()
        self._recorder.take.discard()

    def abandon(self) -> None:
        """What has been sealed stays in the spool, and is filed with the next chores."""
        self._microphone.close()
        self._recorder.take.release()

    def _deliver(self, sound: Sound) -> None:
        self._heard.put(sound)
        self._wake()
