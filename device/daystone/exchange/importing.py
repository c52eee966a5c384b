"""Adding what was read, without adding anything twice."""

import hmac
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from daystone.audio.decoding import read_sound
from daystone.audio.opus import RECORDING_RATE
from daystone.base.errors import DamagedError
from daystone.base.moment import Moment
from daystone.diary.entry import Entry, Utterance, new_id
from daystone.diary.imports.messages import Caveat, RefusedError, phrase_named
from daystone.diary.imports.store import ExistingEntry, Import
from daystone.exchange.audiences import is_narrower
from daystone.exchange.duplicates import Duplicates
from daystone.exchange.formats.memos import opened_sound
from daystone.exchange.import_files import ImportFile
from daystone.exchange.parsing import Memo, ParsedImport
from daystone.vault.spool import Take, TakeInfo
from daystone.vault.vault import OpenVault
from daystone.whole_diary import Diary

_ENTRIES_A_COMMIT = 200


@dataclass
class Plan:
    new: list[tuple[Utterance, ImportFile | None]] = field(default_factory=list)
    # Each under an id that comes from its content.
    memos: dict[str, Memo] = field(default_factory=dict)
    # The entries that went to the trash when an earlier import was undone.
    revived: list[int] = field(default_factory=list)
    # By id, the entries that the source now gives a narrower audience. It never gives one a wider.
    narrowed: dict[str, str] = field(default_factory=dict)
    # Each with the words that are now made of its original.
    reread: list[tuple[Entry, Utterance]] = field(default_factory=list)
    already_there: int = 0

    @property
    def size(self) -> int:
        return len(self.new) + len(self.memos) + len(self.revived)

    def count_duplicate(self, duplicate: ExistingEntry) -> None:
        if duplicate.is_undone:
            self.revived.append(duplicate.seq)
        else:
            self.already_there += 1

    def narrow(self, held: ExistingEntry, audience: str) -> None:
        if is_narrower(audience, self.narrowed.get(held.id, held.audience)):
            self.narrowed[held.id] = audience


@dataclass
class ImportOutcome:
    added: int = 0
    caveats: list[Caveat] = field(default_factory=list)


@dataclass(frozen=True)
class Undone:
    made: Import
    # They were not yet heard, so they are not in the trash.
    memos_dropped: int


class Importer:
    def __init__(self, diary: Diary, vault: OpenVault) -> None:
        self._diary = diary
        self._vault = vault

    def plan(self, reading: ParsedImport) -> Plan:
        plan, duplicates = Plan(), Duplicates(self._diary, {said.id for said, _ in reading.entries})
        for said, recording in reading.entries:
            has_audience = said.id in reading.with_audience
            said = replace(said, id=new_id()) if said.id in duplicates.met else said
            if duplicate := duplicates.with_id(said.id) or duplicates.with_words(said):
                plan.count_duplicate(duplicate)
                plan.narrow(duplicate, said.audience if has_audience else duplicate.audience)
                if misread := duplicates.misread(duplicate, said):
                    plan.reread.append((misread, said))
            else:
                plan.new.append((said, recording))
        for said in (said for said, _ in plan.new if said.id in reading.with_audience):
            for earlier in duplicates.wider_versions(said):
                plan.narrow(earlier, said.audience)
        for memo in reading.memos:
            memo_id = self._id_of(memo.file)
            if memo_id in duplicates.met or self._diary.turns.by_id(memo_id):
                plan.already_there += 1
            elif duplicate := duplicates.with_id(memo_id):
                plan.count_duplicate(duplicate)
            else:
                plan.memos[memo_id] = memo
        return plan

    def add(
        self,
        plan: Plan,
        name: str,
        now: Moment,
        file_take: Callable[[Take], Entry | None] | None,
        progress: Callable[[int], object] = lambda _: None,
    ) -> ImportOutcome:
        """It may be interrupted anywhere. Run again, it adds the rest as part of the same import.

        With no `file_take`, voice memos are sealed and left to the chores.
        """
        outcome, imports = ImportOutcome(), self._diary.imports
        self._update(plan)
        if plan.size:
            import_id = imports.begin(name, now)
            with self._diary.transaction():
                self._diary.scribe.restore_many(plan.revived)
                imports.adopt(plan.revived, import_id)
            outcome.added = len(plan.revived) + len(plan.new)
            for start in range(0, len(plan.new), _ENTRIES_A_COMMIT):
                due = plan.new[start : start + _ENTRIES_A_COMMIT]
                batch = [self._with_recording(*each, outcome) for each in due]
                with self._diary.transaction():
                    for said in batch:
                        self._diary.scribe.add(replace(said, import_id=import_id))
                progress(len(batch))
            for take, memo in self._sealed(plan.memos, import_id, outcome):
                if file_take is None:
                    break
                if file_take(take):
                    outcome.added += 1
                else:
                    self._diary.turns.mark_told([take.id])
                    outcome.caveats.append(Caveat(memo.file.place, "no-speech"))
                progress(1)
        imports.finish(name)
        return outcome

    def undo(self, import_id: str | None, now: Moment) -> Undone:
        """The latest, unless one is named. Its entries go to the trash, so not even this loses a word."""
        imports, dropped = self._diary.imports, 0
        with self._diary.transaction():
            found = [it for it in imports.all() if it.state != "undone" and import_id in (None, it.id)]
            if not found:
                raise RefusedError(None, "nothing-to-undo", advice=phrase_named("list-advice"))
            self._diary.scribe.trash_many(imports.mark_undone(found[-1].id, now), now)
        for take in self._vault.spool.left_behind():
            with suppress(DamagedError):
                if take.about(self._vault.root).import_id == found[-1].id:
                    take.discard()
                    dropped += 1
        return Undone(found[-1], dropped)

    def redo(self, import_id: str | None) -> Import:
        """Bring back the one that was undone last, unless one is named."""
        imports = self._diary.imports
        with self._diary.transaction():
            found = [each for each in imports.all() if each.trashed and import_id in (None, each.id)]
            if not found:
                raise RefusedError(None, "nothing-to-redo", advice=phrase_named("list-advice"))
            latest = max(found, key=lambda each: imports.undone_at(each.id) or 0)
            self._diary.scribe.restore_many(imports.mark_redone(latest.id))
        return latest

    def _update(self, plan: Plan) -> None:
        with self._diary.transaction():
            for misread, said in plan.reread:
                self._diary.scribe.reread(misread, said)
            for entry_id, audience in plan.narrowed.items():
                if entry := self._diary.entries.anywhere(entry_id):
                    self._diary.scribe.set_audience(entry, audience)

    def _with_recording(
        self, said: Utterance, recording: ImportFile | None, outcome: ImportOutcome
    ) -> Utterance:
        if self._diary.turns.by_id(said.id):
            said = replace(said, id=new_id())
        if recording is None:
            return said
        with suppress(RefusedError):
            if (opus := recording.content()).startswith(b"OggS"):
                self._diary.recordings.store(said.id, opus)
                return said
        outcome.caveats.append(Caveat(recording.place, "damaged-recording"))
        return replace(said, heard_by=None)

    def _sealed(
        self, memos: dict[str, Memo], import_id: str, outcome: ImportOutcome
    ) -> Iterator[tuple[Take, Memo]]:
        """All are sealed before any is heard, so that they are safe even if the recogniser is missing."""
        spool = self._vault.spool
        waiting = set(spool.waiting())
        for memo_id, memo in memos.items():
            about = TakeInfo(
                memo.moment, dictated=True, back_dated=True, ref=memo.file.base_name, import_id=import_id
            )
            try:
                if memo_id not in waiting:
                    with opened_sound(memo.file) as file:
                        sounds = read_sound(file, memo.file.place, RECORDING_RATE)
                        spool.seal(sounds, about, memo_id).release()
            except RefusedError as error:
                outcome.caveats.append(Caveat(None, "left-out", {"cause": error.message}))
        return ((take, memos[take.id]) for take in spool.left_behind() if take.id in memos)

    def _id_of(self, file: ImportFile) -> str:
        """Keyed, since it becomes a file's name, and a plain hash would show which sound that file holds."""
        digest = hmac.new(self._vault.root.derive("daystone memos 1"), digestmod="sha256")
        for block in file.blocks():
            digest.update(block)
        return digest.hexdigest()[:32]
