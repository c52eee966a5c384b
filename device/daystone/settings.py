"""Where things are kept, and the owner's settings file."""

import os
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import platformdirs
from msgspec import Meta, Struct, field

from daystone.errors import BadInputError
from daystone.files import read_text, write_durably

SETTINGS_FILE = "settings.toml"

TEMPLATE = """\
# Daystone's settings. Restart Daystone after a change; `daystone doctor` checks this file.

# The preferred language, "en" or "zh". Both are always understood.
language = "{language}"
# The characters in which spoken Mandarin is written down: "simplified" or "traditional".
script = "simplified"

[models]
# "pi" for a Raspberry Pi, "nas" for a larger machine, "demo" for the smallest download.
set = "{model_set}"
# Any role can use your own file or folder instead:
# quick-recogniser = "/path/to/faster-whisper-folder"
# careful-recogniser = "/path/to/faster-whisper-folder"
# embedder = "/path/to/ctranslate2-folder"
# language-model = "/path/to/model.gguf"
# voice-en = "/path/to/voice.onnx"
# voice-zh = "/path/to/voice.onnx"

[board]
# "usb" (USB audio, a button on GPIO 17, an LED on GPIO 27), "respeaker-2mic" or "aiy-voice-hat".
profile = "usb"
# Other pins than the profile's, by BCM number:
# button-pin = 17
# light-pin = 27
# "gpio", "keyboard" (the Enter key), or "auto": GPIO on a Raspberry Pi and the keyboard elsewhere.
button = "auto"
# Whether the clock runs while the power is off. Left out, it is true except on a Raspberry Pi.
# clock-battery = true
# Where a key stick may be mounted.
key-stick-folders = ["/media/*", "/media/*/*", "/run/media/*/*"]

[sound]
# Part of a device's name, as `daystone doctor` lists them. Empty means the board's, or the system's default.
microphone = ""
speaker = ""
# Silence before each reply, for speakers that swallow the first word.
lead-in-seconds = 0.0
"""


@dataclass(frozen=True)
class Places:
    home: Path
    models: Path

    @classmethod
    def from_environment(cls) -> "Places":
        data = platformdirs.user_data_path("daystone")
        home = os.environ.get("DAYSTONE_HOME") or data / "diary"
        models = os.environ.get("DAYSTONE_MODELS") or data / "models"
        # Absolute, because the GPIO library changes the working directory.
        return cls(Path(home).expanduser().absolute(), Path(models).expanduser().absolute())


class _Section(Struct, forbid_unknown_fields=True, frozen=True, rename="kebab"):
    pass


class ModelSettings(_Section, frozen=True):
    set: Literal["demo", "pi", "nas"] = "pi"
    quick_recogniser: str = ""
    careful_recogniser: str = ""
    embedder: str = ""
    language_model: str = ""
    voice_en: str = ""
    voice_zh: str = ""

    def own_paths(self, home: Path) -> dict[str, Path]:
        """The owner's own files by role. A relative path starts at the settings file."""
        written = msgspec.to_builtins(self)
        return {
            role: home / Path(path).expanduser() for role, path in written.items() if path and role != "set"
        }


class SoundSettings(_Section, frozen=True):
    microphone: str = ""
    speaker: str = ""
    lead_in_seconds: Annotated[float, Meta(ge=0, le=3)] = 0.0


class BoardSettings(_Section, frozen=True):
    profile: Literal["usb", "respeaker-2mic", "aiy-voice-hat"] = "usb"
    button_pin: Annotated[int, Meta(ge=0, le=27)] | None = None
    light_pin: Annotated[int, Meta(ge=0, le=27)] | None = None
    button: Literal["auto", "gpio", "keyboard"] = "auto"
    clock_battery: bool | None = None
    key_stick_folders: tuple[str, ...] = ("/media/*", "/media/*/*", "/run/media/*/*")


class Settings(_Section, frozen=True):
    language: str = "en"
    script: Literal["simplified", "traditional"] = "simplified"
    models: ModelSettings = field(default_factory=ModelSettings)
    sound: SoundSettings = field(default_factory=SoundSettings)
    board: BoardSettings = field(default_factory=BoardSettings)


def read_settings(home: Path, language_codes: Collection[str]) -> Settings:
    path = home / SETTINGS_FILE
    if not path.exists():
        return Settings()
    try:
        settings = msgspec.convert(tomllib.loads(read_text(path)), Settings, strict=False)
    except tomllib.TOMLDecodeError as error:
        raise BadInputError(
            f'{path} is not valid TOML: {error}. Write each setting as name = "value".'
        ) from None
    except msgspec.ValidationError as error:
        raise BadInputError(f"{path} has a wrong setting: {str(error).replace('$.', '')}.") from None
    settings = msgspec.structs.replace(settings, language=settings.language.strip().lower())
    if settings.language not in language_codes:
        raise BadInputError(f"{path} has a wrong setting: `language` must be {' or '.join(language_codes)}.")
    return settings


def write_first_settings(home: Path, language: str, model_set: str) -> None:
    write_durably(home / SETTINGS_FILE, TEMPLATE.format(language=language, model_set=model_set).encode())
