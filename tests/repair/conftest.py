from types import SimpleNamespace

import pytest

from daystone.audio.opus import OpusEncoder
from tests.backup.device import Device
from tests.fakes import at, tone
from tests.repair.damaging import overwrite, owned_rows, pages_holding, repaired, root_page

FILLER = " We walked by the river, 然后在河边喝茶。" * 12
LONG = "A long day began. " + "It went on and on. " * 600 + "And so to bed."


class Box(Device):
    """A diary whose entries fill several pages. Close it before damaging it."""

    def fill(self):
        self.entries = [self.wrote(f"Entry {n} of many.{FILLER}", f"2026-0{n % 2 + 1}-10") for n in range(20)]
        return self

    def spoke(self, text, time):
        entry, encoder = self.wrote(text, time, audio=1), OpusEncoder()
        self.vault.recordings.store(entry.id, encoder.encode(tone(0.5)) + encoder.finish())
        return entry

    def withdraw_four(self):
        """Each in another way. Returns them, and a fifth that is left alone."""
        hidden, corrected, erased, trashed, untouched = self.entries[:5]
        self.erase(erased)
        self.diary.scribe.set_audience(hidden, "secret")
        self.diary.scribe.correct(corrected, "Nothing about a walk.")
        self.diary.scribe.trash(trashed, at())
        return hidden, corrected, erased, trashed, untouched

    def shut(self):
        self.vault.database.close()
        self.before = self.rows()
        self.path = self.home / "diary.db"

    def lose_pages_with(self, *texts):
        """In the table that holds them as they were said, and not in the keyword index."""
        pages = [page for it in texts for page in pages_holding(self.home, self.root, it)]
        assert pages
        for page in pages:
            overwrite(self.path, page)

    def lose_roots_of(self, *names):
        for page in [root_page(self.home, self.root, name) for name in names]:
            overwrite(self.path, page)

    def repair(self, **options):
        return repaired(self.home, self.root, **options)

    def rows(self):
        return owned_rows(self.home, self.root)

    def entry(self, entry):
        """As it is stored, or None."""
        row = next((row for row in self.rows()["entries"] if row[1] == entry.id), None)
        return row and SimpleNamespace(audience=row[10], trashed=row[15], text=row[16])

    def reopened(self):
        again = Box(self.home, self.root)
        again.access = getattr(self, "access", None)
        return again


@pytest.fixture
def box(tmp_path):
    return Box(tmp_path / "home").fill()


@pytest.fixture
def disk(tmp_path):
    return tmp_path / "disk"
