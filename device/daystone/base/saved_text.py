"""The text of a file that a person saved, in whichever encoding their editor chose."""

import codecs
import io
import re

import chardet

_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be gb18030 big5 cp1252".split()  # noqa: SIM905
# Any bytes can be read as Western letters, damaged UTF-8 too, but no Western word looks like this.
_GARBLED = re.compile("[\xc0-\xff][\xa1-\xff]{3}|[ãäåæçèé][\xa1-\xbf]{2}|â€")
_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(content: bytes, encoding: str | None = None) -> str:
    """Raises UnicodeError rather than return what the person did not write."""
    # chardet does not believe UTF-16's own mark if half an emoji follows it. UTF-32's mark begins alike.
    if content[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) and content[:4] != codecs.BOM_UTF32_LE:
        encoding = encoding or "utf-16"
    found = encoding or chardet.detect(
        content.replace(b"\x1b", b" "),  # A terminal's colour codes would make it look like a binary file.
        include_encodings=_ENCODINGS,
        max_bytes=len(content) + 1,
        no_match_encoding=None,
    ).get("encoding")
    if not found:
        raise UnicodeError
    text = io.TextIOWrapper(io.BytesIO(content), found, "surrogatepass").read()
    if not encoding and found == "Windows-1252" and _GARBLED.search(text):
        raise UnicodeError
    return without_lone_surrogates(text.removeprefix("\ufeff"))


def without_lone_surrogates(text: str) -> str:
    """Half of an emoji, left by a program that cut a text short, cannot be stored. It becomes U+FFFD."""
    if not _SURROGATE.search(text):
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
