"""Throwaway diaries on the real models, for the benchmarks."""

import json
import tempfile
from contextlib import closing, contextmanager
from datetime import UTC
from pathlib import Path

from daystone.app.device import Device
from daystone.app.session import Session
from daystone.base.moment import Moment
from daystone.base.settings import Places, write_first_settings
from daystone.vault.keys import RootKey
from tests.exchange.importing import imported

PASSPHRASE = "a throwaway diary for one benchmark"


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def at(time):
    return Moment.parse(time, UTC)


@contextmanager
def diary_of(entries_file, keep_in=None, models="demo"):
    """`keep_in` names a folder in which the indexed diary is kept for the next run."""
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(keep_in or scratch) / f"{entries_file.parent.name}-{entries_file.stem}"
        write_first_settings(home, "en", models)
        device = Device(Places(home, Places.from_environment().models))
        is_new = not device.vault.exists()
        if is_new:
            device.vault.create(RootKey.generate(), PASSPHRASE)
        with closing(Session(device, device.vault.unlock(PASSPHRASE))) as session:
            if is_new:
                imported(session.diary, session.vault, entries_file, zone=UTC)
            while session.diary.search.vectors.embed_some():
                pass
            yield session


def ask(session, text, now):
    session.conversation.forget()
    return session.conversation.answer(session.conversation.typed(text, now)).reply
