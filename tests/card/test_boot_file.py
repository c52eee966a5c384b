import random
from pathlib import Path

import pytest

from daystone.base.errors import BadInputError
from daystone.card import boot_file
from daystone.card.boot_file import BootFile

SHIPPED = Path(__file__).parents[2] / "firmware-config/boot/daystone.txt"


def test_the_file_as_it_is_shipped_asks_for_nothing_and_is_left_alone():
    lines = boot_file.read_lines(SHIPPED)
    assert boot_file.parse(lines) == BootFile()
    assert boot_file.without_secrets(lines, "") == lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_editor_may_save_it(tmp_path, encoding, ending):
    text = SHIPPED.read_text().replace("wifi-name =", "wifi-name = 王家 5G")
    text = text.replace("wifi-password =", "wifi-password = a=b #c: d")
    (path := tmp_path / "daystone.txt").write_bytes(text.replace("\n", ending).encode(encoding))
    assert boot_file.parse(boot_file.read_lines(path)) == BootFile("王家 5G", "a=b #c: d")


def test_it_may_be_typed_loosely():
    lines = [
        "Wi-Fi Name： “Home”",
        'WIFI_PASSWORD=" two spaces "',
        "wifi country ＝ ｃｎ",
        "Board: AIY-Voice-HAT",
    ]
    assert boot_file.parse(lines) == BootFile("Home", " two spaces ", "CN", "aiy-voice-hat")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["wifi-name = Home", "wifi-password =", "hunter22"], "Line 3"),
        (["wifi-name = Home", "wifi-pasword = hunter22"], "Line 2"),
        (["wifi-password = hunter22"], "name is missing"),
        (["wifi-name = Home", "wifi-password = hunter"], "8 to 63"),
        (["wifi-country = China"], "two letters"),
        (["board = pi"], "respeaker-2mic"),
    ],
)
def test_a_mistake_is_named_and_the_password_still_goes(lines, cause):
    with pytest.raises(BadInputError, match=cause) as error:
        boot_file.parse(lines)
    assert "hunter" not in "".join(boot_file.without_secrets(lines, str(error.value)))


def test_any_password_is_read_as_typed_and_then_leaves_the_file(tmp_path):
    chance, path = random.Random(1), tmp_path / "daystone.txt"
    for _ in range(100):
        password = "p" + "".join(chance.choices("ab9 =:#;\\\"'$%[]", k=chance.randint(7, 61))) + "q"
        text = SHIPPED.read_text().replace("wifi-password =", f"wifi-password = {password}")
        path.write_text(text.replace("wifi-name =", "wifi-name = Home"))
        lines = boot_file.read_lines(path)
        assert boot_file.parse(lines).wifi_password == password
        boot_file.overwrite(path, boot_file.without_secrets(lines, ""))
        assert password.encode() not in path.read_bytes()
        assert boot_file.parse(boot_file.read_lines(path)) == BootFile("Home")
