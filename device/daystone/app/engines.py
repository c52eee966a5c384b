"""The models, each loaded when it is first needed."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial

from daystone.base.errors import ModelMissingError
from daystone.conversation.routing.router import routes
from daystone.engines import heap, speech_gate
from daystone.engines.embedder import Embedder, SentenceEmbedder
from daystone.engines.language_model import LanguageModel, LlamaModel
from daystone.engines.live import Listener, LiveListener
from daystone.engines.models.catalogue import ROLES, Role
from daystone.engines.models.store import ModelStore
from daystone.engines.recogniser import Hints, Recogniser, WhisperRecogniser
from daystone.engines.voice import EspeakVoice, PiperVoice, Voice
from daystone.engines.yielding import Yielding, load_at_lowest_priority
from daystone.text.folding import fold
from daystone.text.language import Language, languages
from daystone.text.words import sound_keys


class Engines:
    def __init__(self, models: ModelStore, preferred: str) -> None:
        self.words: Sequence[str] = ()
        self._models = models
        self._recognisers: dict[Role, WhisperRecogniser] = {}
        self._voices: dict[str, Voice] = {}
        self._background: ThreadPoolExecutor | None = None
        self.embedder: Embedder | None = None
        self.language_models: dict[str, LanguageModel] = {}
        self.use(models, preferred)

    def use(self, models: ModelStore, preferred: str) -> None:
        """Take up what has come since. Of the models that are loaded, only a voice can be replaced."""
        for code in list(self._voices):
            role = _voice_role(code)
            if self.is_stand_in(code) or models.find(role) != self._models.find(role):
                del self._voices[code]
        self._models, self._preferred = models, preferred
        for recogniser in self._recognisers.values():
            recogniser.prefer(preferred)
        if self.embedder is None and (path := models.find("embedder")):
            self.embedder = SentenceEmbedder(path)
        if not self.language_models and (status := models.status("language-model")) and status.present:
            self.language_models |= dict.fromkeys(status.languages or languages(), LlamaModel(status.path))

    def quick(self) -> WhisperRecogniser:
        return self._recogniser("quick-recogniser")

    def listener(self) -> Listener:
        return LiveListener(self.quick(), speech_gate.silero())

    def careful(self) -> Recogniser | None:
        return self._careful(lambda recogniser: recogniser)

    def second_opinion(self) -> Recogniser | None:
        return self._careful(WhisperRecogniser.in_haste)

    def voice(self, code: str) -> Voice:
        if code not in self._voices:
            role = _voice_role(code)
            stand_in = languages()[code].about.fallback_voice
            if stand_in and not self._models.find(role):
                self._voices[code] = EspeakVoice(stand_in)
            else:
                self._voices[code] = PiperVoice(self._models.require(role))
        return self._voices[code]

    def is_stand_in(self, code: str) -> bool:
        return isinstance(self._voices.get(code), EspeakVoice)

    def warm(self) -> Iterator[ModelMissingError]:
        """Make ready for a press, and yield what is missing. From here on the careful model gives way."""
        self._background = ThreadPoolExecutor(1, "careful")
        for language in languages().values():
            for line in language.sample.lines:
                sound_keys([term.word for term in routes(line, language, date.today())[0].question.terms])
        loads: list[Callable[[], object]] = [
            lambda: self.quick().rehearse(),
            lambda: self.embedder and self.embedder.embed(["a"]),
            self.careful,
            *(partial(self._rehearse_voice, language) for language in languages().values()),
        ]
        for load in loads:
            try:
                load()
            except ModelMissingError as error:
                yield error
            heap.trim()

    def forget(self) -> None:
        """Drop all that came from a diary. The language model's process holds its last prompt."""
        self.words = ()
        for model in self.language_models.values():
            model.close()

    def _rehearse_voice(self, language: Language) -> None:
        self.voice(language.code).speak(language.write_out("1"))

    def _careful(self, manner: Callable[[WhisperRecogniser], WhisperRecogniser]) -> Recogniser | None:
        role: Role = "careful-recogniser"
        is_new = role not in self._recognisers
        if is_new and not self._models.find(role):
            return None
        recogniser = self._recogniser(role)
        if self._background is None:
            return manner(recogniser)
        if is_new:
            load_at_lowest_priority(recogniser.warm)
        return Yielding(manner(recogniser), self._background)

    def _recogniser(self, role: Role) -> WhisperRecogniser:
        if role not in self._recognisers:
            path, every = self._models.require(role), languages().values()
            hints = Hints(
                tuple(sorted(languages(), key=lambda code: code != self._preferred)),
                {language.code: language.recogniser_words.PROMPT for language in every},
                lambda text: any(language.recogniser_words.is_phantom(text) for language in every),
                self._words_for,
                lambda code, text: languages()[code].morphology.familiarity(fold(text)),
            )
            is_careful = role == "careful-recogniser"
            self._recognisers[role] = WhisperRecogniser(path, path.name, hints, careful=is_careful)
        return self._recognisers[role]

    def _words_for(self, code: str) -> list[str]:
        """Mandarin borrows English words, but Chinese characters in an English prompt derail it."""
        foreign = [it.letters for it in languages().values() if it.code != code and not it.about.space]
        return [word for word in self.words if not any(letters.search(word) for letters in foreign)]


def _voice_role(code: str) -> Role:
    return next(role for role in ROLES if role == f"voice-{code}")
