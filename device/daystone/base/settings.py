"""Where things are kept, and the owner's settings file."""

import os
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

import msgspec
import platformdirs
import tomlkit
from msgspec import Meta, Struct

from daystone.base.errors import BadInputError
from daystone.base.files import read_text, write_durably

SETTINGS_FILE = "settings.toml"

TEMPLATE = """\
# Daystone's settings. Restart Daystone after a change; `daystone doctor` checks this file.

# The preferred language, "en" or "zh". Both are always understood.
language = "{language}"
# The characters in which spoken Mandarin is written down: "simplified" or "traditional".
script = "simplified"
# Such as "Asia/Shanghai". Empty means the system's.
time-zone = ""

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
# "gpio", "input" (a USB button), "keyboard" (the Enter key), or "auto": GPIO on a Pi, and else the keyboard.
button = "auto"
# The USB button is the first of these that is there.
input-devices = ["/dev/input/button", "/dev/input/by-id/*-event-kbd"]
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

[page]
enabled = true
# "127.0.0.1" serves this machine alone, and "0.0.0.0" the home network.
host = "127.0.0.1"
port = 8443
# Other names by which the page is reached, beside its addresses, daystone.local and HOSTNAME.local.
names = []
# Your own PEM files, in place of the certificate that Daystone makes:
# certificate = "/path/to/fullchain.pem"
# key = "/path/to/key.pem"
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
    button: Literal["auto", "gpio", "input", "keyboard"] = "auto"
    input_devices: tuple[str, ...] = ("/dev/input/button", "/dev/input/by-id/*-event-kbd")
    clock_battery: bool | None = None
    key_stick_folders: tuple[str, ...] = ("/media/*", "/media/*/*", "/run/media/*/*")


class PageSettings(_Section, frozen=True):
    enabled: bool = True
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8443
    names: tuple[str, ...] = ()
    certificate: str = ""
    key: str = ""


class Settings(_Section, frozen=True):
    language: str = "en"
    script: Literal["simplified", "traditional"] = "simplified"
    time_zone: str = ""
    models: ModelSettings = ModelSettings()
    sound: SoundSettings = SoundSettings()
    board: BoardSettings = BoardSettings()
    page: PageSettings = PageSettings()


def read_settings(home: Path, language_codes: Collection[str]) -> Settings:
    path = home / SETTINGS_FILE
    if not path.exists():
        return Settings()
    wrong = f"{path} has a wrong setting:"
    try:
        settings = msgspec.convert(tomllib.loads(read_text(path)), Settings, strict=False)
    except tomllib.TOMLDecodeError as error:
        raise BadInputError(
            f'{path} is not valid TOML: {error}. Write each setting as name = "value".'
        ) from None
    except msgspec.ValidationError as error:
        raise BadInputError(f"{wrong} {str(error).replace('$.', '')}.") from None
    settings = msgspec.structs.replace(settings, language=settings.language.strip().lower())
    if settings.language not in language_codes:
        raise BadInputError(f"{wrong} `language` must be {' or '.join(language_codes)}.")
    try:
        if settings.time_zone:
            ZoneInfo(settings.time_zone)
    except (KeyError, ValueError, OSError):
        raise BadInputError(f'{wrong} `time-zone` must be like "Europe/London".') from None
    return settings


def write_first_settings(home: Path, language: str, model_set: str) -> None:
    write_durably(home / SETTINGS_FILE, TEMPLATE.format(language=language, model_set=model_set).encode())


def change_settings(home: Path, changes: Mapping[str, str]) -> None:
    """By names such as "sound.speaker". The owner's comments stay."""
    path = home / SETTINGS_FILE
    document = tomlkit.parse(
        read_text(path) if path.exists() else TEMPLATE.format(language="en", model_set="pi")
    )
    for name, value in changes.items():
        section, _, key = name.rpartition(".")
        table: Any = document.setdefault(section, tomlkit.table()) if section else document
        table[key] = value
    write_durably(path, tomlkit.dumps(document).encode())
