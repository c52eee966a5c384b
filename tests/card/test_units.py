import json
import shutil
import subprocess
from pathlib import Path

import pytest

from daystone.cli.service.run import run

FIRMWARE = Path(__file__).parents[2] / "firmware-config"
SERVICE = FIRMWARE / "system/etc/systemd/system/daystone.service"

pytestmark = pytest.mark.real


def test_systemd_finds_no_fault_in_the_units(tmp_path):
    for layer in ("system", "card"):
        shutil.copytree(FIRMWARE / layer, tmp_path, dirs_exist_ok=True)
    shutil.copytree("/usr/lib/systemd/system", tmp_path / "usr/lib/systemd/system", symlinks=True)
    (programs := tmp_path / "opt/daystone/venv/bin").mkdir(parents=True)
    for name in ("daystone", "python"):
        (programs / name).touch(0o755)
    units = [str(path) for path in (tmp_path / "etc/systemd/system").glob("*.service")]
    command = ["systemd-analyze", "verify", f"--root={tmp_path}", "--man=no", *units]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert len(units) == 2
    assert (done.returncode, done.stderr) == (0, "")


def test_the_service_is_sandboxed():
    command = ["systemd-analyze", "security", "--offline=true", "--threshold=30", "--json=short", SERVICE]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    holds = {row["json_field"] for row in json.loads(done.stdout) if row["set"]}
    assert {"UserOrDynamicUser", "NoNewPrivileges", "ProtectHome", "ProtectSystem"} <= holds


def test_the_service_gives_options_that_the_command_takes():
    [line] = [line for line in SERVICE.read_text().splitlines() if line.startswith("ExecStart=")]
    _, command, *options = line.split()
    assert command == run.name
    assert run.make_context(command, options).params["port"] == 443
