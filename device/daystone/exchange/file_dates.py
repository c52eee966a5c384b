"""The date in a file's name, or in its name and folders together."""

import re
from pathlib import PurePosixPath

from daystone.exchange.written_dates import WRITTEN_YEAR, WrittenDate, date_at_start

# As recorders write the time after the date: 213000, 21-30-00, _2130.
_PACKED_TIME = re.compile(
    r"(?<![\d.])((?:19|20)\d\d[-_.]?\d\d[-_.]?\d\d)[ _T-]{0,2}"
    r"([01]\d|2[0-3])[-_.h]?([0-5]\d)(?:[-_.m]?([0-5]\d))?(?!\d)"
)
_WORD_START = re.compile(r"(?<![^\W_])[^\W_]|(?<=\D)\d")
_LONGEST_NAME = 255


def date_in_name(name: str) -> tuple[WrittenDate, str] | None:
    """With the rest of the name."""
    path = PurePosixPath(name)
    stem = path.stem if re.fullmatch(r"\.\w*[^\W\d]\w*", path.suffix) else path.name
    stem = _PACKED_TIME.sub(lambda it: f"{it[1]} {it[2]}:{it[3]}:{it[4] or '00'} ", stem[:_LONGEST_NAME])
    years = WRITTEN_YEAR.findall("/".join(path.parts[-4:-1]))
    for start in _WORD_START.finditer(stem):
        found = date_at_start(stem[start.start() :], int(years[-1]) if years else None)
        if found and (years or not found[0].lacks_year):
            return found[0], f"{stem[: start.start()]} {found[1]}".replace("_", " ").strip(" -–.,")
    # As in 2024/03/05.md, 2024/03-March/05.md, 2024-03/05.md and 2024/03-05.md.
    numbered = [re.sub(r"^(\d\d)[ ._-]+[^\W\d]{3,}$", r"\1", folder) for folder in path.parts[:-1]]
    for depth in (2, 1):
        joined = "-".join([*numbered[-depth:], stem])
        found = date_at_start(re.sub("(?<=[年月])-", "", joined)) if years else None
        if found and not found[0].lacks_year and len(found[1]) < len(stem):
            return found[0], found[1].strip(" -–.,_")
    return None


def date_of_folder(name: str) -> WrittenDate | None:
    """As in 2024-03-05/note.md and 2024/03/05/note.md."""
    folder = PurePosixPath(name).parent
    found = date_in_name(f"{folder}.md") if folder.name else None
    return found[0] if found and not found[1] else None


def year_in_name(name: str) -> int | None:
    """Not that of a whole date, which may be when the file was saved."""
    years = set(WRITTEN_YEAR.findall(name))
    return int(years.pop()) if len(years) == 1 and not date_in_name(name) else None
