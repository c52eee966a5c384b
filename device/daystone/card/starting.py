"""Making a card ready: room for the diary, the models, the network and the board."""

import hashlib
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from daystone.base.errors import BadInputError
from daystone.base.files import make_private_folder, write_durably
from daystone.base.settings import SETTINGS_FILE, change_settings, read_settings
from daystone.card import boot_file
from daystone.card.boot_file import BootFile
from daystone.text.language import languages

_USER = "daystone"
_DIARY_PARTITION = "3"


def run(*command: str | Path, check: bool = True) -> str:
    return subprocess.run(command, check=check, stdout=subprocess.PIPE, text=True).stdout.strip()


class Card:
    def __init__(self, root: Path = Path("/"), run: Callable[..., str] = run) -> None:
        self._boot = root / "boot/firmware"
        self._system = root / "opt/daystone"
        self._state = root / "var/lib/daystone"
        self._home = self._state / "diary"
        self._data = root / "data"
        self._run = run

    def grow(self) -> None:
        """Both steps do nothing once they are done, so a power cut between them is made good."""
        partition = self._run("findmnt", "--noheadings", "--nofsroot", "--output", "SOURCE", self._data)
        disk = "/dev/" + self._run("lsblk", "--noheadings", "--nodeps", "--output", "PKNAME", partition)
        self._run("growpart", disk, _DIARY_PARTITION, check=False)
        self._run("resize2fs", partition)

    def link_models(self) -> None:
        """Those that came with the system stay on its partition, and are replaced when it is."""
        models = self._state / "models"
        make_private_folder(models)
        for link in (path for path in models.iterdir() if path.is_symlink() and not path.exists()):
            link.unlink()
        for model in (self._system / "models").glob("[!.]*"):
            if not os.path.lexists(models / model.name):
                (models / model.name).symlink_to(model)
        if not (self._home / SETTINGS_FILE).exists():
            change_settings(self._home, {"models.set": (self._system / "model-set").read_text().strip()})

    def obey_boot_file(self) -> bool:
        """True if the machine has to start again. A mistake changes nothing, and is written into the file."""
        path = self._boot / "daystone.txt"
        if not path.exists():
            return False
        lines, report, must_restart = boot_file.ascii_lines(path), "", False
        try:
            lines = boot_file.read_lines(path)
            wanted = boot_file.parse(lines)
        except BadInputError as error:
            print(report := f"{error} Nothing was changed. Mend it, and type the password again.")
        else:
            self._join_network(wanted)
            must_restart = self._choose_board(wanted.board)
        if (kept := boot_file.without_secrets(lines, report)) != lines:
            with self._writable():
                boot_file.overwrite(path, kept)
        return must_restart

    def hand_over(self) -> None:
        for path in (self._state, self._state / "models", self._home, self._home / SETTINGS_FILE):
            if path.exists() and not path.is_symlink():
                shutil.chown(path, _USER, _USER)

    def _join_network(self, wanted: BootFile) -> None:
        if wanted.wifi_country:
            self._run("iw", "reg", "set", wanted.wifi_country, check=False)
        # A file for each network, so that a name with no password does not cost the one given before.
        name = wanted.wifi_name.encode()
        profile = self._data / "network" / f"{hashlib.sha256(name).hexdigest()[:16]}.nmconnection"
        if name and (wanted.wifi_password or not profile.exists()):
            text = f"[connection]\nid={profile.stem}\ntype=wifi\n[wifi]\nssid={';'.join(map(str, name))};\n"
            if wanted.wifi_password:
                password = wanted.wifi_password.replace("\\", "\\\\").replace(" ", "\\s")
                text += f"[wifi-security]\nkey-mgmt=wpa-psk\npsk={password}\n"
            write_durably(profile, text.encode())

    def _choose_board(self, board: str) -> bool:
        overlays = self._boot / "daystone-board.txt"
        try:
            if read_settings(self._home, languages()).board.profile != board:
                change_settings(self._home, {"board.profile": board})
        except BadInputError as error:
            print(error)
        wanted = (self._system / "boards" / f"{board}.txt").read_text()
        if overlays.exists() and overlays.read_text() == wanted:
            return False
        with self._writable():
            overlays.write_text(wanted)
        return True

    @contextmanager
    def _writable(self) -> Iterator[None]:
        self._run("mount", "-o", "remount,rw", self._boot)
        try:
            yield
        finally:
            self._run("mount", "-o", "remount,ro", self._boot)
