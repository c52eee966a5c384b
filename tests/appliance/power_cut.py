"""A disk from which everything not yet synced can be dropped, as a power cut drops it. Needs root."""

import subprocess
from contextlib import contextmanager

from tests.appliance.cut_off import Diarist


@contextmanager
def mounted(image, folder):
    folder.mkdir(exist_ok=True)
    # What is not synced then stays in memory, and the image holds only what has reached the disk.
    subprocess.run(["mount", "-o", "loop,commit=300", image, folder], check=True)
    try:
        yield folder
    finally:
        subprocess.run(["umount", folder], check=True)


def power_cuts(scratch, moments):
    """Yields the diarist after each cut, on the disk as it was at that instant, with its journal replayed."""
    image, survivor, folder = scratch / "disk.img", scratch / "survivor.img", scratch / "disk"
    subprocess.run(["mkfs.ext4", "-q", image, "256M"], check=True, capture_output=True)
    with mounted(image, folder):
        diarist = Diarist(folder / "diary")
    for seconds in moments:
        with mounted(image, folder):
            diarist.talk_until_cut_off(
                seconds, lambda: subprocess.run(["cp", "--sparse=always", image, survivor], check=True)
            )
        survivor.replace(image)
        with mounted(image, folder):
            yield diarist
