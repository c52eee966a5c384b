"""Run as root inside the booted image. It uses the real service through its page, as an owner would."""

import io
import json
import re
import shutil
import ssl
import subprocess
import sys
import time
import traceback
import uuid
import zipfile
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

import httpx

ORIGIN, PASSPHRASE, STATE = "https://localhost", "violet kettle under nine bridges", Path("/var/lib/daystone")


def shell(command: str) -> str:
    return subprocess.run(command, shell=True, capture_output=True, text=True, check=False).stdout.strip()


def check(what: str, holds: object) -> None:
    assert holds, what
    print(f"TEST ok: {what}")


def until(condition: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + 900
    while not (result := condition()):
        assert time.monotonic() < deadline, "it took too long"
        assert shell("systemctl show --value -p NRestarts daystone") == "0", "the service has ended"
        time.sleep(5)
    return result


def journal() -> str:
    return shell("journalctl --unit daystone --output cat")


class Page(httpx.Client):
    token = ""

    def __init__(self) -> None:
        authority = ssl.create_default_context(cafile=STATE / "diary/page/authority.pem")
        super().__init__(base_url=ORIGIN, verify=authority, follow_redirects=True, timeout=900)

    def ask(self, path: str, data: Any = None) -> httpx.Response:
        headers = {"Origin": ORIGIN, "X-Form-Token": self.token}
        form, body = (None, data) if isinstance(data, bytes) else (data, None)
        method = "GET" if data is None else "POST"
        response = self.request(method, path, data=form, content=body, headers=headers)
        assert response.is_success, (
            path,
            response.status_code,
            re.findall('role="alert">(.*?)</div>', response.text, re.S),
        )
        self.token = next(iter(re.findall('data-token="([^"]+)"', response.text)), self.token)
        return response

    def talk(self, kind: str, body: bytes, aloud: bool = False) -> list[dict[str, Any]]:
        answer = self.ask(f"/talk/{kind}/{uuid.uuid4().hex}?aloud={int(aloud)}", body)
        return [json.loads(line) for line in answer.content.splitlines()]


def check_system() -> None:
    until(lambda: shell("systemctl is-active daystone") == "active")
    check("the service is ready", "The page is at" in journal())
    check("no unit has failed", not shell("systemctl --failed --no-legend"))
    check("the system is read-only", shell("findmnt -no OPTIONS /").startswith("ro"))
    check("the diary's partition has grown", shutil.disk_usage(STATE).total > 10**10)
    check("there is no swap", not shell("swapon --noheadings"))
    check("it announces daystone.local", "daystone.local" in shell("journalctl --unit avahi-daemon"))
    name = shell("nmcli --terse connection show | grep wireless").split(":")[0]
    network = shell(f"nmcli --show-secrets --terse connection show {name}")
    check("the Wi-Fi is known", "ssid:家里 Wi-Fi" in network and "psk:planted secret" in network)
    check(
        "nobody can sign in",
        all(line.split(":")[1] == "!*" for line in Path("/etc/shadow").read_text().splitlines()),
    )


def check_language_model(faster: bool) -> None:
    from daystone.engines.llama.faster import load_if_it_runs_here

    check(
        f"llama.cpp's faster library is {'used' if faster else 'left alone'}",
        load_if_it_runs_here() == faster,
    )
    import llama_cpp

    model = llama_cpp.Llama(str(next(STATE.glob("models/*/*.gguf"))), n_ctx=64, verbose=False)
    words = model("The capital of France is", max_tokens=2, temperature=0)["choices"][0]["text"]
    check(
        "the language model writes",
        "Paris" in words and (b"DOTPROD" in llama_cpp.llama_print_system_info()) == faster,
    )


def first() -> None:
    check_system()
    print("TEST press")
    check("a USB button is heard", until(lambda: "No working speaker" in journal()))
    page = Page()
    page.ask("/setup", {"code": re.findall(r"code (\d{6})", journal())[-1]})
    sheet = page.ask("/setup/new", {"new": PASSPHRASE, "again": PASSPHRASE, "zone": "Europe/London"}).text
    page.ask("/setup/confirm", {"key": re.sub("<.*?>", "", re.findall('id="key".*?>(.*?)</p>', sheet)[0])})
    check_language_model(faster=False)
    until(lambda: "Ready." in journal())
    said = page.talk("sound", Path("/mnt/entry.wav").read_bytes())
    check("a spoken entry is saved", "garden" in said[0]["heard"] and said[1] == {"line": "Saved."})
    said = page.talk("sound", Path("/mnt/question.wav").read_bytes(), aloud=True)
    check(
        "a spoken question is answered aloud", "garden" in str(said[1:]) and any("sound" in it for it in said)
    )
    [stick] = Path("/media").iterdir()
    page.ask("/box/backup", {"address": str(stick)})
    check("it backs up to a USB stick", until(lambda: list(stick.glob("*/*/snapshots/*.age"))))
    check("the entry has its vector", until(lambda: "to index" not in page.ask("/box").text))
    check("the journal has none of the diary", "garden" not in shell("journalctl"))
    check("no unit has failed", not shell("systemctl --failed --no-legend") and "fault" not in journal())
    for number in count(1):
        page.talk("text", f"Picked {number} apples.".encode())
        print(f"TEST saved {number}")


def second(saved: str) -> None:
    check_language_model(faster=True)
    check_system()
    check("it starts locked", "The diary is locked" in journal())
    page = Page()
    page.ask("/sign-in", {"passphrase": PASSPHRASE})
    export = zipfile.ZipFile(io.BytesIO(page.ask("/box/export", {"format": "native"}).content))
    texts = [json.loads(line)["text"] for line in export.read("diary.jsonl").splitlines()]
    check(
        "the spoken entry is there, with its recording", "garden" in texts[0] and len(export.namelist()) == 2
    )
    check(
        "so is all that was acknowledged",
        texts[1 : int(saved) + 1] == [f"Picked {n + 1} apples." for n in range(int(saved))],
    )
    print("TEST passed")


if __name__ == "__main__":
    try:
        {"first": first, "second": second}[sys.argv[1]](*sys.argv[2:])
    except Exception:
        traceback.print_exc()
        print(shell("systemctl --failed; journalctl -p warning | tail -n 30"))
        print(shell("journalctl -u 'daystone*' | tail -n 40"))
        print("TEST failed")
