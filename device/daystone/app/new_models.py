"""Getting models while the service runs."""

import shutil
import subprocess

import msgspec

from daystone.app import child_process
from daystone.app.device import Device
from daystone.base.errors import BadInputError, ModelMissingError
from daystone.base.files import write_durably
from daystone.base.settings import change_settings
from daystone.engines.voice import PiperVoice
from daystone.text.language import languages


def fetch_models(device: Device, with_restricted: bool) -> set[str]:
    """Returns the roles that it did not get.

    In a process of its own, since converting a model takes more memory than running it.
    """
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with child_process.start(__name__, with_restricted, device.places, **pipes) as process:
        assert process.stdout
        answer = process.stdout.read()
    if process.returncode:
        device.tell("Fetching the models stopped. Run `daystone models fetch` to see why.")
        return set()
    failures = msgspec.json.decode(answer, type=dict[str, str])
    for role, message in failures.items():
        device.tell(f"{role}: {message}")
    return set(failures)


def _fetch(device: Device, with_restricted: bool) -> dict[str, str]:
    from daystone.engines.models.fetch import fetch_missing

    failures = fetch_missing(device.models, device.tell, lambda _: with_restricted)
    return {role: str(error) for role, error in failures.items()}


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


if __name__ == "__main__":
    child_process.obey(bool, _fetch, "The fetch failed.")
