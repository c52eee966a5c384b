"""A folder of voice memos."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import tzinfo
from typing import IO

from dateutil.parser import isoparse

from daystone.audio.decoding import LONGEST_FILE_HOURS, creation_time
from daystone.base.errors import BadInputError
from daystone.base.moment import Moment
from daystone.diary.imports.messages import RefusedError
from daystone.exchange.file_dates import date_in_name
from daystone.exchange.import_files import ImportFile
from daystone.exchange.written_dates import WrittenDate, moment_in

SUFFIXES = ".m4a .mp3 .wav .ogg .opus .oga .flac .aac .amr .3gp .caf .aiff .wma".split()  # noqa: SIM905

# A recorder that does not know the time writes the year from which it counts.
_EARLIEST_YEAR = 1990


@contextmanager
def opened_sound(file: ImportFile) -> Iterator[IO[bytes]]:
    try:
        with file.opener() as opened:
            yield opened
    except BadInputError:
        raise RefusedError(file.place, "not-sound", hours=LONGEST_FILE_HOURS) from None


def stated_time(file: ImportFile, zone: tzinfo) -> WrittenDate | Moment | None:
    """By its name, or by what the recorder wrote into it. Raises RefusedError if it is no sound."""
    # Damage in a zip must show here, and not in the middle of the decoder.
    deque(file.blocks(), maxlen=0)
    with opened_sound(file) as opened:
        written = creation_time(opened, file.place)
    recorded = None
    with suppress(ValueError, OverflowError):
        if (time := isoparse(written)).year >= _EARLIEST_YEAR:
            recorded = moment_in(time, zone)
    if (named := date_in_name(file.name)) is None:
        return recorded
    adds_the_hour = recorded and not named[0].clock and recorded.time.date() in named[0].readings.values()
    return recorded if adds_the_hour else named[0]


def file_time(file: ImportFile, zone: tzinfo) -> Moment | None:
    """Copying a file often changes this."""
    time = file.modified
    if time is None or time.year < _EARLIEST_YEAR:
        return None
    return moment_in(time, zone)
