"""Finding the entries of a source that the diary already has."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator

from daystone.diary.entry import Entry, Utterance
from daystone.diary.imports.store import ExistingEntry
from daystone.exchange.audiences import is_narrower
from daystone.whole_diary import Diary


class Duplicates:
    """Each entry in the diary answers for one in the source, which may have the same entry twice."""

    def __init__(self, diary: Diary, named: set[str]) -> None:
        """The `named` entries will be asked for by their ids."""
        self.met: set[str] = set()
        # Those that were met by the source's own markup, and not by the words that are now made of it.
        self._by_original: set[str] = set()
        self._entries = diary.entries
        self._by_id: dict[str, ExistingEntry] = {}
        self._by_words: dict[bytes, list[ExistingEntry]] = defaultdict(list)
        self._by_minute: dict[int, list[ExistingEntry]] = defaultdict(list)
        for held, texts in diary.imports.existing_entries():
            self._by_id[held.id] = held
            self._by_minute[held.local_minute].append(held)
            for text in () if held.id in named else texts:
                self._by_words[_likeness(held.local_minute, text)].append(held)

    def with_id(self, entry_id: str) -> ExistingEntry | None:
        self.met.add(entry_id)
        return self._by_id.get(entry_id)

    def with_words(self, said: Utterance) -> ExistingEntry | None:
        """At the same minute of local time, so that the device's zone makes no difference."""
        for text in filter(None, (said.text, said.marks.original)):
            alike = self._by_words.get(_likeness(said.moment.local_minute, text), [])
            while alike:
                if (held := alike.pop()).id not in self.met:
                    self.met.add(held.id)
                    self._by_original.update([held.id] if text != said.text else [])
                    return held
        return None

    def misread(self, held: ExistingEntry, said: Utterance) -> Entry | None:
        """Its entry, if an earlier import made other words of the very same original."""
        if said.history or held.id not in self._by_original:
            return None
        if (entry := self._entries.anywhere(held.id)) is None:
            return None
        history, _ = self._entries.history(entry)
        is_same = _squeezed(entry.marks.original or entry.text) == _squeezed(said.marks.original or "")
        return entry if is_same and history.origin == "imported" and history.uncorrected is None else None

    def wider_versions(self, said: Utterance) -> Iterator[ExistingEntry]:
        """Earlier wordings of an entry that was edited at the source. Ask once all duplicates are met."""
        for held in self._by_minute.get(said.moment.local_minute, ()):
            if held.id in self.met or not is_narrower(said.audience, held.audience):
                continue
            entry = self._entries.anywhere(held.id)
            was_added_to = entry and _squeezed(entry.text) in _squeezed(said.text)
            if was_added_to or (said.ref and said.ref == held.ref):
                yield held


def _likeness(local_minute: int, text: str) -> bytes:
    return hashlib.blake2b(f"{local_minute} {_squeezed(text)}".encode(), digest_size=16).digest()


def _squeezed(text: str) -> str:
    return "".join(text.split())
