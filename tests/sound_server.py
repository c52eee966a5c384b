"""A private PulseAudio server, with a room to speak into and a speaker to listen to."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from daystone.audio import SPEECH_RATE, Sound

RAW = ["--raw", "--format=float32le", "--channels=1", "--latency-msec=50"]


class SoundServer:
    def __init__(self, folder):
        self._folder = folder
        asound = folder / "asound.conf"
        asound.write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        # A client with these hears the room and plays to the speaker, and sees no real device.
        self.environment = {
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_SOURCE": "room.monitor",
            "PULSE_SINK": "speaker",
            "ALSA_CONFIG_PATH": str(asound),
        }
        self.own_environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            **self.environment,
        }

    def say(self, sound):
        command = ["pacat", "--device=room", f"--rate={sound.rate}", *RAW]
        subprocess.run(command, input=sound.samples.tobytes(), env=self.own_environment, check=True)

    @contextmanager
    def listening(self):
        """Afterwards, the list holds what came out of the speaker."""
        heard, path = [], self._folder / "heard.raw"
        with path.open("wb") as file:
            command = ["parec", "--device=speaker.monitor", f"--rate={SPEECH_RATE}", *RAW]
            recorder = subprocess.Popen(command, stdout=file, env=self.own_environment)
            try:
                yield heard
                time.sleep(0.3)
            finally:
                recorder.terminate()
                recorder.wait()
        heard.append(Sound(np.fromfile(path, dtype=np.float32)))


@contextmanager
def sound_server():
    with tempfile.TemporaryDirectory(prefix="pulse-") as name:
        server = SoundServer(Path(name))
        modules = [
            f"module-native-protocol-unix socket={name}/socket auth-anonymous=1",
            *(f"module-null-sink sink_name={sink} rate=48000 norewinds=1" for sink in ("room", "speaker")),
        ]
        command = [
            "pulseaudio",
            "-n",
            "--exit-idle-time=-1",
            "--disable-shm",
            "--use-pid-file=no",
            *(f"--load={it}" for it in modules),
        ]
        process = subprocess.Popen(command, env=server.own_environment, stderr=subprocess.DEVNULL)
        try:
            while subprocess.run(
                ["pactl", "info"], env=server.own_environment, capture_output=True
            ).returncode:
                assert process.poll() is None, "PulseAudio did not start"
                time.sleep(0.1)
            yield server
        finally:
            process.terminate()
            process.wait()
