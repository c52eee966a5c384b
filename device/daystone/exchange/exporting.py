"""Writing the diary out, in the clear. An export appears whole or not at all, and never replaces a file."""

import os
import shutil
import tempfile
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from daystone.errors import BadInputError, DamagedError
from daystone.exchange.formats import day_one, jrnl, native, notes
from daystone.files import sync
from daystone.memory.diary import Diary
from daystone.memory.entry import Entry, Scope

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
    # The ids of the entries whose recordings are damaged.
    damaged: list[str] = field(default_factory=list)


def format_for(path: Path, chosen: str | None) -> str:
    if (found := chosen or _BY_SUFFIX.get("" if path.is_dir() else path.suffix.lower())) is None:
        raise BadInputError(
            f"The name does not tell which format to write. Give --format {'|'.join(FORMATS)}."
        )
    for place in (path, recordings_folder(path)) if found == "native" else (path,):
        if not (found == "markdown" and place.is_dir() and not any(place.iterdir())):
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
        aside = Path(tempfile.mkdtemp(dir=into, prefix="unfinished-export-"))
        try:
            if chosen == "markdown" and not path.is_dir():
                (aside / path.name).mkdir(mode=0o700)
            if chosen in _WRITERS and path.suffix.lower() == ".zip":
                _write_zip(aside / path.name, _WRITERS[chosen](self._entries()))
            else:
                for name, chunks in self.files(chosen, "." if path.is_dir() else path.name):
                    _write(aside / name, chunks)
            for written in aside.rglob("*"):
                sync(written)
            for written in sorted(aside.iterdir(), key=Path.is_file):
                written.rename(into / written.name)
        finally:
            shutil.rmtree(aside)
        return self.done

    def files(self, chosen: str, name: str) -> Iterator[tuple[str, Iterable[bytes]]]:
        """Each file's path, from beside the file or folder `name`, with its content."""
        if chosen == "markdown":
            yield from self._notes(name)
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
            yield entry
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
            yield f"{folder}/{day[:4]}/{stem}.md", [notes.note_of(entry, f"{stem}.ogg" if opus else None)]

    def _recording(self, entry: Entry) -> bytes | None:
        if entry.heard_by is None:
            return None
        try:
            opus = self._diary.recordings.read(entry.id)
        except DamagedError:
            self.done.damaged.append(entry.id)
            return None
        self.done.recordings += 1
        return opus


def _write(path: Path, chunks: Iterable[bytes]) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.touch(mode=0o600)
    with path.open("wb") as file:
        file.writelines(chunks)


def _write_zip(path: Path, chunks: Iterable[bytes]) -> None:
    """Day One imports only a zip, and names the journal after the file in it."""
    path.touch(mode=0o600)
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("Daystone.json", "w") as file,
    ):
        file.writelines(chunks)
