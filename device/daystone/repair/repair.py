"""A repair from start to end. The diary's database is not touched until its successor is complete."""

import secrets
import shutil
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from daystone.backup.address import Access
from daystone.backup.retrieval.backup_reader import BackupReader
from daystone.base.errors import DamagedError, DaystoneError
from daystone.base.files import FolderLock, make_private_folder
from daystone.hardware.clock import Clock
from daystone.repair.bit_flips import put_flips_right
from daystone.repair.gaps import Currency
from daystone.repair.late_recovery import LateRecovery
from daystone.repair.ledgers import Ledgers
from daystone.repair.outcome import UNTOLD_OUTCOME, KnownEntry, RepairOutcome
from daystone.repair.raw_pages import copy_with_log
from daystone.repair.rebuilding import Rebuilding, named
from daystone.repair.recordings import hear_again, known_entry, orphan_recordings, recover_recordings
from daystone.repair.salvage import Salvage, Table
from daystone.repair.shortfall import FETCHED_LATER, Lack, Shortfall, Shortfalls
from daystone.repair.stale_rows import digest
from daystone.vault.bookkeeping import Bookkeeping
from daystone.vault.database import Database
from daystone.vault.keys import RootKey
from daystone.vault.vault import OpenVault, Vault

_WAIT_FOR_OTHERS_SECONDS = 30


class InUseError(DaystoneError):
    def __init__(self) -> None:
        super().__init__(
            "Another program has the diary open. End it, and try again. Nothing was changed.",
            trouble="diary-in-use",
        )


def is_database_whole(vault: Vault, root: RootKey) -> bool:
    try:
        with closing(vault.open(root).database) as database:
            database.check()
    except DamagedError:
        return False
    return True


class Repair:
    def __init__(self, vault: Vault, root: RootKey, clock: Clock) -> None:
        self._vault = vault
        self._root = root
        self._clock = clock
        self._copy = vault.damaged_databases.workplace / "copy.db"

    def replace_database(self, go_on_without: Callable[[list[str]], None]) -> None:
        """`go_on_without` is told of the targets that may hold what would be lost. It may raise."""
        workplace = self._vault.damaged_databases.workplace
        with closing(FolderLock(self._vault.home)) as lock:
            if not lock.take_alone(_WAIT_FOR_OTHERS_SECONDS):
                raise InUseError
            shutil.rmtree(workplace, ignore_errors=True)
            make_private_folder(workplace)
            try:
                repaired = self._with_flips_put_right() or self._rebuilt(go_on_without)
                self._vault.damaged_databases.replace_with(repaired)
            finally:
                shutil.rmtree(workplace, ignore_errors=True)

    def finish(self, also_at: Sequence[Access] = ()) -> RepairOutcome:
        """Once the database is whole: what an earlier repair went without, and the recordings."""
        vault = self._vault.open(self._root)
        with closing(vault.database):
            bookkeeping = Bookkeeping(vault.database)
            outcome = msgspec.json.decode(bookkeeping.get(UNTOLD_OUTCOME) or "{}", type=RepairOutcome)
            shortfalls = Shortfalls(vault.database)
            # A loss is told before it is made good, or one report would say both.
            for shortfall in () if outcome.was_damaged else shortfalls.all():
                LateRecovery(vault, shortfall, self._clock, outcome).run(also_at)
            outcome.awaited = shortfalls.awaited()
            outcome.entries = vault.database.value("SELECT count(*) FROM entries")
            self._hear_again(vault, {}, outcome)
            recovered, damaged, unreachable = recover_recordings(vault)
            outcome.recordings_mended += recovered
            if lost := damaged - vault.recordings.lost():
                outcome.recordings_lost = [known_entry(vault, it) for it in sorted(lost)]
                outcome.unreachable = list(dict.fromkeys([*outcome.unreachable, *unreachable]))
            for recording in () if unreachable else lost:
                vault.recordings.mark_lost(recording)
            if outcome.was_damaged or outcome.has_fetched:
                bookkeeping.take(UNTOLD_OUTCOME)
        return outcome

    def finish_after_restore(self, access: Access) -> RepairOutcome | None:
        """A snapshot that was made while a repair waited for its backup lacks what that backup holds."""
        with closing(self._vault.open(self._root).database) as database:
            is_short = bool(Shortfalls(database).all())
        return self.finish([access]) if is_short else None

    def _with_flips_put_right(self) -> Path | None:
        key = self._root.database_key
        copy_with_log(self._vault.database_path, self._copy, key)
        if put_flips_right(self._copy, key, self._vault.spare_salt()):
            with suppress(DamagedError), closing(Database(self._copy, key)) as database:
                database.check()
                if Bookkeeping(database).get(UNTOLD_OUTCOME) is None:
                    RepairOutcome(was_damaged=True).save_until_told(database)
                return self._copy
        return None

    def _rebuilt(self, go_on_without: Callable[[list[str]], None]) -> Path:
        path, root, outcome = self._copy.with_name("new.db"), self._root, RepairOutcome(was_damaged=True)
        with closing(Salvage(self._copy, root.database_key)) as salvage, BackupReader(root) as reader:
            rebuilding = Rebuilding(salvage, reader, self._clock, outcome)
            tables = rebuilding.tables
            ledgers = Ledgers(tables, self._vault.home)
            if not all(table.is_whole for table in tables.values()):
                ledgers.look_at_targets(reader)
            with closing(rebuilding.build(path, self._vault, root)) as database:
                if reader.unreachable and (outcome.has_losses or tables["entries"].traces):
                    go_on_without(reader.unreachable)
                    outcome.unreachable = reader.unreachable
                now = self._clock.now().time.timestamp()
                with database.transaction():
                    outcome.has_new_device_folder = ledgers.carry_over(
                        database, root, now, outcome.unreachable
                    )
                    # With the list of targets lost, the owner may yet add one that holds the rest.
                    if outcome.unreachable or ("targets" in outcome.incomplete and not reader.snapshots):
                        folders = ledgers.device_folders_at(outcome.unreachable)
                        _save_shortfall(database, salvage, tables, folders, now)
                self._hear_again(self._vault.around(database, root), tables, outcome)
                outcome.save_until_told(database)
                database.check()
        return path

    def _hear_again(self, vault: OpenVault, tables: dict[str, Table], outcome: RepairOutcome) -> None:
        entries, turns = (list(tables[it].traces.values()) if tables else [] for it in ("entries", "turns"))
        traces = {trace["id"]: trace for trace in (*turns, *entries) if "id" in trace}
        of_turns = {trace.get("id") for trace in turns}
        # An earlier try may have put some into the spool already.
        waiting = set(vault.spool.waiting())
        outcome.heard_again += [named(trace) for trace in entries if trace.get("id") in waiting]
        for recording in sorted(orphan_recordings(vault)):
            is_turn = recording in of_turns
            heard = hear_again(vault, recording, traces.get(recording, {}), self._clock, is_turn)
            outcome.heard_again += [heard] if heard and not is_turn else []
            outcome.lost += [] if heard or recording in traces else [KnownEntry(recording, None)]
        heard_again = {it.id for it in outcome.heard_again}
        outcome.lost += [named(trace) for trace in entries if trace.get("id") not in heard_again]


def _save_shortfall(
    database: Database, salvage: Salvage, tables: dict[str, Table], folders: dict[str, str | None], now: float
) -> None:
    lacks = {name: Lack.of(it) for name, it in tables.items() if name in FETCHED_LATER and not it.is_whole}
    digests = ((seq, digest(salvage.keywords_of(seq))) for seq in tables["entries"].traces)
    keywords = {seq: it for seq, it in digests if it}
    if lacks:
        shortfall = Shortfall(secrets.token_hex(8), now, folders, lacks, Currency.of(tables), keywords)
        Shortfalls(database).put(shortfall)
