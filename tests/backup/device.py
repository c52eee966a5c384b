"""A diary with a clock that the test moves, and a store that the test can spoil."""

import random
import shutil
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

from daystone.backup import stores
from daystone.backup.address import BASE, Access
from daystone.backup.backups import Backups
from daystone.backup.contents import OWNED_FILES, OWNED_TABLES
from daystone.backup.restore import Restore
from daystone.backup.retrieval import finding
from daystone.backup.target import Target
from daystone.diary.entry import Utterance
from daystone.vault.keys import RootKey
from daystone.vault.vault import Vault
from daystone.whole_diary import Diary
from tests.conftest import PASSPHRASE
from tests.fakes import NOW, FakeClock, at


class MovingClock(FakeClock):
    def __init__(self):
        self.moment = at()

    def now(self):
        return self.moment

    def wait(self, **interval):
        self.moment = replace(self.moment, time=self.moment.time + timedelta(**interval))


class Wire:
    """Stands between Daystone and a store. `meddle(request, send)` decides what becomes of each request."""

    def __init__(self):
        self.requests = []
        self.meddle = lambda request, send: send()

    def connect(self, access):
        wire, store = self, stores.connect(access)

        class Tapped:
            close = store.close

            def __getattr__(self, verb):
                def call(*arguments):
                    wire.requests.append(request := (verb, *arguments))
                    return wire.meddle(
                        request, lambda *instead: getattr(store, verb)(*(instead or arguments))
                    )

                return call

        return Tapped()

    def written(self):
        return {request[1]: len(request[2]) for request in self.requests if request[0] == "write"}


class Device:
    def __init__(self, home, root=None, passphrase=PASSPHRASE):
        self.home, self.root = home, root or RootKey.generate()
        self.closed = Vault(home)
        if root is None:
            self.closed.create(self.root, passphrase)
        self.clock, self.wire, self.random = MovingClock(), Wire(), random.Random(0)
        self.vault = self.closed.open(self.root)
        self.diary = Diary(self.vault, None)
        self.backups = Backups(self.vault, self.clock, self.wire.connect)

    def add_target(self, access, holds_key=True):
        self.access = access if isinstance(access, Access) else Access(str(access))
        self.backups.add(self.access, holds_key)
        return self

    def wrote(self, text, time=NOW, audio=0, **details):
        """With a recording of `audio` bytes."""
        said = Utterance(text, "en", at(time), heard_by="fake" if audio else None, settled=True, **details)
        if audio:
            self.vault.recordings.store(said.id, text.encode() + self.random.randbytes(audio))
        return self.diary.entries.add(said)

    def erase(self, entry):
        self.diary.scribe.trash(entry, self.clock.now())
        self.diary.scribe.empty_trash()

    def run(self):
        self.wire.requests.clear()
        self.clock.wait(minutes=1)
        return self.backups.run(self.access.address)

    def verify(self):
        return self.backups.verify(self.access.address)

    def device_folder(self, folder):
        return folder / BASE / self.backups.targets.all()[0].device_folder

    def everything(self):
        """All that the owner made, read without any of the backup's code."""
        rows = self.vault.database.rows
        recorded = rows(
            "SELECT id FROM entries WHERE heard_by > '' UNION SELECT id FROM turns WHERE heard_by > ''"
        )
        return {
            **{table: rows(f"SELECT * FROM {table} ORDER BY rowid") for table in OWNED_TABLES},
            "notes": rows("SELECT * FROM notes WHERE name NOT LIKE 'restored %'"),
            "recordings": {name: self.vault.recordings.read(name) for (name,) in recorded},
            "files": {
                name: (self.home / name).read_text() for name in OWNED_FILES if (self.home / name).exists()
            },
            "takes": {path.relative_to(self.home): path.read_bytes() for path in self.home.glob("spool/*/*")},
        }

    def texts(self):
        return [text for (text,) in self.vault.database.rows("SELECT text FROM entries ORDER BY seq")]

    def clone(self, home):
        self.vault.database.erase_history()
        replacement = Device(shutil.copytree(self.home, home), self.root)
        replacement.access, replacement.clock.moment = self.access, self.clock.moment
        return replacement


def restored(
    access,
    home,
    secret=PASSPHRASE,
    snapshot=None,
    salvage=False,
    new_passphrase=None,
    wire=None,
    is_serving=False,
):
    """`secret` is a passphrase or a root key."""
    access = access if isinstance(access, Access) else Access(str(access))
    with closing(Target(access, (wire or Wire()).connect)) as target:
        keys = (
            [finding.Key(secret)] if isinstance(secret, RootKey) else finding.keys_opened_by(secret, target)
        )
        choice = finding.choose(keys, target, snapshot)
        work = Restore(choice, home, FakeClock(), salvage, lambda _: None)
        work.run(access, new_passphrase, is_serving)
    device = Device(home, choice.snapshot.key.root)
    device.access, device.losses, device.choice = access, work.losses, choice
    return device


def snapshots(folder, root):
    with closing(Target(Access(str(folder)))) as target:
        return list(finding.every_snapshot([finding.Key(root)], target))


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
