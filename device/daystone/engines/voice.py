"""Text to speech. A voice takes plain words in its own language: see `daystone.text.speech`."""

import io
import json
import logging
import re
import shutil
import subprocess
import wave
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np

from daystone.audio import Sound, join, silence
from daystone.base.errors import ModelMissingError
from daystone.engines.loading import on_first_use

if TYPE_CHECKING:
    import piper

_SENTENCE_GAP_SECONDS = 0.2

# Piper's other phonemizers fetch models when they first speak, or need packages that do.
_OFFLINE_PHONEMIZERS = ("espeak", "text")

# Both engines read [[ ]] as raw phonemes, and eSpeak takes control characters as commands or as the end.
_NOT_TEXT = re.compile(r"[\[\]\x00-\x1f\x7f\ud800-\udfff]")

# eSpeak looks for a sound server even when it writes to standard output. PulseAudio skips an address that
# is marked for another machine, and with no HOME it would ask the name service for one.
_NO_SOUND_SERVER = {"PULSE_SERVER": "{none}", "HOME": "/nonexistent"}
_ESPEAK_TIMEOUT_SECONDS = 60

# Of the variants and speeds tried, Whisper understands Mandarin best with these (docs/measurements.md).
_PINYIN_VARIANT = "+f3"
_WORDS_A_MINUTE, _PINYIN_WORDS_A_MINUTE = 175, 195


class Voice(Protocol):
    def speak(self, text: str, pace: float = 1.0) -> Sound: ...


class PiperVoice:
    """A neural voice. `path` is its .onnx file, with its .onnx.json beside it."""

    def __init__(self, path: Path) -> None:
        self._voice = on_first_use(lambda: _load_piper(path))

    def speak(self, text: str, pace: float = 1.0) -> Sound:
        from piper import SynthesisConfig

        voice = self._voice()
        rate = voice.config.sample_rate
        parts: list[Sound] = []
        manner = SynthesisConfig(length_scale=voice.config.length_scale / pace)
        for sentence in voice.synthesize(_NOT_TEXT.sub(" ", text), manner):
            parts += [Sound(sentence.audio_float_array, rate), silence(_SENTENCE_GAP_SECONDS, rate)]
        return join(parts[:-1], rate)


def _load_piper(path: Path) -> "piper.PiperVoice":
    import piper

    # Piper logs what it says.
    for name in ("piper.voice", "piper.phoneme_ids"):
        logging.getLogger(name).disabled = True
    try:
        config = json.loads(Path(f"{path}.json").read_bytes())
        phonemizer = config.get("phoneme_type", "espeak")
        if phonemizer in _OFFLINE_PHONEMIZERS:
            return piper.PiperVoice(session=_session(path), config=piper.PiperConfig.from_dict(config))
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise ModelMissingError(
            f"The voice {path} is missing or does not load. Run `daystone models fetch`."
        ) from error
    raise ModelMissingError(
        f"The voice {path} uses Piper's {phonemizer} phonemizer, which may download files when it speaks. "
        "Choose a voice whose phoneme type is espeak."
    )


def _session(path: Path) -> object:
    """By default onnxruntime keeps the memory of its longest sentence, and spins on after each one."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])


class EspeakVoice:
    """The system's eSpeak NG: robotic, but it needs no model."""

    def __init__(self, name: str) -> None:
        self._name = name

    @staticmethod
    def installed() -> bool:
        return shutil.which("espeak-ng") is not None

    def speak(self, text: str, pace: float = 1.0) -> Sound:
        program = shutil.which("espeak-ng")
        if program is None:
            raise ModelMissingError("eSpeak NG is not installed. Install the espeak-ng package.")
        words = _NOT_TEXT.sub(" ", text).strip()
        if not words:
            return silence(0)
        name, speed = self._name, _WORDS_A_MINUTE
        if name.endswith("-pinyin"):
            name, speed, words = name + _PINYIN_VARIANT, _PINYIN_WORDS_A_MINUTE, _pinyin(words)
        try:
            spoken = subprocess.run(
                [program, "-v", name, "-s", str(round(speed * pace)), "-b", "1", "--stdin", "--stdout"],
                input=words.encode(),
                env=_NO_SOUND_SERVER,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                timeout=_ESPEAK_TIMEOUT_SECONDS,
                check=True,
            )
            return _from_wav(spoken.stdout)
        except (OSError, EOFError, subprocess.SubprocessError, wave.Error):
            raise ModelMissingError(
                f"eSpeak NG could not speak with the voice {self._name}. Install espeak-ng 1.51 or later."
            ) from None


def _pinyin(text: str) -> str:
    """eSpeak gives a character one reading; pypinyin knows that 行 differs in 银行 and 行走."""
    from pypinyin import Style, lazy_pinyin

    syllables = lazy_pinyin(text, style=Style.TONE3, neutral_tone_with_five=True)
    # eSpeak says the toneless "me" of 什么 as "mo".
    return " ".join("me1" if syllable == "me5" else syllable for syllable in syllables)


def _from_wav(data: bytes) -> Sound:
    with wave.open(io.BytesIO(data)) as wav:
        # A streamed header claims a length of two gigabytes.
        samples = np.frombuffer(wav.readframes(len(data)), dtype=np.int16)
        return Sound(samples.astype(np.float32) / np.float32(32768), wav.getframerate())
