"""One backup, in a process of its own."""

import os
import subprocess
from contextlib import closing

from msgspec import Struct

from daystone.app import child_process
from daystone.app.device import Device
from daystone.base.settings import Places
from daystone.vault.keys import RootKey


class _Order(Struct):
    address: str
    # Empty while the diary is locked.
    recovery_key: str


def launch(places: Places, address: str, root: RootKey | None) -> subprocess.Popen[bytes]:
    order = _Order(address, root.recovery_key if root else "")
    # Ctrl-C is for the appliance, which ends this in its own time.
    return child_process.start(__name__, order, places, stdout=subprocess.DEVNULL, process_group=0)


def _back_up(device: Device, order: _Order) -> None:
    if order.recovery_key:
        vault = device.vault.open(RootKey.from_recovery_key(order.recovery_key))
        with closing(device.backups(vault)) as backups:
            report = backups.run(order.address)
        for line in (*report.damage, *report.warnings):
            device.tell(line)
    else:
        for folder in device.outbox.folders():
            if folder.address == order.address:
                device.outbox.copy_takes(folder, device.spool)


if __name__ == "__main__":
    os.nice(10)
    child_process.obey(_Order, _back_up, "The backup failed.")
