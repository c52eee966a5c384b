"""Markup to the plain words that are searched and read aloud. The original is kept beside them."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from markdown_it.token import Token

from daystone.diary.entries import LONGEST_ENTRY
from daystone.exchange.fields import PRIVACY_ROLES, Field, as_lines, role_of, unworded
from daystone.exchange.written_dates import whole_date
from daystone.text.language import language_of, languages
from daystone.text.markup import without_struck

_BLOCKS = set("p div br li ul ol tr table blockquote pre hr section article h1 h2 h3 h4 h5 h6".split())  # noqa: SIM905
_MEDIA = {"img", "video", "audio", "iframe"}
_INLINE = set(
    "a b i u s em strong span font mark code sub sup del ins strike small big td th tbody thead html body "  # noqa: SIM905
    "label input source figure figcaption details summary center svg path button "
    "time abbr cite q kbd nobr o:p".split()
)
_KNOWN = _BLOCKS | _INLINE | _MEDIA
_QUERIES = ("dataview", "dataviewjs", "tasks", "query")
_FLAGS = {"controls", "checked", "disabled", "open", "hidden", "download", "loop", "muted", "autoplay"}

# A list in a list counts twice.
_DEEPEST = 60
# Escapes stay apart from the text around them, so that they can be shielded.
_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).disable(["text_join", "reference"])
_SHIELD = {code: 0xF0000 + code for code in range(128)}
_UNSHIELD = {shielded: code for code, shielded in _SHIELD.items()}
# Around words that were crossed out, until those are taken away; and where they stood.
_STRIKE, _UNSTRIKE, _GAP = "\U000f0100", "\U000f0101", "\U000f0102"
_STRUCK_TAGS = {"del", "s", "strike"}
_STRUCK_IN_MARKDOWN = re.compile(r"(?<!~)~~(?![\s~])(?:[^~]|~(?!~))++~~(?!~)")
_STRUCK_IN_ORG = re.compile(r"(?<![^\s(。，])\+(?![\s\d+])[^+\n]++(?<!\s)\+(?![A-Za-z\d+])")
_ORG_FIELD = re.compile(r"[ \t]*+(?:#\+|:)([\w-]++):[ \t]++(.+)")
_TAG = re.compile(r"(?<!\S)#(?=\d*+[^\W\d])([\w/-]++)")
_LINKED_TAG = re.compile(r"(?<!\S)#\[\[([^\[\]\n]++)\]\]")
_EMBED = re.compile(r"!\[\[[^\[\]\n]*+\]\]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*+(?:\||\]\[))?([^\[\]\n]*+)\]\]")
# Obsidian's and Logseq's fields: (hidden:: value), [shown:: value], and a line of its own.
_HIDDEN_FIELD = re.compile(r"\([\w -]{1,40}:: ?([^()\n]*+)\)")
_FIELD = re.compile(r"\[([\w -]{1,40}):: ?([^\[\]\n]*+)\]|^([\w -]{1,40})::(?: |$)(.*)", re.M)
_BOOKKEEPING = re.compile(
    r"id|collapsed|heading|(?:updated|created)-at|(?:done|todo|later|now|doing) \d+", re.I
)
# Marks that CommonMark leaves: highlights, and bold that ends in a Chinese stop.
_PAIRED = re.compile(r"==([^=\n]++)==|\*\*([^*\n]++)\*\*")
# A callout's kind, a block's name, and Logseq's references to blocks.
_MACHINERY = re.compile(
    r"^\[![\w-]++\][-+]?| \^[a-z0-9]{6}$|(?:\{\{embed )?\(\([0-9a-f-]{36}\)\)(?:\}\})?", re.M
)
# Obsidian's. What follows a number is a per cent sign that was typed twice.
_COMMENT = re.compile(r"[ \t]?(?<!\d)%%((?:[^%]|%(?!%))*+)%%")
_DRAWER_MARK = re.compile(r":(PROPERTIES|LOGBOOK|END):")
_DONE, _TO_DO = re.compile(r"^(?:\[[xX]\]|DONE) +"), re.compile(r"^(?:\[[^\w\]]\]|TODO|LATER) +")


@dataclass
class Plain:
    text: str = ""
    tags: list[str] = field(default_factory=list)
    attachments: int = 0
    has_struck_words: bool = False
    # The names of the fields that are only in the original.
    unworded: list[str] = field(default_factory=list)


def from_text(text: str) -> Plain:
    """Typed with no markup, except that some of it may be crossed out."""
    text = without_struck(text, _GAP)
    if _GAP not in text:
        return Plain(text)
    # A line that held only struck words goes, with its box or number.
    lines = []
    for line in text.split("\n"):
        if _GAP not in line:
            lines.append(line)
        elif re.search(r"\w", _TO_DO.sub("", _DONE.sub("", re.sub(r"^\d+\. ", "", line))).replace("_", "")):
            lines.append(re.sub(" {2,}", " ", line.replace(_GAP, "")).strip())
    return Plain("\n".join(lines).strip(), has_struck_words=True)


def from_html(html: str, keeps_lines: bool = False, struck_classes: Collection[str] = ()) -> Plain:
    """With `keeps_lines` it is typed text that may have a few tags in it."""
    reader = _HtmlReader(keeps_lines, struck_classes)
    plain = from_text(_without_marked(reader.read(html)))
    return _tidied(replace(plain, attachments=reader.media))


def with_safe_references(html: str) -> str:
    """Python refuses to read a number of thousands of digits, which names no character anyway."""
    return re.sub(r"&#(?=\d{20})", "&amp;#", html)


def from_markdown(markdown: str) -> Plain:
    parts, reader = [], _HtmlReader(keeps_lines=True)
    markdown = re.sub(r"(?<=;base64,)[\w+/=]++", "", markdown).replace("\u2028", "\n").replace("\0", "")
    if len(markdown) > LONGEST_ENTRY:
        # It will be refused, and parsing it would be slow.
        return Plain(markdown)
    # The stars in 2*3*4 are no emphasis.
    tokens = _MARKDOWN.parse(re.sub(r"(?<=\d)\*(?=\d)", "*".translate(_SHIELD), markdown))
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        # The parser drops what lies deeper.
        return _tidied(from_text(markdown))
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "inline":
            words = _STRUCK_IN_MARKDOWN.sub(_GAP, _inline(token.children or [], reader))
            is_title = before is tokens[0] and tokens[0].type == "heading_open"
            if not (is_title and whole_date(_WIKI_LINK.sub(r"\1", words))):
                parts.append(words + "\n")
        elif token.type == "list_item_open" and token.info:
            parts.append(f"{token.info}. ")
        elif token.type == "html_block":
            parts.append(reader.read(token.content) + "\n")
        elif token.type == "code_block" or (token.type == "fence" and token.info.strip() not in _QUERIES):
            parts.append(token.content.translate(_SHIELD) if token.type == "fence" else token.content)
        if token.level == 0 and token.nesting <= 0:
            parts.append("\n")
    text = "".join(parts)
    # A tag such as #private counts even in a comment.
    tags = tags_in("\n".join(_COMMENT.findall(text)))
    plain = from_text(_without_marked(_COMMENT.sub("", text)))
    return _without_note_syntax(replace(plain, tags=tags, attachments=reader.media))


def from_org(org: str) -> Plain:
    lines, fields = [], []
    for line in org.split("\n"):
        if named := _ORG_FIELD.fullmatch(line):
            fields.append(Field(named[1], named[2].strip()))
        elif not line.lstrip().startswith("#+"):
            lines.append(re.sub(r"^\*+(?: +|$)", "", line))
    titles = [each.value for each in fields if each.role == "title" and not whole_date(each.value)]
    tags = [tag for each in fields if each.role == "tags" for tag in re.findall(r"[^\s:,]+", each.value)]
    others = as_lines(each for each in fields if each.role not in ("title", "tags"))
    lines = [line for number, line in enumerate(lines) if number or not whole_date(line)]
    plain = from_text(_STRUCK_IN_ORG.sub(_GAP, "\n".join([*titles, *lines, *others])))
    return _without_note_syntax(replace(plain, tags=tags, unworded=unworded(fields)))


def tags_in(text: str) -> list[str]:
    return _TAG.findall(text)


def _inline(tokens: list[Token], reader: "_HtmlReader") -> str:
    parts = []
    for token in tokens:
        if token.type == "text":
            parts.append(token.content)
        elif token.type == "text_special" or (
            token.type == "code_inline" and token.content[:2] not in ("$=", "= ")
        ):
            parts.append(token.content.translate(_SHIELD))
        elif token.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif token.type == "image":
            reader.media += 1
        elif token.type == "html_inline":
            parts.append(reader.read(token.content))
    return "".join(parts)


def _without_marked(text: str) -> str:
    """A strike that is never closed crosses nothing out."""
    kept: list[str] = []
    starts = []
    for part in re.split(f"([{_STRIKE}{_UNSTRIKE}])", text):
        if part == _STRIKE:
            starts.append(len(kept))
        elif part != _UNSTRIKE:
            kept.append(part)
        elif starts:
            kept[starts.pop() :] = [_GAP]
    return "".join(kept)


def _without_note_syntax(plain: Plain) -> Plain:
    text, embedded = _EMBED.subn("", plain.text)
    plain.tags += _LINKED_TAG.findall(text)
    text = _MACHINERY.sub("", _PAIRED.sub(r"\1\2", _LINKED_TAG.sub(r"\1", text)))
    text = _HIDDEN_FIELD.sub(r"\1", _WIKI_LINK.sub(r"\1", text))

    def shown(found: re.Match[str]) -> str:
        name, value = found[1] or found[3], (found[2] or found[4] or "").strip()
        if role_of(name) in PRIVACY_ROLES and not as_lines([Field(name, value)]):
            return ""
        if name.lower() == "tags":
            plain.tags += re.findall(r"[^\s,#][^,#]*", value)
            return ""
        is_bookkeeping = _BOOKKEEPING.fullmatch(name) or _BOOKKEEPING.fullmatch(f"{name} {value}")
        return f"{name}: {value}" if value and not is_bookkeeping else ""

    lines, is_in_drawer = [], False
    for line in map(str.strip, text.split("\n")):
        if mark := _DRAWER_MARK.fullmatch(line):
            is_in_drawer = mark[1] != "END"
        elif line.startswith("|") and line.endswith("|") and line.count("|") > 2:
            cells = [cell.strip() for cell in line.split("|") if cell.strip(" :-+")]
            lines += [", ".join(cells)] if cells else []
        elif not (is_in_drawer and line.startswith((":", "CLOCK:"))):
            if _TO_DO.match(line):
                task = _TO_DO.sub("", line)
                line = language_of(task, languages()["en"]).exchange.labels["to-do"] + task
            if (kept := _FIELD.sub(shown, _DONE.sub("", line))) or not line:
                lines.append(kept)
    return _tidied(replace(plain, text="\n".join(lines), attachments=plain.attachments + embedded))


def _tidied(plain: Plain) -> Plain:
    """A line of nothing but tags is not read out, unless there is nothing else."""
    lines = [line.replace("\xa0", " ").strip() for line in plain.text.split("\n")]
    spoken = [line for line in lines if not line or _TAG.sub("", line).strip()]
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(spoken if any(spoken) else lines)).strip()
    return replace(plain, text=text.translate(_UNSHIELD), tags=[*plain.tags, *tags_in(plain.text)])


class _HtmlReader(HTMLParser):
    """Only real tags go: "<sigh>" and "a <b or c> d" hold words."""

    # Or all that follows a typed "<script>" would be left unread.
    CDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]

    def __init__(self, keeps_lines: bool, struck_classes: Collection[str] = ()) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.media = 0
        self._keeps_lines = keeps_lines
        self._struck_classes = set(struck_classes)
        # For each tag, whether each element of it that is still open crosses its words out.
        self._strikes: dict[str, list[bool]] = defaultdict(list)

    def read(self, html: str) -> str:
        """It may be given a note's tags one at a time."""
        self.parts = []
        # The parser would drop what follows an opening that is never closed, or fail on it.
        self.feed(re.sub(r"<(?!/?[a-zA-Z][^<>]*+>|!--[^<>]*+>)", "&lt;", with_safe_references(html)))
        self.close()
        self.parts.append(self.rawdata)
        self.reset()
        return "".join(self.parts)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        has_words = any(value is None and name not in _FLAGS and "-" not in name for name, value in attrs)
        if tag not in _KNOWN or has_words:
            self.parts.append(self.get_starttag_text() or "")
        elif tag == "br":
            self.parts.append("\n")
        else:
            self.media += tag in _MEDIA
            self._separate(tag)
            self._strikes[tag].append(self._is_struck(tag, dict(attrs)))
            if self._strikes[tag][-1]:
                self.parts.append(_STRIKE)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        if self._strikes[tag] and self._strikes[tag].pop():
            self.parts.append(_UNSTRIKE)
        if tag in _KNOWN:
            self._separate(tag)
        else:
            self.parts.append(f"</{tag}>")

    def handle_data(self, data: str) -> None:
        if self._keeps_lines:
            self.parts.append(data)
        elif data.strip() or self.parts[-1:] != ["\n"]:
            self.parts.append(re.sub(r"[ \t\n]+", " ", data))

    def _is_struck(self, tag: str, attributes: dict[str, str | None]) -> bool:
        classes, style = (attributes.get("class") or "").split(), attributes.get("style") or ""
        has_struck_class = not self._struck_classes.isdisjoint(classes)
        return tag in _STRUCK_TAGS or "line-through" in style.lower() or has_struck_class

    def _separate(self, tag: str) -> None:
        if tag in _BLOCKS and self.parts[-1:] != ["\n"]:
            self.parts.append("\n")
        elif tag in ("td", "th"):
            self.parts.append(" ")
