"""The running service as the page sees it: first with no diary, and then with one."""

import queue
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from daystone.app.device import Device
from daystone.app.service import Core
from daystone.app.session import Session
from daystone.appliance.systemd import Notifier
from daystone.audio import Sound, silence
from daystone.base.cancellation import never
from daystone.base.errors import DaystoneError, ModelMissingError, explained
from daystone.engines.voice import EspeakVoice
from daystone.hardware.button import Button, Movement
from daystone.text.language import Language, languages
from daystone.text.speech import spoken_runs
from daystone.vault.keys import RootKey

_CODE_DIGITS = 6
_START_SECONDS = 300
_HEARTBEAT_SECONDS = 2.0


class LockedError(DaystoneError):
    def __init__(self) -> None:
        super().__init__("The diary is locked.")


class Station:
    def __init__(self, device: Device, tell: Callable[[str], None], has_button: bool) -> None:
        self.device = device
        self.has_button = has_button
        # Whoever knows it is at the device, or at its console, and may start or restore the diary.
        self.claim_code = "".join(secrets.choice("0123456789") for _ in range(_CODE_DIGITS))
        self.on_lock: Callable[[], None] = lambda: None
        self.tell = tell
        self._core: Core | None = None
        self._has_core = threading.Event()
        self._news: queue.SimpleQueue[RootKey | Movement] = queue.SimpleQueue()

    @property
    def core(self) -> Core:
        """Waits while the models load."""
        if not self._has_core.wait(_START_SECONDS) or self._core is None:
            raise DaystoneError("Daystone is still starting. Try again in a minute.", trouble="starting")
        return self._core

    def attach(self, core: Core) -> Core:
        core.on_lock = lambda: self.on_lock()
        self._core = core
        self._has_core.set()
        return core

    @contextmanager
    def opened(self) -> Iterator[Session]:
        """On a connection of its own, so that looking at the diary never waits for a turn, nor delays one."""
        if (root := self.core.root) is None:
            raise LockedError
        session = Session(self.device, root)
        try:
            yield session
        finally:
            # If it was locked meanwhile, the caches have seen the diary's words again.
            session.vault.database.close() if self.core.root else session.close()

    def stop_if_locked(self, *_: object) -> None:
        if self.core.root is None:
            raise LockedError

    def founded(self, root: RootKey) -> None:
        """The page has made or restored the diary."""
        self._news.put(root)

    def await_diary(self, button: Button | None) -> RootKey | None:
        """Meanwhile a press has the code spoken. None if the button has gone."""
        self.tell(f"There is no diary yet. Open the page, and give it the code {self.claim_code}.")
        notifier = Notifier()
        notifier.tell("READY=1")
        if button:
            button.watch(self._news.put)
        while True:
            notifier.heartbeat()
            with suppress(queue.Empty):
                news = self._news.get(timeout=_HEARTBEAT_SECONDS)
                if isinstance(news, RootKey):
                    self.device.reload()
                    return news
                if news == "gone":
                    return None
                if news == "down" and self._news.qsize() < 2:
                    self._speak_code()

    def _speak_code(self) -> None:
        """In every language, since nobody has chosen one yet, and Mandarin may have only a poor voice."""
        try:
            with explained():
                sounds = (sound for language in languages().values() for sound in self._code_in(language))
                self.device.speaker.play(sounds, never)
        except DaystoneError as error:
            self.tell(str(error))

    def _code_in(self, language: Language) -> Iterator[Sound]:
        text = language.say("claim-code", code=", ".join(self.claim_code))
        for code, words in spoken_runs(text, language.code):
            try:
                yield self.device.engines.voice(code).speak(words, 0.9)
            except ModelMissingError:
                yield EspeakVoice(code).speak(words, 0.8)
        yield silence(0.6)
