"""Adding what was read, without adding anything twice."""

import hashlib
import hmac
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from daystone.errors import BadInputError, DamagedError
from daystone.exchange.reading import Memo, Reading
from daystone.exchange.source import File
from daystone.memory.diary import Diary
from daystone.memory.entry import Entry, Utterance, new_id
from daystone.memory.imports import Held, Import
from daystone.moment import Moment
from daystone.sound.decoding import read_sound
from daystone.sound.opus import RECORDING_RATE
from daystone.vault.spool import About, Take
from daystone.vault.vault import OpenVault

_ENTRIES_A_COMMIT = 200


@dataclass
class Plan:
    new: list[tuple[Utterance, File | None]] = field(default_factory=list)
    # Each under an id that comes from its content.
    memos: dict[str, Memo] = field(default_factory=dict)
    # The ids of entries that went to the trash when an earlier import was undone.
    revived: list[str] = field(default_factory=list)
    already_there: int = 0

    @property
    def size(self) -> int:
        return len(self.new) + len(self.memos) + len(self.revived)

    def note(self, twin: Held) -> None:
        if twin.is_undone:
            self.revived.append(twin.id)
        else:
            self.already_there += 1


@dataclass
class Outcome:
    added: int = 0
    notes: list[str] = field(default_factory=list)


class Importer:
    def __init__(self, diary: Diary, vault: OpenVault) -> None:
        self._diary = diary
        self._vault = vault

    def plan(self, reading: Reading) -> Plan:
        plan, twins = Plan(), _Twins(self._diary, {said.id for said, _ in reading.entries})
        for said, recording in reading.entries:
            said = replace(said, id=new_id()) if said.id in twins.met else said
            if twin := twins.with_id(said.id) or twins.with_words(said):
                plan.note(twin)
            else:
                plan.new.append((said, recording))
        for memo in reading.memos:
            memo_id = self._id_of(memo.file)
            if memo_id in twins.met or self._diary.turns.by_id(memo_id):
                plan.already_there += 1
            elif twin := twins.with_id(memo_id):
                plan.note(twin)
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
    ) -> Outcome:
        """It may be interrupted anywhere. Run again, it adds the rest as part of the same import.

        With no `file_take`, voice memos are sealed and left to the chores.
        """
        outcome, imports = Outcome(), self._diary.imports
        if plan.size:
            import_id = imports.begin(name, now)
            imports.revive(plan.revived, import_id)
            outcome.added = len(plan.revived) + len(plan.new)
            for start in range(0, len(plan.new), _ENTRIES_A_COMMIT):
                batch = [
                    self._with_recording(*each, outcome)
                    for each in plan.new[start : start + _ENTRIES_A_COMMIT]
                ]
                with self._diary.transaction():
                    for said in batch:
                        self._diary.entries.add(replace(said, import_id=import_id))
                progress(len(batch))
            for take, memo in self._sealed(plan.memos, import_id, outcome):
                if file_take is None:
                    break
                if file_take(take):
                    outcome.added += 1
                else:
                    self._diary.turns.mark_told([take.id])
                    outcome.notes.append(f"No speech was heard in {memo.file.place}, so it added no entry.")
                progress(1)
        imports.finish(name)
        return outcome

    def undo(self, import_id: str | None, now: Moment) -> Import:
        undone = self._diary.imports.undo(import_id, now)
        for take in self._vault.spool.left_behind():
            with suppress(DamagedError):
                if take.about(self._vault.root).import_id == undone.id:
                    take.discard()
        return undone

    def _with_recording(self, said: Utterance, recording: File | None, outcome: Outcome) -> Utterance:
        if self._diary.turns.by_id(said.id):
            said = replace(said, id=new_id())
        if recording is None:
            return said
        try:
            if (opus := recording.content()).startswith(b"OggS"):
                self._diary.recordings.keep(said.id, opus)
                return said
        except BadInputError:
            pass
        outcome.notes.append(f"{recording.place} is damaged. Its entry came in without it.")
        return replace(said, heard_by=None)

    def _sealed(
        self, memos: dict[str, Memo], import_id: str, outcome: Outcome
    ) -> Iterator[tuple[Take, Memo]]:
        """All are sealed before any is heard, so that they are safe even if the recogniser is missing."""
        spool = self._vault.spool
        waiting = {folder.name for folder in spool.waiting()}
        for memo_id, memo in memos.items():
            about = About(
                memo.moment, dictated=True, back_dated=True, ref=memo.file.base_name, import_id=import_id
            )
            try:
                if memo_id not in waiting:
                    with memo.file.opened() as file:
                        spool.seal(
                            read_sound(file, memo.file.place, RECORDING_RATE), about, memo_id
                        ).release()
            except BadInputError as error:
                outcome.notes.append(f"{error} It was left out.")
        return ((take, memos[take.id]) for take in spool.left_behind() if take.id in memos)

    def _id_of(self, file: File) -> str:
        """Keyed, since it becomes a file's name, and a plain hash would show which sound that file holds."""
        digest = hmac.new(self._vault.root.derive("daystone memos 1"), digestmod="sha256")
        with file.opened() as opened:
            while block := opened.read(2**20):
                digest.update(block)
        return digest.hexdigest()[:32]


class _Twins:
    """Each entry in the diary answers for one in the source, which may have the same entry twice."""

    def __init__(self, diary: Diary, named: set[str]) -> None:
        """The `named` entries will be asked for by their ids."""
        self.met: set[str] = set()
        self._by_id: dict[str, Held] = {}
        self._by_words: dict[bytes, list[Held]] = defaultdict(list)
        for held, texts in diary.imports.held():
            self._by_id[held.id] = held
            for text in () if held.id in named else texts:
                self._by_words[_likeness(held.local_minute, text)].append(held)

    def with_id(self, entry_id: str) -> Held | None:
        self.met.add(entry_id)
        return self._by_id.get(entry_id)

    def with_words(self, said: Utterance) -> Held | None:
        """At the same minute of local time, so that the device's zone makes no difference."""
        for text in filter(None, (said.text, said.marks.original)):
            alike = self._by_words.get(_likeness(said.moment.local_minute, text), [])
            while alike:
                if (held := alike.pop()).id not in self.met:
                    self.met.add(held.id)
                    return held
        return None


def _likeness(local_minute: int, text: str) -> bytes:
    return hashlib.blake2b(f"{local_minute} {''.join(text.split())}".encode(), digest_size=16).digest()
