import shutil
from pathlib import Path

import pytest

from daystone.base.settings import change_settings, read_settings
from daystone.card.starting import Card
from daystone.hardware.board import PROFILES
from daystone.text.language import languages

BOOT = Path(__file__).parents[2] / "firmware-config/boot"


@pytest.fixture
def card(tmp_path):
    for folder in ("boot/firmware", "data/network", "var/lib/daystone", "opt/daystone/models/whisper"):
        (tmp_path / folder).mkdir(parents=True)
    shutil.copytree(BOOT / "boards", tmp_path / "opt/daystone/boards")
    shutil.copy(BOOT / "boards/usb.txt", tmp_path / "boot/firmware/daystone-board.txt")
    (tmp_path / "opt/daystone/model-set").write_text("demo\n")
    return Card(tmp_path, run=lambda *command, check=True: "")


def settings(root):
    return read_settings(root / "var/lib/daystone/diary", languages())


def test_the_password_moves_to_the_network_profile_and_outlasts_the_next_start(card, tmp_path):
    (path := tmp_path / "boot/firmware/daystone.txt").write_text(
        "wifi-name = A;\nwifi-password = one two\\3\n"
    )
    for _ in range(2):
        assert not card.obey_boot_file()
        [profile] = (tmp_path / "data/network").iterdir()
        assert "ssid=65;59;\n" in profile.read_text()
        assert "psk=one\\stwo\\\\3\n" in profile.read_text()
        assert profile.stat().st_mode & 0o077 == 0
        assert "two" not in path.read_text()


def test_a_mistake_changes_nothing_and_is_reported_in_the_file_until_it_is_mended(card, tmp_path):
    (path := tmp_path / "boot/firmware/daystone.txt").write_text("wifi-name = Home\nboard = ubs\n")
    card.obey_boot_file()
    card.obey_boot_file()
    assert path.read_text().count("The board must be one of") == 1
    assert not list((tmp_path / "data/network").iterdir())
    path.write_text(path.read_text().replace("ubs", "usb"))
    card.obey_boot_file()
    assert "must be" not in path.read_text()


def test_a_damaged_file_joins_no_network_and_still_loses_its_password(card, tmp_path):
    content = "wifi-name = 王家的无线网络\nwifi-password = one two three\nboard = usb\n".encode()
    (path := tmp_path / "boot/firmware/daystone.txt").write_bytes(content.replace(b"\xe7", b"\xff"))
    card.obey_boot_file()
    report, *settings = path.read_text().splitlines()
    assert ("UTF-8" in report, settings) == (True, ["wifi-password =", "board = usb"])
    assert not list((tmp_path / "data/network").iterdir())


@pytest.mark.parametrize("board", sorted(set(PROFILES) - {"usb"}))
def test_another_board_takes_one_restart(card, tmp_path, board):
    (tmp_path / "boot/firmware/daystone.txt").write_text(f"board = {board}\n")
    assert [card.obey_boot_file(), card.obey_boot_file()] == [True, False]
    assert settings(tmp_path).board.profile == board
    assert "dtoverlay" in (tmp_path / "boot/firmware/daystone-board.txt").read_text()


def test_an_upgrade_changes_the_systems_models_and_leaves_the_owners(card, tmp_path):
    card.link_models()
    assert settings(tmp_path).models.set == "demo"
    (models := tmp_path / "var/lib/daystone/models").joinpath("own voice").mkdir()
    change_settings(tmp_path / "var/lib/daystone/diary", {"models.set": "pi"})
    (tmp_path / "opt/daystone/models/whisper").rename(tmp_path / "opt/daystone/models/newer")
    card.link_models()
    assert sorted(path.name for path in models.iterdir()) == ["newer", "own voice"]
    assert settings(tmp_path).models.set == "pi"
