"""Daystone's own format: JSON Lines with `text`, `time`, and optionally `id` and `audience`."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import tzinfo
from itertools import islice
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from daystone.errors import BadInputError
from daystone.language import language_of
from daystone.language.language import Language
from daystone.memory.diary import Diary
from daystone.memory.entries import LONGEST_ENTRY, check_text
from daystone.memory.entry import Utterance
from daystone.moment import Moment

# Room for the longest entry with every character escaped.
_LONGEST_LINE = 13 * LONGEST_ENTRY
_ENTRIES_A_COMMIT = 200


class _Record(Struct):
    text: str
    time: str
    id: str | int | None = None
    audience: Literal["secret", "owner", "family", "friends", "public"] = "owner"


@dataclass(frozen=True)
class Imported:
    added: int
    skipped: int


def import_file(path: Path, diary: Diary, zone: tzinfo, preferred: Language) -> Imported:
    """The whole file is checked first, so a bad line adds nothing. Importing again adds nothing twice."""
    if path.exists() and not path.is_file():
        raise BadInputError(f"{path} is not a file. Daystone imports one file of JSON Lines.")
    total = sum(1 for _ in _read(path, zone, preferred))
    if not total:
        raise BadInputError(f"{path} holds no entries.")
    added, records = 0, _read(path, zone, preferred)
    while batch := list(islice(records, _ENTRIES_A_COMMIT)):
        with diary.transaction():
            for said in batch:
                if not diary.entries.holds_copy_of(said):
                    diary.entries.add(said)
                    added += 1
    return Imported(added, total - added)


def _read(path: Path, zone: tzinfo, preferred: Language) -> Iterator[Utterance]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), start=1):
                if line.strip():
                    yield _utterance(line, f"{path}, line {number}", zone, preferred)
    except UnicodeDecodeError:
        raise BadInputError(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise BadInputError(f"Cannot read {path}: {error.strerror}.") from None


def _utterance(line: str, place: str, zone: tzinfo, preferred: Language) -> Utterance:
    try:
        record = msgspec.json.decode(line.strip(), type=_Record)
        check_text(record.text)
        moment = Moment.parse(record.time, zone)
    except (msgspec.DecodeError, RecursionError, BadInputError) as error:
        shape = '{"text": "...", "time": "2026-03-01T21:30"}'
        raise BadInputError(f"{place}: {str(error).rstrip('.')}. Each line must be like {shape}.") from None
    ref = None if record.id is None else str(record.id)
    language = language_of(record.text, preferred).code
    return Utterance(record.text, language, moment, audience=record.audience, ref=ref, imported=True)
