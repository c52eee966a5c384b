"""Waiting for the page to start or restore a diary."""

import queue
import secrets
from collections.abc import Iterator
from contextlib import suppress

from daystone.app.device import Device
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
_HEARTBEAT_SECONDS = 2.0


class FirstRun:
    def __init__(self, device: Device) -> None:
        # Whoever knows it is at the device, or at its console, and may start or restore the diary.
        self.claim_code = "".join(secrets.choice("0123456789") for _ in range(_CODE_DIGITS))
        self._device = device
        self._news: queue.SimpleQueue[RootKey | Movement] = queue.SimpleQueue()

    def diary_is_ready(self, root: RootKey) -> None:
        """The page has made or restored the diary."""
        self._news.put(root)

    def await_diary(self, button: Button | None) -> RootKey | None:
        """Meanwhile a press has the code spoken. None if the button has gone."""
        self._device.tell(f"There is no diary yet. Open the page, and give it the code {self.claim_code}.")
        notifier = Notifier()
        notifier.tell("READY=1")
        if button:
            button.watch(self._news.put)
        while True:
            notifier.heartbeat()
            with suppress(queue.Empty):
                news = self._news.get(timeout=_HEARTBEAT_SECONDS)
                if isinstance(news, RootKey):
                    self._device.reload()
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
                self._device.speaker.play(sounds, never)
        except DaystoneError as error:
            self._device.tell(str(error))

    def _code_in(self, language: Language) -> Iterator[Sound]:
        text = language.say("claim-code", code=", ".join(self.claim_code))
        for code, words in spoken_runs(text, language.code):
            try:
                yield self._device.engines.voice(code).speak(words, 0.9)
            except ModelMissingError:
                yield EspeakVoice(code).speak(words, 0.8)
        yield silence(0.6)
