"""Throwaway diaries on the real models, for the benchmarks."""

import json
import tempfile
from contextlib import closing, contextmanager
from datetime import UTC
from pathlib import Path

from daystone.app.daystone import Daystone
from daystone.app.installation import Installation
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
        here = Installation(Places(home, Places.from_environment().models))
        is_new = not here.vault.exists()
        if is_new:
            here.vault.create(RootKey.generate(), PASSPHRASE)
        with closing(Daystone(here, here.vault.unlock(PASSPHRASE), print)) as daystone:
            if is_new:
                imported(daystone.diary, daystone.vault, entries_file, zone=UTC)
            while daystone.diary.search.vectors.embed_some():
                pass
            yield daystone


def ask(daystone, text, now):
    daystone.conversation.forget()
    return daystone.conversation.answer(daystone.conversation.typed(text, now)).reply
