"""Getting models while the service runs."""

import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from os import environ

from daystone.app.device import Device
from daystone.base.errors import BadInputError, DaystoneError, ModelMissingError
from daystone.base.files import write_durably
from daystone.base.settings import change_settings
from daystone.engines.models.catalogue import ROLES
from daystone.engines.models.store import ModelStatus
from daystone.engines.voice import PiperVoice
from daystone.text.language import languages


class ModelFetcher:
    """In a process of its own, since converting a model takes more memory than running it."""

    def __init__(self, device: Device, tell: Callable[[str], None], when_done: Callable[[], None]) -> None:
        self.is_running = False
        # The roles that the latest try did not get.
        self.failures: set[str] = set()
        self._here = device
        self._tell = tell
        self._when_done = when_done
        self._starting = threading.Lock()

    def start(self, with_restricted: bool) -> None:
        with self._starting:
            if not self.is_running:
                self.is_running, self.failures = True, set()
                threading.Thread(target=self._run, args=(with_restricted,), name="fetch", daemon=True).start()

    def share_done(self, model: ModelStatus) -> float:
        if model.present or not model.download_bytes:
            return float(model.present)
        with suppress(OSError):
            sources = self._here.models.folder / ".incoming" / model.name / "sources"
            return sum(path.stat().st_size for path in sources.iterdir()) / model.download_bytes
        return 0.0

    def _run(self, with_restricted: bool) -> None:
        places = self._here.places
        try:
            said = subprocess.run(
                [sys.executable, "-P", "-m", "daystone", "models", "fetch", "--json"]
                + ["--skip-restricted"] * (not with_restricted),
                env=environ | {"DAYSTONE_HOME": str(places.home), "DAYSTONE_MODELS": str(places.models)},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                check=False,
            ).stderr
            for line in said.splitlines():
                if (role := line.partition(": ")[0]) in ROLES:
                    self.failures.add(role)
                    self._tell(line)
            with suppress(DaystoneError):
                self._when_done()
        finally:
            self.is_running = False


def install_voice(device: Device, code: str, model: bytes, config: bytes) -> None:
    """A Piper voice that the owner supplies. It is taken only once it has spoken."""
    folder = device.models.folder / f"own-voice-{code}"
    trial = folder.with_name(f".{folder.name}")
    try:
        write_durably(trial / "voice.onnx", model)
        write_durably(trial / "voice.onnx.json", config)
        PiperVoice(trial / "voice.onnx").speak(languages()[code].say("saved"))
        shutil.rmtree(folder, ignore_errors=True)
        trial.rename(folder)
    except ModelMissingError:
        raise BadInputError(
            "Those are not the .onnx and .onnx.json of a Piper voice that Daystone can use.",
            trouble="not-a-voice",
        ) from None
    finally:
        shutil.rmtree(trial, ignore_errors=True)
    change_settings(device.places.home, {f"models.voice-{code}": str(folder)})
