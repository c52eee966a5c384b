"""daystone.txt, which an owner fills in on another computer."""

import os
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from daystone.base.errors import BadInputError
from daystone.base.saved_text import decode
from daystone.hardware.board import PROFILES

_LINE = re.compile(r"\s*([\w -]+?)\s*[=＝:：]\s*(.*?)\s*")
_NAMES = {
    "wifi-name": "wifi_name",
    "wifi-password": "wifi_password",
    "wifi-country": "wifi_country",
    "board": "board",
}
_LARGEST = 64_000
_QUOTES = ('""', "''", "“”")
_REPORT = "# Daystone: "


@dataclass(frozen=True)
class BootFile:
    wifi_name: str = ""
    wifi_password: str = field(default="", repr=False)
    wifi_country: str = ""
    board: str = "usb"


def read_lines(path: Path) -> list[str]:
    try:
        return decode(_content(path)).splitlines()
    except UnicodeError:
        raise BadInputError("This file is damaged, or its encoding is unclear. Save it as UTF-8.") from None


def ascii_lines(path: Path) -> list[str]:
    """What can be left in a file that cannot be read, whose password must go all the same."""
    return [line.decode() for line in _content(path).splitlines() if line.isascii()]


def parse(lines: list[str]) -> BootFile:
    """No message repeats a line, which may hold the password."""
    values = {}
    for number, line in enumerate(lines, start=1):
        if line.strip() and not line.lstrip().startswith("#"):
            name, value = _setting(line)
            if name is None:
                raise BadInputError(f"Line {number} is not one of {', '.join(_NAMES)}, with = after it.")
            values[name] = value[1:-1] if len(value) > 1 and value[0] + value[-1] in _QUOTES else value
    board = unicodedata.normalize("NFKC", values.pop("board", "")).lower()
    country = unicodedata.normalize("NFKC", values.pop("wifi_country", "")).upper()
    found = BootFile(**values, board=board or "usb", wifi_country=country)
    if found.board not in PROFILES:
        raise BadInputError(f"The board must be one of {', '.join(PROFILES)}.")
    if not re.fullmatch("([A-Z]{2})?", found.wifi_country):
        raise BadInputError("The Wi-Fi country must be two letters, such as GB or CN.")
    if len(found.wifi_name.encode()) > 32 or (found.wifi_password and not found.wifi_name):
        raise BadInputError("The Wi-Fi name is missing, or too long.")
    if found.wifi_password and not re.fullmatch(r".{8,63}|[0-9a-fA-F]{64}", found.wifi_password):
        raise BadInputError("A Wi-Fi password has 8 to 63 characters.")
    return found


def without_secrets(lines: list[str], report: str) -> list[str]:
    """With `report` for the owner at its head. Even a line that was not understood may be the password."""
    kept = [_REPORT + report] if report else []
    for line in lines:
        name, _ = _setting(line)
        if name == "wifi_password":
            kept.append("wifi-password =")
        elif name or not line.strip() or (line.lstrip().startswith("#") and not line.startswith(_REPORT)):
            kept.append(line)
    return kept


def overwrite(path: Path, lines: list[str]) -> None:
    """In place, since a new file would leave the old one's bytes on the card."""
    content = "".join(f"{line}\r\n" for line in lines).encode("utf-8-sig")
    with path.open("r+b") as file:
        file.write(content.ljust(path.stat().st_size, b"\n"))
        file.flush()
        os.fsync(file.fileno())
        file.truncate(len(content))


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_LARGEST)


def _setting(line: str) -> tuple[str | None, str]:
    found = _LINE.fullmatch(line)
    name = re.sub("[ _]", "-", found[1].lower()).replace("wi-fi", "wifi") if found else ""
    return _NAMES.get(name), found[2] if found else ""
