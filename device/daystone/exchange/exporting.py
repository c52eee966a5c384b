"""Writing the diary out, in the clear. An export appears whole or not at all, and never replaces a file."""

import os
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from daystone.base.errors import BadInputError, DamagedError
from daystone.base.files import sync
from daystone.diary.entry import Entry, Scope
from daystone.exchange.fields import has_letters
from daystone.exchange.file_dates import date_in_name
from daystone.exchange.formats import daily_files, day_one, facts, jrnl, native
from daystone.exchange.staging import folder_aside, is_aside, move_out, new_file
from daystone.whole_diary import Diary

FORMATS = ("markdown", "native", "dayone", "jrnl", "jrnl-text")

_BY_SUFFIX = {
    "": "markdown",
    ".jsonl": "native",
    ".zip": "dayone",
    ".journal": "jrnl-text",
    ".txt": "jrnl-text",
}
_WRITERS = {"dayone": day_one.write_json, "jrnl": jrnl.write_json, "jrnl-text": jrnl.write_text}


@dataclass
class Exported:
    entries: int = 0
    recordings: int = 0
    facts: int = 0
    # Those of corrected entries, in which what was first said can still be heard.
    recordings_of_corrected: int = 0
    # The ids of the entries whose recordings are damaged.
    damaged: list[str] = field(default_factory=list)


def format_for(path: Path, chosen: str | None) -> str:
    if (found := chosen or _BY_SUFFIX.get("" if path.is_dir() else path.suffix.lower())) is None:
        raise BadInputError(
            f"The name does not tell which format to write. Give --format {'|'.join(FORMATS)}."
        )
    for place in (path, recordings_folder(path)) if found == "native" else (path,):
        if not (found == "markdown" and place.is_dir() and all(map(is_aside, place.iterdir()))):
            require_room(place)
    return found


def require_room(path: Path) -> None:
    if os.path.lexists(path):
        raise BadInputError(f"{path} exists, and was left as it is. Name a new place.")
    if not path.absolute().parent.is_dir():
        raise BadInputError(f"There is no folder {path.absolute().parent}.")


def recordings_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}-recordings")


class Export:
    def __init__(
        self, diary: Diary, scope: Scope, progress: Callable[[int], object] = lambda _: None
    ) -> None:
        self.done = Exported()
        self._diary = diary
        self._scope = scope
        self._progress = progress

    def write(self, path: Path, chosen: str) -> Exported:
        path = path.resolve()
        # An empty folder may be where a disk is mounted, so it is filled and not replaced.
        into = path if path.is_dir() else path.parent
        with folder_aside(into) as aside:
            if chosen == "markdown" and not path.is_dir():
                (aside / path.name).mkdir(mode=0o700)
            if chosen in _WRITERS and path.suffix.lower() == ".zip":
                _write_zip(aside / path.name, _WRITERS[chosen](self._entries()))
            else:
                for name, chunks in self.files(chosen, "." if path.is_dir() else path.name):
                    with new_file(aside / name) as file:
                        file.writelines(chunks)
            for folder in aside.rglob("*/"):
                sync(folder)
            move_out(aside)
        sync(into)
        return self.done

    def files(self, chosen: str, name: str) -> Iterator[tuple[str, Iterable[bytes]]]:
        """Each file's path, from beside the file or folder `name`, with its content."""
        if chosen == "markdown":
            yield from self._notes(name)
            if standing := self._diary.facts.current():
                self.done.facts = len(standing)
                yield f"{name}/{facts.NAME}", [facts.note_of(standing)]
        elif chosen == "native":
            folder, written = recordings_folder(Path(name)).name, {}
            for entry in self._diary.entries.oldest_first(self._scope):
                if opus := self._recording(entry):
                    written[entry.id] = f"{folder}/{entry.id}.opus"
                    yield written[entry.id], [opus]
            history = self._diary.entries.history
            yield name, (native.line_of(it, *history(it), written.get(it.id)) for it in self._entries())
        else:
            yield name, _WRITERS[chosen](self._entries())

    def _entries(self) -> Iterator[Entry]:
        for entry in self._diary.entries.oldest_first(self._scope):
            history, _ = self._diary.entries.history(entry)
            yield _as_corrected(entry, history.uncorrected or "") if history.origin == "imported" else entry
            self.done.entries += 1
            self._progress(1)

    def _notes(self, folder: str) -> Iterator[tuple[str, Iterable[bytes]]]:
        counts: Counter[str] = Counter()
        for entry in self._entries():
            counts[day := entry.moment.time.date().isoformat()] += 1
            # A day's first entry has the name that Obsidian gives a daily note.
            stem = day if counts[day] == 1 else f"{day} ({counts[day]})"
            if opus := self._recording(entry):
                yield f"{folder}/recordings/{stem}.ogg", [opus]
            yield (
                f"{folder}/{day[:4]}/{stem}.md",
                [daily_files.note_of(entry, f"{stem}.ogg" if opus else None)],
            )

    def _recording(self, entry: Entry) -> bytes | None:
        if entry.heard_by is None:
            return None
        try:
            opus = self._diary.recordings.read(entry.id)
        except DamagedError:
            self.done.damaged.append(entry.id)
            return None
        self.done.recordings += 1
        self.done.recordings_of_corrected += self._diary.entries.history(entry)[0].uncorrected is not None
        return opus


def _as_corrected(entry: Entry, first_text: str) -> Entry:
    """An import takes tags from an entry's words, and words from its file's name, which is its `ref`."""
    if not first_text:
        return entry
    before, after = first_text.casefold(), entry.text.casefold()

    def was_taken_out(words: str) -> bool:
        return words.casefold() in before and words.casefold() not in after

    title = named[1] if (named := date_in_name(entry.ref or "")) else Path(entry.ref or "").stem
    tags = tuple(tag for tag in entry.marks.tags if not was_taken_out(tag))
    ref = None if has_letters(title) and was_taken_out(title) else entry.ref
    return replace(entry, ref=ref, marks=replace(entry.marks, tags=tags))


def _write_zip(path: Path, chunks: Iterable[bytes]) -> None:
    """Day One imports only a zip, and names the journal after the file in it."""
    with (
        new_file(path) as packed,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("Daystone.json", "w") as file,
    ):
        file.writelines(chunks)
