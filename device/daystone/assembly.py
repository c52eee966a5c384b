"""The one place where Daystone's parts are made and joined. Each is made when it is first needed."""

from collections.abc import Callable, Iterator
from functools import cached_property

from daystone.appliance.chores import Chores
from daystone.appliance.worker import Faculties
from daystone.engines.embedder import SentenceEmbedder
from daystone.engines.language_model import LlamaModel
from daystone.engines.models.catalogue import ROLES, Role
from daystone.engines.models.store import ModelStore
from daystone.engines.recogniser import Hints, WhisperRecogniser
from daystone.engines.voice import EspeakVoice, PiperVoice, Voice
from daystone.errors import ModelMissingError
from daystone.hardware.board import is_raspberry_pi
from daystone.hardware.clock import SystemClock
from daystone.hardware.microphone import PortAudioMicrophone
from daystone.hardware.speaker import PortAudioSpeaker
from daystone.language import languages
from daystone.language.words import sound_keys
from daystone.memory.diary import Diary
from daystone.memory.retelling import Reteller
from daystone.settings import Places, read_settings
from daystone.skills.conversation import Conversation
from daystone.skills.hearing import Hearing, Recognisers
from daystone.skills.reply import Line
from daystone.skills.routing import route
from daystone.skills.speaking import Speech
from daystone.vault.keys import RootKey
from daystone.vault.vault import Vault


class Installation:
    """What there is before the diary is unlocked."""

    def __init__(self, places: Places) -> None:
        self.places = places
        self.settings = read_settings(places.home, languages())
        self.language = languages()[self.settings.language]
        self.vault = Vault(places.home)
        self.clock = SystemClock()
        self.models = self.models_of(self.settings.models.set)
        self.microphone = PortAudioMicrophone(self.settings.sound.microphone)
        self.speaker = PortAudioSpeaker(self.settings.sound.speaker, self.settings.sound.lead_in_seconds)

    @property
    def button_kind(self) -> str:
        kind = self.settings.button.kind
        return kind if kind != "auto" else "gpio" if is_raspberry_pi() else "keyboard"

    def models_of(self, set_name: str) -> ModelStore:
        return ModelStore(self.places.models, set_name, self.settings.models.own_paths(self.places.home))


class Engines:
    def __init__(self, models: ModelStore, preferred: str) -> None:
        self._models = models
        self._preferred = preferred
        self._recognisers: dict[Role, WhisperRecogniser] = {}
        self._voices: dict[str, Voice] = {}
        path = models.find("embedder")
        self.embedder = SentenceEmbedder(path) if path else None
        status = models.status("language-model")
        self._language_model = LlamaModel(status.path) if status and status.present else None
        spoken = (status and status.languages) or languages()
        self.language_models = dict.fromkeys(spoken, self._language_model) if self._language_model else {}

    def quick(self) -> WhisperRecogniser:
        return self._recogniser("quick-recogniser")

    def careful(self) -> WhisperRecogniser | None:
        return self._recogniser("careful-recogniser") if self._models.find("careful-recogniser") else None

    def voice(self, code: str) -> Voice:
        if code not in self._voices:
            role = next(role for role in ROLES if role == f"voice-{code}")
            stand_in = languages()[code].about.fallback_voice
            if stand_in and not self._models.find(role):
                self._voices[code] = EspeakVoice(stand_in)
            else:
                self._voices[code] = PiperVoice(self._models.require(role))
        return self._voices[code]

    def stand_in_voices(self) -> list[str]:
        """The languages that have been spoken by eSpeak NG."""
        return [code for code, voice in self._voices.items() if isinstance(voice, EspeakVoice)]

    def close(self) -> None:
        if self._language_model:
            self._language_model.close()

    def _recogniser(self, role: Role) -> WhisperRecogniser:
        if role not in self._recognisers:
            path, every = self._models.require(role), languages().values()
            hints = Hints(
                tuple(sorted(languages(), key=lambda code: code != self._preferred)),
                {language.code: language.hearing.PROMPT for language in every},
                lambda text: any(language.hearing.is_phantom(text) for language in every),
            )
            self._recognisers[role] = WhisperRecogniser(
                path, path.name, hints, careful=role == "careful-recogniser"
            )
        return self._recognisers[role]


class Daystone:
    """An unlocked diary with everything that works on it. `tell` shows a notice to the owner."""

    def __init__(self, installation: Installation, root: RootKey, tell: Callable[[str], None]) -> None:
        self.installation = installation
        self.clock = installation.clock
        self.vault = installation.vault.open(root)
        self.engines = Engines(installation.models, installation.language.code)
        self.diary = Diary(self.vault, self.engines.embedder)
        self.speech = Speech(self.engines.voice, self._voice_notices)
        self._tell = tell

    @cached_property
    def conversation(self) -> Conversation:
        return Conversation(self.diary, Reteller(self.engines.language_models), self.installation.language)

    @cached_property
    def hearing(self) -> Hearing:
        return Hearing(
            self.vault.root,
            self.diary,
            self.conversation,
            Recognisers(self.engines.quick, self.engines.careful),
        )

    @cached_property
    def chores(self) -> Chores:
        return Chores(self.vault.spool, self.diary, self.hearing)

    def faculties(self) -> Faculties:
        return Faculties(
            self.hearing,
            self.speech,
            self.chores,
            self.vault.recordings,
            self.installation.language,
            self.clock,
        )

    def warm(self) -> None:
        """Load what a first answer needs. What is missing is told, and the rest carries on."""
        for language in languages().values():
            for line in language.sample.lines:
                question = route(line.text, language, self.clock.now().diary_day).question
                sound_keys([term.word for term in question.terms])
        loads: list[Callable[[], object]] = [
            lambda: self.engines.quick().warm(),
            lambda: self.engines.embedder and self.engines.embedder.embed(["a"]),
            lambda: [
                list(self.speech.of_lines([Line(each.say("saved"), each.code)]))
                for each in languages().values()
            ],
        ]
        for load in loads:
            try:
                load()
            except ModelMissingError as error:
                self._tell(str(error))

    def close(self) -> None:
        self.engines.close()
        self.vault.database.close()

    def _voice_notices(self) -> Iterator[Line]:
        for code in self.engines.stand_in_voices():
            if self.diary.notes.is_news(f"fallback-voice {code}"):
                notice = languages()[code].say("fallback-voice")
                self._tell(notice)
                yield Line(notice, code)
