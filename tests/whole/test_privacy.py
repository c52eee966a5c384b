"""Nothing readable rests, and nothing leaves."""

import json
import re

import pytest

from daystone.audio.wav import write_wav

pytestmark = pytest.mark.real

MARKERS = ("zanzibarquux", "紫罗兰密语")
LONG_DAY = " ".join(
    f"I met {MARKERS[0]} at the {place} and we talked for an hour about old times."
    for place in ("park", "pier", "bank", "mill", "farm", "school", "market", "church", "station", "library")
)
NO_NETWORK = ("unshare", "--map-root-user", "--net")


def use_everything(cli, tmp_path, speak, under):
    """Returns all that was written to standard error."""
    write_wav(tmp_path / "memo.wav", [speak("We had a picnic in the garden.")])
    turns = [
        {"text": f"今天读了{MARKERS[1]}。"},
        {"audio": str(tmp_path / "memo.wav")},
        {"text": f"Who is {MARKERS[0]}?"},
    ]
    steps = [
        (["add", LONG_DAY], ""),
        (["talk", "--jsonl"], "\n".join(map(json.dumps, turns))),
        (["talk", "What did I do today?", "--say-to", tmp_path / "en.wav"], ""),
        (["talk", f"{MARKERS[1]}是什么", "--say-to", tmp_path / "zh.wav"], ""),
        (["catch-up"], ""),
        (["doctor"], ""),
    ]
    return "".join(
        cli.with_models().run(*arguments, stdin=stdin, under=under).stderr for arguments, stdin in steps
    )


def test_no_process_reaches_for_the_network_or_writes_outside_the_diary(cli, tmp_path, speak):
    trace = tmp_path / "trace"
    calls = "connect,sendto,sendmsg,sendmmsg,openat,mkdir,execve"
    use_everything(
        cli, tmp_path, speak, ("strace", "-f", "--seccomp-bpf", "-e", f"trace={calls}", "-A", "-o", trace)
    )
    lines = trace.read_text(errors="replace").splitlines()
    assert any("espeak-ng" in line for line in lines)
    assert any(".gguf" in line for line in lines)
    assert [line for line in lines if "AF_INET" in line] == []
    written = {
        re.search(r'"(.*?)"', line)[1]
        for line in lines
        if re.search(r"O_CREAT|O_TMPFILE|mkdir\(", line) and "= -1" not in line
    }
    # PortAudio looks for a JACK server as it starts, and JACK's library makes its own empty files.
    written = {path for path in written if not path.startswith(("/dev/null", "/dev/shm/jack"))}
    elsewhere = {path for path in written if not path.startswith(str(cli.home)) and "__pycache__" not in path}
    assert elsewhere == {str(tmp_path / "en.wav"), str(tmp_path / "zh.wav")}


def test_from_a_cold_start_with_no_network_no_marker_rests_in_any_file_or_log(cli, tmp_path, speak):
    log = use_everything(cli, tmp_path, speak, NO_NETWORK)
    assert len(cli.json("list")) == 3
    secrets = [*MARKERS, "picnic", cli.recovery_key, "OggS", "OpusHead"]
    needles = [secret.encode(encoding) for secret in secrets for encoding in ("utf-8", "utf-16-le")]
    paths = [path for name in ("diary", "user", "tmp", "work") for path in (tmp_path / name).rglob("*")]
    contents = [log.encode(), *(path.read_bytes() for path in paths if path.is_file())]
    assert any(path.name.endswith(".opus.age") for path in paths)
    assert not any(needle in content for needle in needles for content in contents)
    assert [path for path in (cli.home, *paths) if path.stat().st_mode & 0o077] == []
