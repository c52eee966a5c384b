"""What `daystone doctor` looks at. Every finding that is not "ok" says what to do."""

import math
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from typing import Literal

from daystone.app.device import Device
from daystone.appliance.control import Order, send
from daystone.audio import chimes, join
from daystone.base.cancellation import never
from daystone.base.errors import (
    DamagedError,
    DaystoneError,
    DiskFullError,
    HardwareError,
    ModelMissingError,
    explained,
)
from daystone.base.settings import Places
from daystone.engines.models import integrity
from daystone.engines.models.catalogue import ESSENTIAL_ROLES, Role
from daystone.engines.voice import EspeakVoice
from daystone.hardware.button import GpioButton
from daystone.hardware.input_button import InputButton
from daystone.hardware.light import light_of
from daystone.hardware.microphone import listen_for
from daystone.hardware.sound_devices import Direction
from daystone.repair.recordings import orphan_recordings, recover_recordings
from daystone.repair.shortfall import Shortfalls
from daystone.vault.keys import RootKey

_LISTEN_SECONDS = 1.5
_SILENT_DECIBELS = -80
_LOW_DISK_MB, _FULL_DISK_MB = 1000, 50
_EARLIEST_POSSIBLE_DAY = date(2026, 1, 1)
_WITHOUT: dict[Role, str] = {
    "careful-recogniser": "Entries keep the quick recogniser's text.",
    "language-model": "Answers are made by quoting.",
    "voice-zh": "Mandarin is spoken by eSpeak NG.",
}
# Each runs in a process of its own: a library built for another processor dies rather than raises.
_LIBRARIES = {
    "sqlcipher3": "import sqlcipher3, sqlite_vec; c = sqlcipher3.connect(':memory:');"
    " c.enable_load_extension(True); sqlite_vec.load(c);"
    " c.execute('select vec_version()'); c.execute('create virtual table t using fts5(a)')",
    "av": "import av; av.Codec('libopus', 'w')",
    "faster-whisper": "import faster_whisper",
    "piper-tts": "import piper",
    "llama-cpp-python": "import llama_cpp; llama_cpp.llama_backend_init()",
}


@dataclass(frozen=True)
class Finding:
    check: str
    status: Literal["ok", "warning", "fault"]
    detail: str
    exit_code: int = 0


def examine(places: Places, passphrase: Callable[[], str | None]) -> Iterator[Finding]:
    try:
        device = Device(places)
    except DaystoneError as error:
        yield Finding("settings", "fault", str(error), error.exit_code)
        return
    settings = device.settings
    yield Finding("settings", "ok", f"language {settings.language}, models {settings.models.set}")
    unlock = cache(lambda: None if (given := passphrase()) is None else device.vault.unlock(given))
    yield (diary := _tried("diary", lambda: _diary(device, unlock)))
    if device.vault.exists() and diary.status != "fault":
        if (waiting := _tried("repair", lambda: _repair(device, unlock))).status != "ok":
            yield waiting
        yield _tried("recordings", lambda: _recordings(device, unlock))
        yield _tried("backup", lambda: _backup(device, unlock))
    yield from _models(device)
    yield from (_tried(package, partial(_library, package)) for package in _LIBRARIES)
    for check in (_microphone, _speaker, _button, _clock, _disk):
        yield _tried(check.__name__.lstrip("_"), partial(check, device))


class _Advice(Exception):  # noqa: N818
    """Daystone works, but not as well as it could."""


def _tried(check: str, look: Callable[[], str]) -> Finding:
    try:
        with explained(_Advice):
            return Finding(check, "ok", look())
    except _Advice as advice:
        return Finding(check, "warning", str(advice))
    except DaystoneError as error:
        return Finding(check, "fault", str(error), error.exit_code)


def _diary(device: Device, unlock: Callable[[], RootKey | None]) -> str:
    if not device.vault.exists():
        raise _Advice("There is no diary yet. Start one with `daystone init`.")
    if (root := unlock()) is None:
        return f"{device.places.home} (set DAYSTONE_PASSPHRASE_FILE to have its contents checked too)"
    vault = device.vault.open(root)
    with closing(vault.database):
        vault.database.check()
    if waiting := len(vault.spool.waiting()):
        raise _Advice(f"Recordings not yet filed: {waiting}. Run `daystone catch-up`.")
    return f"{device.places.home} is whole"


def _repair(device: Device, unlock: Callable[[], RootKey | None]) -> str:
    if root := unlock():
        with closing(device.vault.open(root).database) as database:
            if awaited := Shortfalls(database).awaited():
                raise DamagedError(
                    f"A repair went on without {', '.join(awaited)}, which may hold what the diary lacks. "
                    "Connect it, and run `daystone repair`."
                )
    return "none is waiting"


def _recordings(device: Device, unlock: Callable[[], RootKey | None]) -> str:
    if (root := unlock()) is None:
        return "not checked without the passphrase"
    vault = device.vault.open(root)
    with closing(vault.database):
        recovered, damaged, _ = recover_recordings(vault)
        strays = orphan_recordings(vault)
    if untold := damaged - vault.recordings.lost():
        raise DamagedError(
            f"Damaged recordings that no backup could mend: {len(untold)}. Run `daystone repair`."
        )
    if strays:
        raise DamagedError(f"Recordings whose words are missing: {len(strays)}. Run `daystone repair`.")
    if recovered:
        raise _Advice(f"Recordings that were damaged, and have been mended from the backup: {recovered}.")
    if damaged:
        return f"all are whole, except {len(damaged)} that a repair has reported lost"
    return "all are whole"


def _backup(device: Device, unlock: Callable[[], RootKey | None]) -> str:
    if (root := unlock()) is None:
        return "not checked without the passphrase; see `daystone backup list`"
    with closing(device.backups(device.vault.open(root))) as backups:
        targets = backups.targets.all()
    if not targets:
        raise _Advice("There is none. Add a target with `daystone backup add`.")
    for each in targets:
        if each.trouble or not each.succeeded or each.is_overdue(device.clock.now().time.timestamp()):
            raise _Advice(f"{each.access.address} is behind. {each.trouble or 'Run `daystone backup run`.'}")
    return ", ".join(each.access.address for each in targets)


def _models(device: Device) -> Iterator[Finding]:
    listed = {model.role: model for model in device.models.listing()}
    damaged = integrity.check_all(device.models)
    for role in dict.fromkeys([*listed, *_WITHOUT]):
        if role in damaged:
            detail = f"{listed[role].name} is damaged. Run `daystone models fetch`."
            yield Finding(role, "fault", detail, DamagedError.exit_code)
        elif (model := listed.get(role)) and model.present:
            only = f", for {' and '.join(model.languages)} only; other answers are made by quoting"
            yield Finding(
                role, "ok", model.name + only if role == "language-model" and model.languages else model.name
            )
        elif role in ESSENTIAL_ROLES:
            yield Finding(role, "fault", str(device.models.absence(role)), ModelMissingError.exit_code)
        elif role == "voice-zh" and not EspeakVoice.installed():
            detail = (
                "There is no Mandarin voice at all. Run `daystone models fetch pi`, or install espeak-ng."
            )
            yield Finding(role, "fault", detail, ModelMissingError.exit_code)
        else:
            yield Finding(role, "warning", f"{_WITHOUT[role]} {device.models.absence(role)}")


def _library(package: str) -> str:
    command = [sys.executable, "-P", "-c", _LIBRARIES[package]]
    if subprocess.run(command, capture_output=True, check=False).returncode:
        remedy = f"{sys.executable} -m pip install --force-reinstall --no-cache-dir {package}"
        raise DaystoneError(f"It does not load on this machine. Run: {remedy}")
    return "loads"


def _device_name(device: Device, direction: Direction, wanted: str) -> str:
    try:
        return device.sound.device(direction).name
    except HardwareError as error:
        if wanted:
            present = ", ".join(device.sound.names(direction)) or "none"
            raise HardwareError(f"{error} There is: {present}.") from None
        raise _Advice(f"{error} Until then, `daystone run` works by typing.") from None


def _microphone(device: Device) -> str:
    name = _device_name(device, "input", device.settings.sound.microphone)
    heard = join(listen_for(device.microphone, _LISTEN_SECONDS))
    decibels = 20 * math.log10(max(heard.peak, 1e-6))
    if decibels < _SILENT_DECIBELS:
        raise _Advice(f"{name} gives only silence. Unmute it, or raise its level with `alsamixer`.")
    if decibels > -0.1:
        raise _Advice(f"{name} is so loud that it distorts. Lower its level with `alsamixer`.")
    return f"{name}, peak {decibels:.0f} dB. Available: {', '.join(device.sound.names('input'))}"


def _speaker(device: Device) -> str:
    name = _device_name(device, "output", device.settings.sound.speaker)
    device.speaker.play([chimes.SAVED], never)
    available = ", ".join(device.sound.names("output"))
    return f"{name} played a chime; if you heard none, raise it with `alsamixer`. Available: {available}"


def _button(device: Device) -> str:
    if device.button_kind == "keyboard":
        return "the Enter key"
    if device.button_kind == "input":
        if present := InputButton(device.settings.board.input_devices).present():
            return present[0]
        raise _Advice("No USB button is plugged in, or none that `board.input-devices` names.")
    if send(device.places.home, Order("status")):
        return "in use by the running appliance"
    pin = device.profile.button_pin
    with closing(GpioButton(pin)) as button:
        if button.is_down:
            raise _Advice(f"GPIO {pin} reads as pressed. Wire a normally open switch between it and ground.")
    light_of(device.profile).close()
    return f"GPIO {pin}, with the light of the profile {device.settings.board.profile}"


def _clock(device: Device) -> str:
    now = device.clock.now()
    shown = f"{now.time:%Y-%m-%d %H:%M} in {now.zone}"
    if now.time.date() < _EARLIEST_POSSIBLE_DAY:
        raise DaystoneError(
            f"It says {shown}, which is in the past. Set it with `sudo timedatectl set-time`."
        )
    if not now.clock_trusted:
        raise _Advice(
            f"It says {shown}, unchecked since start-up. Connect a network, or say “set the date to”."
        )
    return f"{shown}; `sudo timedatectl set-timezone` changes the zone"


def _disk(device: Device) -> str:
    home = device.places.home
    nearest = next(folder for folder in (home, *home.parents) if folder.exists())
    free = shutil.disk_usage(nearest).free // 1_000_000
    if free < _FULL_DISK_MB:
        raise DiskFullError(f"Only {free} MB is free. Free some space now.")
    if free < _LOW_DISK_MB:
        raise _Advice(f"Only {free} MB is free. Free some space soon.")
    return f"{free:,} MB free"
