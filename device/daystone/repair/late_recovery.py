"""Fetching what a repair went without, into a diary that has been in use since. What is there now wins."""

from collections.abc import Iterator, Sequence

from daystone.backup.address import Access
from daystone.backup.device_folder import new_folder_name
from daystone.backup.format import Row
from daystone.backup.retrieval.backup_reader import BackupReader, recorded
from daystone.backup.retrieval.finding import FoundDiary
from daystone.backup.targets import Targets
from daystone.hardware.clock import Clock
from daystone.repair.gaps import Filling, Gaps
from daystone.repair.outcome import RepairOutcome
from daystone.repair.rebuilding import insert, named
from daystone.repair.shortfall import KNOWN_BY_ID, Lack, Shortfall, Shortfalls
from daystone.repair.stale_rows import StaleRows
from daystone.vault.vault import OpenVault
from daystone.whole_diary import Diary

_NAMING_ENTRIES = {"teachings", "keepings", "afterthoughts", "profile", "reminders"}
_WITH_WORDS = ("facts", "reminders", "day_pages")
_HIDDEN_ALONG = """SELECT entries.id FROM afterthoughts JOIN entries ON seq = entry
    WHERE audience != 'secret' AND about IN (SELECT seq FROM entries WHERE audience = 'secret')"""


class LateRecovery:
    def __init__(self, vault: OpenVault, shortfall: Shortfall, clock: Clock, outcome: RepairOutcome) -> None:
        self._vault = vault
        self._database = vault.database
        self._diary = Diary(vault, None)
        self._shortfalls = Shortfalls(vault.database)
        self._shortfall = shortfall
        self._clock = clock
        self._outcome = outcome
        self._stale_rows = StaleRows(vault.database, self._diary, outcome)

    def run(self, also_at: Sequence[Access]) -> None:
        """The shortfall goes last, so that an interruption loses nothing."""
        shortfall, outcome = self._shortfall, self._outcome
        with BackupReader(self._vault.root) as reader:
            places = self._look(reader, also_at)
            if reader.snapshots:
                self._take_rows(reader)
                self._take_recordings(reader)
        folders = (it.device_folder for it in reader.snapshots)
        read = [it for it in folders if it.target.address not in reader.unreachable]
        reached = set(places) - set(reader.unreachable)
        awaited = set(self._shortfalls.awaited())
        if not read:
            outcome.without_backup += sorted(awaited & reached & shortfall.device_folders.keys())
            return
        done = {folder.target.address for folder in read} | {folder.name for folder in read}
        shortfall.device_folders = {
            address: folder
            for address, folder in shortfall.device_folders.items()
            if done.isdisjoint((address, folder))
        }
        with self._database.transaction():
            if shortfall.device_folders:
                self._shortfalls.put(shortfall)
            else:
                self._tell_what_is_still_lost()
                self._shortfalls.drop(shortfall)
            outcome.save_until_told(self._database)

    def _look(self, reader: BackupReader, also_at: Sequence[Access]) -> dict[str, Access]:
        """On every target, since the disk may have come back under another name."""
        shortfall, targets = self._shortfall, Targets(self._database).all()
        # Only a folder is known once the list of targets is lost, and it needs no sign-in.
        known = [*map(Access, self._shortfalls.awaited()), *(it.access for it in targets), *also_at]
        places, new_folders = {it.address: it for it in known}, {it.device_folder for it in targets}

        named_folders = set(filter(None, shortfall.device_folders.values()))
        # Elsewhere, an unnamed folder is some other device's, and a first repair would have passed it over.
        is_any_folder = not named_folders or None in shortfall.device_folders.values()

        def is_from_before(found: FoundDiary) -> bool:
            folder, made = found.device_folder, found.manifest.time.timestamp()
            is_older = folder.name not in new_folders and made <= shortfall.since
            is_there = is_any_folder or folder.target.address in shortfall.device_folders
            return folder.name in named_folders or (is_older and is_there)

        for address, access in places.items():
            own_folder = shortfall.device_folders.get(address) or min(named_folders, default=None)
            reader.look_at(access, own_folder, is_from_before)
        return places

    def _take_rows(self, reader: BackupReader) -> None:
        lacks, gaps = self._shortfall.lacks, Gaps(self._shortfall.currency, reader)
        tables = {name: lack.as_table(name) for name, lack in lacks.items()}
        fillings = {name: gaps.fill(table) for name, table in tables.items()}

        def every_row_of(name: str) -> list[Row]:
            return [it.row for it in gaps.fill(Lack([], {}, False).as_table(name))]

        ids = {it["seq"]: it["id"] for it in every_row_of("entries")} if _NAMING_ENTRIES & set(lacks) else {}
        sources = every_row_of("sources") if set(_WITH_WORDS) & set(lacks) else []
        with self._database.transaction():
            erased = self._shortfalls.erased_since(self._shortfall)
            erased |= {it["thing"] for it in sources if it["source"] in erased}
            kept = {
                name: [it for it in found if it.row.get("id") not in erased]
                for name, found in fillings.items()
            }
            taken = self._take_entries(kept.pop("entries", []))
            for name, found in kept.items():
                rows = self._as_they_fit(name, [it.row | it.trace for it in found], ids)
                harmless = (self._stale_rows.made_harmless(name, it) for it in rows)
                insert(self._database, name, filter(None, harmless))
            stale = (it for it in taken if not it.is_current)
            self._stale_rows.hide_entries(stale, self._shortfall.keywords.get)
            self._follow_the_diary({it.row["id"] for it in taken})
            self._stale_rows.file_words_as_secrets(self._clock.now())
            self._shortfall.lacks |= {name: Lack.of(table) for name, table in tables.items()}
            self._shortfalls.put(self._shortfall)
            self._outcome.has_fetched = True
            self._outcome.save_until_told(self._database)

    def _take_entries(self, fillings: list[Filling]) -> list[Filling]:
        """Each keeps its number, unless a new entry has that by now."""
        taken = [it for it in fillings if self._is_new(it.row)]
        for filling in fillings:
            self._put_correction_back(filling.row)
        used = set(self._database.column("SELECT seq FROM entries"))
        rows = sorted((it.row | it.trace for it in taken), key=lambda row: row["seq"] in used)
        insert(self._database, "entries", (it | {"seq": None} if it["seq"] in used else it for it in rows))
        self._diary.entries.index([row["id"] for row in rows])
        self._outcome.from_backup += len(taken)
        return taken

    def _is_new(self, row: Row) -> bool:
        """It may have been heard again, or imported again under another id."""
        duplicate = "SELECT 1 FROM entries WHERE instant = :instant AND :text IN (text, uncorrected)"
        return self._diary.unfiled.includes(row["id"]) and not self._database.value(duplicate, row)

    def _put_correction_back(self, row: Row) -> None:
        """To an entry that was heard again, and that the owner has not touched since."""
        entry = self._diary.entries.anywhere(row["id"]) if row["uncorrected"] is not None else None
        if entry and entry.audience == "secret" and self._diary.entries.history(entry)[0].uncorrected is None:
            self._diary.scribe.correct(entry, row["text"])

    def _as_they_fit(self, name: str, rows: list[Row], ids: dict[int, str]) -> Iterator[Row]:
        """Without those that the diary has again, and with the numbers that their entries now have."""
        standing = set(self._database.column(f"SELECT text FROM {name}")) if name in _WITH_WORDS else set()
        for row in rows:
            if row.get("text") in standing or (name in KNOWN_BY_ID and not self._is_new(row)):
                continue
            numbers = {
                column: self._database.value("SELECT seq FROM entries WHERE id = ?", (ids.get(row[column]),))
                for column in ("entry", "about")
                if row.get(column)
            }
            if all(numbers.values()) or name == "reminders":
                # Its rowid may be another row's by now.
                yield {column: value for column, value in (row | numbers).items() if column != "rowid"}

    def _follow_the_diary(self, taken: set[str]) -> None:
        """What the owner did meanwhile would have reached these entries too."""
        diary, now = self._diary, self._clock.now()
        hidden = taken.intersection(self._database.column(_HIDDEN_ALONG))
        for entry in filter(None, map(diary.entries.anywhere, hidden)):
            diary.scribe.set_audience(entry, "secret")
        for import_id in self._database.column("SELECT id FROM imports WHERE state = 'undone'"):
            rows = self._database.rows("SELECT seq, id FROM entries WHERE import_id = ?", (import_id,))
            diary.scribe.follow_undone_import(import_id, [seq for seq, it in rows if it in taken], now)
        sql = "SELECT id FROM targets WHERE id NOT IN (SELECT target FROM backup_state)"
        for target in self._database.column(sql):
            Targets(self._database).begin(target, new_folder_name(self._vault.root), now.time.timestamp())

    def _take_recordings(self, reader: BackupReader) -> None:
        recordings = self._vault.recordings
        wanted = recordings.damaged() | recordings.lost()
        wanted |= {it for it in recorded(self._database) if not recordings.holds(it)}
        self._outcome.recordings_mended += len(reader.recover_recordings(self._database, recordings, wanted))

    def _tell_what_is_still_lost(self) -> None:
        lack, erased = self._shortfall.lacks.get("entries"), self._shortfalls.erased_since(self._shortfall)
        waiting = set(self._vault.spool.waiting())
        for trace in lack.traces.values() if lack else ():
            if (it := trace.get("id", "")) not in erased | waiting and self._diary.unfiled.includes(it):
                self._outcome.lost.append(named(trace))
        if lack and not lack.is_counted:
            self._outcome.incomplete.append("entries")
