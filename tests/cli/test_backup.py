import re

import pytest

from tests.backup import servers
from tests.backup.device import files_in
from tests.conftest import PASSPHRASE, QuickTerminal


@pytest.fixture
def blank(tmp_path):
    (tmp_path / "blank").mkdir()
    return QuickTerminal(tmp_path / "blank")


def test_add_run_verify_repair_restore_and_retire(cli, blank, tmp_path):
    disk = tmp_path / "usb"
    assert "backup add" in cli.run("backup", "run", exit_code=2).stderr
    cli.run("backup", "add", tmp_path / "no" / "such", exit_code=5)
    assert "own disk" in cli.run("backup", "add", disk).stderr
    cli.run("add", "给妈妈买了戒指。")
    cli.run("catch-up", exit_code=7)
    next(disk.rglob("data/*/*.age")).unlink()
    assert "is missing" in cli.run("backup", "verify", exit_code=4).stderr
    assert "repaired" in cli.run("backup", "run").stdout
    assert cli.json("backup", "verify")[0]["damage"] == []
    cli.run("restore", disk, exit_code=2)
    assert [it["entries"] for it in blank.json("restore", disk, "--list")] == [1]
    assert blank.json("restore", disk)[0]["entries"] == 1
    assert blank.json("search", "戒指")[0]["hits"] == cli.json("search", "戒指")[0]["hits"] != []
    assert blank.json("backup", "verify")[0]["files_checked"] > 1
    cli.run("add", "Only on the old device.")
    cli.run("backup", "run")
    assert "lacks: 1" in blank.run("backup", "retire", disk, "--yes", exit_code=2).stderr
    assert blank.json("backup", "retire", disk, "--yes", "--even-unknown") == [{"erased": 1}]
    assert len(list(disk.glob("*/*"))) == 1
    disk.rename(tmp_path / "unplugged")
    assert "mounted" in blank.run("talk", "Back up now").stderr
    assert "mounted" in blank.json("backup", "list")[0]["trouble"]
    blank.run("backup", "remove", disk)
    assert not disk.exists()


def test_a_changed_passphrase_and_the_recovery_key_alone(cli, blank, tmp_path):
    cli.run("backup", "add", tmp_path / "usb")
    cli.run("backup", "run")
    (tmp_path / "new").write_text(cli.json("passphrase", "suggest")[0]["passphrase"])
    cli.run("passphrase", "change", "--new-passphrase-file", tmp_path / "new")
    blank.run("restore", tmp_path / "usb", exit_code=3)
    (blank.folder / "passphrase").write_text(cli.recovery_key.lower().replace("-", " "))
    assert "passphrase change" in blank.run("restore", tmp_path / "usb").stderr
    (blank.folder / "passphrase").write_text(cli.recovery_key)
    wrapped = files_in(tmp_path / "usb")
    blank.run("backup", "run")
    assert wrapped.items() <= files_in(tmp_path / "usb").items()


@pytest.mark.real
def test_a_nas_is_pinned_once_confirmed_and_its_password_shows_nowhere(cli, blank, tmp_path):
    (tmp_path / "files").mkdir()
    (tmp_path / "password").write_text(servers.PASSWORD + "\r\n", encoding="utf-8-sig")
    with servers.webdav(tmp_path, tmp_path / "files") as access:
        sign_in = (access.address, "--user", access.user, "--password-file", tmp_path / "password")
        said = cli.run("backup", "add", *sign_in, "--trust", "00:11", exit_code=5).stderr
        assert list((tmp_path / "files").iterdir()) == []
        fingerprint = re.search("[0-9A-F:]{95}", said)[0].replace(":", " ").lower()
        for arguments in (("add", *sign_in, "--trust", fingerprint), ("run",), ("list",), ("list", "--json")):
            done = cli.run("backup", *arguments)
            said += done.stdout + done.stderr
        blank.run("restore", *sign_in, "--trust", fingerprint)
    contents = [
        said.encode(),
        *cli.files().values(),
        *blank.files().values(),
        *files_in(tmp_path / "files").values(),
    ]
    assert not any(secret in content for content in contents for secret in (b"planted", PASSPHRASE.encode()))
