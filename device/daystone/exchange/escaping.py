"""An entry's words as Markdown that shows those words, and does nothing else."""

import re

_ANYWHERE = re.compile(
    r"[\\`*\[\]<$|~^]|(?<!\w)_|_(?!\w)|_(?=_)|(?<=_)_|&(?=#?\w+;)|(?<!\S)#|=(?==)|%(?=%)|:(?=:)|\{(?=\{)"
)
_AT_LINE_START = re.compile(r"^[ \t]*+(?:(\d{1,9})(?=[.)](?:\s|$))|(?=[-+>=]))", re.M)


def as_markdown(text: str) -> str:
    escaped = _ANYWHERE.sub(r"\\\g<0>", text.replace("\r\n", "\n").replace("\r", "\n"))
    return _AT_LINE_START.sub(r"\1\\", "\n".join(map(str.strip, escaped.split("\n"))))
