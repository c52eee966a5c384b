"""Removes what is written for the eye or for a program, and keeps the words."""

import html
import re
import unicodedata

# Every repeat below is bounded or stops at its own opening mark, which keeps the time linear.
_CHAT_MARKER = re.compile(
    r"<\|(?:im_start|start_header_id)\|>(?:system|user|assistant)\b|<[|｜][\w▁]{1,40}[|｜]>|\[/?INST\]|<</?SYS>>"
)
_BLOCK_TAGS = "blockquote|br|div|h[1-6]|hr|li|ol|p|pre|table|tbody|td|th|thead|tr|ul"
_INLINE_TAGS = (
    "a|abbr|audio|b|body|break|center|cite|code|del|em|font|head|html|i|iframe|img|ins|kbd|mark|prosody|s|"
    "script|small|span|speak|strike|strong|style|sub|sup|think|title|u|video|voice"
)
_ATTRIBUTES = r"""(?:\s++[\w:-]++=(?:"[^"<>]*+"|'[^'<>]*+'|[^\s"'<>]++))*+\s*+/?"""
# Only real tags go: "<sigh>" and "a <b or c> d" hold words.
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCK_TAGS}){_ATTRIBUTES}>", re.IGNORECASE)
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE_TAGS}){_ATTRIBUTES}>|</[a-z][\w-]*+>|<!--|-->", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_LINK = re.compile(
    r"""!?\[([^\[\]]*+)\]\((?:[a-z-]++:|www\.|[./#]|[\w/-]++\.[a-z])(?:[^\s()\[\]]|\([^\s()]*+\))*+"""
    r"""(?:\s"[^"\[\]]*+")?\)""",
    re.ASCII,
)
_ADDRESS = re.compile(r"https?://(?:www\.)?([\w.-]*\w)(?:[/:?#](?:[\w./:?#%&=+~@-]*[\w/])?)?", re.ASCII)
# A ~~ straight after a word, as in "好开心~~", is a tone of voice.
_STRUCK = re.compile(
    r"""(?<![^\s。，、；：.,;:(（\["“*_>-])~~(?![\s~])(?:[^~\n]|~(?!~)|\n(?!\n))++~~(?!~)"""
    r"|<(del|s|strike)(?:\s[^<>]*+)?>(?:(?!</?\1\b).)*+</\1>|(?:.[\u0335\u0336])++",
    re.IGNORECASE | re.DOTALL,
)
_FENCE = re.compile(r"^(?:```|~~~)[a-z]{0,12}$")
_RULE = re.compile(r"[-=*_|: ]{3,}")
_LINE_OPENING = re.compile(r"^(?:(?:>|#{1,6} |[-+*•] |\[[ xX]\] ) ?)++")
_TIMES = re.compile(r"(?<=\d)( ?)\*\1(?=\d)")
_EMPHASIS = re.compile(r"[*`]++|~~++|(?<=\d)[\ufe0f\u20e3]++")
_STRAY = re.compile(r"[\[\]{}\\^_|]|<(?! ?\d)|>(?! ?\d)|#(?!\d)")
_KEPT_SYMBOLS = "°℃℉№"


def strip_markup(text: str) -> str:
    """One line of plain words. Where a line of the text ended without a mark, a full stop keeps the pause."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), without_struck(text))
    text = "".join(map(_visible, unicodedata.normalize("NFC", text)))
    text = _CHAT_MARKER.sub(" ", text)
    text = _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n", text))
    text = _ADDRESS.sub(r"\1", _LINK.sub(r"\1", text))
    lines = [plain for line in text.split("\n") if (plain := _plain_line(line))]
    return " ".join([*(line + "." if line[-1].isalnum() else line for line in lines[:-1]), *lines[-1:]])


def without_struck(text: str, mark: str = "") -> str:
    """What was crossed out did not happen, or was taken back. `mark` stands in its place."""
    return _STRUCK.sub(mark, text)


def _plain_line(line: str) -> str:
    line = " ".join(line.split())
    if _FENCE.match(line) or _RULE.fullmatch(line):
        return ""
    if line.startswith("|"):
        line = ", ".join(cell.strip() for cell in line.strip("|").split("|"))
    line = _EMPHASIS.sub("", _TIMES.sub(" × ", _LINE_OPENING.sub("", line)))
    return " ".join(_STRAY.sub(" ", line).split())


def _visible(character: str) -> str:
    if character in "\n\r\u2028\u2029":
        return "\n"
    category = unicodedata.category(character)
    if category in ("Cf", "Me") or "\ufe00" <= character <= "\ufe0f":
        return ""
    if character not in _KEPT_SYMBOLS and (category[0] == "C" or category in ("So", "Sk")):
        return character if character in "`^" else " "
    return character
