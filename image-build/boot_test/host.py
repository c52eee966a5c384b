"""The builder's side of the boot test. QEMU has no Pi 4 firmware, so it starts the card's kernel directly."""

import re
import socket
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from daystone.audio.wav import write_wav
from daystone.base.settings import Places
from daystone.engines.models.store import ModelStore
from daystone.engines.voice import PiperVoice

SPOKEN = {"entry": "Today we planted an apple tree in the garden.", "question": "What did I do today?"}
BOOT_FILE = "wifi-name = 家里 Wi-Fi\r\nwifi-password = planted secret\r\nwifi-country = gb\r\nboard = usb\r\n"
CARD_BYTES, PATIENCE_SECONDS, SAVED_BEFORE_CUT = 16 * 2**30, 3600, 3


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True, stdout=subprocess.DEVNULL)


def prepare(image: Path, folder: Path) -> None:
    run("zstd", "-q", "-d", "--sparse", image, "-o", folder / "card")
    run("truncate", "--size", CARD_BYTES, folder / "card")
    boot = f"{folder}/card@@4M"
    run("mcopy", "-i", boot, "::vmlinuz-*", "::initrd.img-*", "::cmdline.txt", folder)
    (folder / "daystone.txt").write_text(BOOT_FILE, "gbk")
    run("mcopy", "-o", "-i", boot, folder / "daystone.txt", "::")
    voice = PiperVoice(ModelStore(Places.from_environment().models, "demo").require("voice-en"))
    for name, text in SPOKEN.items():
        write_wav(folder / f"{name}.wav", [voice.speak(text)])
    for disk in ("test", "stick"):
        run("mkfs.vfat", "-C", folder / disk, 32_000)
    run("mcopy", "-i", folder / "test", Path(__file__).with_name("guest.py"), *folder.glob("*.wav"), "::")


def machine(folder: Path, processor: str, task: str) -> list[str]:
    [kernel], [initrd] = folder.glob("vmlinuz-*"), folder.glob("initrd.img-*")
    hardware = f"""
        -M virt -cpu {processor} -smp 2 -m 4096 -nic none -display none -serial stdio
        -monitor unix:{folder}/monitor,server,nowait -kernel {kernel} -initrd {initrd}
        -drive file={folder}/card,format=raw,if=virtio
        -drive file={folder}/test,format=raw,if=virtio,readonly=on
        -device qemu-xhci -device usb-kbd
        -drive file={folder}/stick,format=raw,if=none,id=stick -device usb-storage,drive=stick
    """
    options = f"""
        {(folder / "cmdline.txt").read_text()} console=ttyAMA0 systemd.mount-extra=/dev/vdb:/mnt:vfat:ro
        systemd.run="/opt/daystone/venv/bin/python -u /mnt/guest.py {task}"
        systemd.unit=multi-user.target systemd.wants=kernel-command-line.service
        systemd.run_success_action=none systemd.run_failure_action=none
        systemd.default_device_timeout_sec=600 systemd.default_timeout_start_sec=600
    """
    return ["qemu-system-aarch64", *hardware.split(), "-append", " ".join(options.split())]


def boot(folder: Path, processor: str, task: str) -> list[str]:
    """Returns what the guest has reported. It is never shut down: the power is cut."""
    command = machine(folder, processor, task)
    reports, started = [], time.monotonic()
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, errors="replace"
    ) as qemu:
        (timer := threading.Timer(PATIENCE_SECONDS, qemu.kill)).start()
        try:
            for line in qemu.stdout:
                print(f"{time.monotonic() - started:4.0f} s  {line.rstrip()}", flush=True)
                reports += re.findall(r"TEST (.*\S)", line)
                if "TEST press" in line:
                    with socket.socket(socket.AF_UNIX) as monitor:
                        monitor.connect(f"{folder}/monitor")
                        monitor.sendall(b"sendkey ret\n")
                        time.sleep(1)
                if reports and reports[-1] in ("failed", "passed", f"saved {SAVED_BEFORE_CUT}"):
                    break
        finally:
            timer.cancel()
            qemu.kill()
    return reports


def main() -> None:
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:
        prepare(Path(sys.argv[1]), folder := Path(name))
        print("A Pi 4's processor")
        if boot(folder, "cortex-a72", "first")[-1:] != [f"saved {SAVED_BEFORE_CUT}"]:
            sys.exit("The first start failed.")
        with (folder / "card").open("rb") as card:
            if b"planted secret" in card.read(256 * 2**20):
                sys.exit("The Wi-Fi password is still on the boot partition.")
        print("The power is cut. Now a Pi 5's processor")
        if boot(folder, "cortex-a76", f"second {SAVED_BEFORE_CUT}")[-1:] != ["passed"]:
            sys.exit("The second start failed.")
    print("The image works.")


if __name__ == "__main__":
    main()
