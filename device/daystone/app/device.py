"""The settings, the hardware, the models and the locked vault. A device never holds a key."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from daystone.app.engines import Engines
from daystone.backup.backups import Backups
from daystone.backup.locked import Outbox
from daystone.backup.restore import move_in
from daystone.base.preferences import Preferences
from daystone.base.settings import Places, read_settings
from daystone.conversation.speaking import Speech
from daystone.engines.models.store import ModelStore
from daystone.hardware.board import PROFILES, Wiring, is_raspberry_pi
from daystone.hardware.clock import Clock, SystemClock, zone_of
from daystone.hardware.microphone import Microphone, PortAudioMicrophone
from daystone.hardware.sound_devices import Direction, SoundSystem
from daystone.hardware.speaker import PortAudioSpeaker, Speaker
from daystone.text.language import languages
from daystone.vault.key_stick import KeyStick
from daystone.vault.spool import Spool
from daystone.vault.vault import OpenVault, Vault


class Device:
    def __init__(self, places: Places, tell: Callable[[str], None] = print) -> None:
        """`tell` shows a notice on the console."""
        self.tell = tell
        home = places.home
        self.places = places
        self.has_finished_restore = move_in(home)
        self.settings = settings = read_settings(home, languages())
        self.language = languages()[settings.language]
        self.vault = Vault(home)
        self.key_stick = KeyStick(home, settings.board.key_stick_folders)
        self.outbox = Outbox(home)
        self.preferences = Preferences(home / "preferences.json")
        battery = settings.board.clock_battery
        keeps_time = not is_raspberry_pi() if battery is None else battery
        self.clock: Clock = SystemClock(home / "clock.json", keeps_time)
        self.clock.zone = zone_of(settings.time_zone)
        self.models = self.models_of(settings.models.set)
        self.sound = SoundSystem(self._sound_names(), self.profile.sound_card)
        self.microphone: Microphone = PortAudioMicrophone(self.sound)
        self.speaker: Speaker = PortAudioSpeaker(self.sound, settings.sound.lead_in_seconds)

    @cached_property
    def spool(self) -> Spool:
        """Takes recordings without the key, once there is a diary."""
        return self.vault.spool()

    @cached_property
    def engines(self) -> Engines:
        return Engines(self.models, self.language.code)

    @cached_property
    def speech(self) -> Speech:
        return Speech(self.engines.voice, self.preferences.pace)

    @property
    def profile(self) -> Wiring:
        board = self.settings.board
        profile = PROFILES[board.profile]
        profile = profile if board.button_pin is None else replace(profile, button_pin=board.button_pin)
        return profile if board.light_pin is None else replace(profile, light_pin=board.light_pin)

    @property
    def button_kind(self) -> str:
        if (kind := self.settings.board.button) != "auto":
            return kind
        return "gpio" if is_raspberry_pi() else "keyboard"

    def reload(self) -> None:
        """Take up changed settings and new models. The board and the page change only at the next start."""
        self.settings = settings = read_settings(self.places.home, languages())
        self.language = languages()[settings.language]
        self.clock.zone = zone_of(settings.time_zone)
        self.models = self.models_of(settings.models.set)
        self.sound.choose(self._sound_names())
        if "engines" in vars(self):
            self.engines.use(self.models, self.language.code)
            self.speech.forget_rehearsal()

    def forget(self) -> None:
        """Empty every cache that has seen a diary's words."""
        self.engines.forget()
        for language in languages().values():
            language.forget()

    def backups(self, vault: OpenVault) -> Backups:
        return Backups(vault, self.clock)

    def models_of(self, set_name: str) -> ModelStore:
        return ModelStore(self.places.models, set_name, self.settings.models.own_paths(self.places.home))

    def _sound_names(self) -> dict[Direction, str]:
        return {"input": self.settings.sound.microphone, "output": self.settings.sound.speaker}
