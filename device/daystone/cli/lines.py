"""Standard input, a line at a time."""

import sys
from collections.abc import Iterator

from daystone.base.errors import BadInputError
from daystone.diary.entries import LONGEST_ENTRY

# Room for the longest entry with every character escaped.
_LONGEST_LINE_BYTES = 13 * LONGEST_ENTRY


def input_lines() -> Iterator[str]:
    """Each line is decoded alone, so the lines before a bad one are dealt with first."""
    for number, line in enumerate(iter(lambda: sys.stdin.buffer.readline(_LONGEST_LINE_BYTES), b""), start=1):
        if len(line) == _LONGEST_LINE_BYTES:
            raise BadInputError(f"Line {number} of the input is longer than {_LONGEST_LINE_BYTES:,} bytes.")
        try:
            yield line.decode("utf-8-sig").rstrip("\r\n")
        except UnicodeDecodeError:
            raise BadInputError(f"Line {number} of the input is not UTF-8 text.") from None
