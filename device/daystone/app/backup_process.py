"""One backup in a process of its own, which reads its order from standard input."""

import os
import subprocess
import sys
from contextlib import closing

import msgspec
from msgspec import Struct

from daystone.app.device import Device
from daystone.base.errors import DaystoneError, explained
from daystone.base.settings import Places
from daystone.vault.keys import RootKey


class _Order(Struct):
    address: str
    # Empty while the diary is locked.
    recovery_key: str


def launch(places: Places, address: str, root: RootKey | None) -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        env=os.environ | {"DAYSTONE_HOME": str(places.home)},
        # Ctrl-C is for the appliance, which ends this in its own time.
        process_group=0,
    )
    assert process.stdin
    with process.stdin:
        process.stdin.write(msgspec.json.encode(_Order(address, root.recovery_key if root else "")))
    return process


def _obey(order: _Order) -> None:
    device = Device(Places.from_environment())
    if order.recovery_key:
        with closing(
            device.backups(device.vault.open(RootKey.from_recovery_key(order.recovery_key)))
        ) as backups:
            report = backups.run(order.address)
        for line in (*report.damage, *report.notes):
            print(line, file=sys.stderr)
    else:
        for folder in device.outbox.folders():
            if folder.address == order.address:
                device.outbox.copy_takes(folder, device.vault.spool())


if __name__ == "__main__":
    os.nice(10)
    try:
        with explained():
            _obey(msgspec.json.decode(sys.stdin.buffer.read(), type=_Order))
    except DaystoneError as error:
        print(f"The backup failed. {error}", file=sys.stderr)
        sys.exit(error.exit_code)
