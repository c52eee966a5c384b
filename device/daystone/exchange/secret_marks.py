"""Words in an entry that ask for secrecy: a heading such as "Private", or "Keep this secret." at an end."""

import re
from collections.abc import Iterator

from daystone.diary.secrecy import is_only_secrecy
from daystone.exchange.fields import audience_named, is_no
from daystone.exchange.written_dates import date_at_start, phrase
from daystone.text.language import languages
from daystone.text.sentences import clauses_in, whole_sentences

_LONGEST_HEADING, _LONGEST_SENTENCE = 80, 300
_COMMENT = re.compile(r"(?:%%|<!--)([^%<>]{1,80}?)(?:%%|-->)|\[!(\w{1,20})\]")
_TAG = re.compile(r"[#@]\w")
_LABEL_END = re.compile(r"[:：\]】)）—–|]| - ")
_QUOTE = re.compile('["“”「」『』]')


def asks_to_be_secret(text: str, original: str) -> bool:
    lines = [line for line in text.split("\n") if line.strip()]
    comments = [message or callout for message, callout in _COMMENT.findall(original)]
    # A title may stand above the first words, and a header's fields below the last.
    openings, endings = lines[:2], {*lines[-1:], original.rpartition("\n")[2]}
    return (
        any(map(is_secret_heading, [*lines, *comments]))
        or any(map(_has_label, lines[:1]))
        or any(map(is_instruction, {*comments, *_first_clauses(openings), *_last_clauses(endings)}))
    )


def is_secret_heading(line: str) -> bool:
    """ "PRIVATE" and "Secret notes" are. "Secret Santa" is not, and #private is a tag."""
    if len(line) > _LONGEST_HEADING or _TAG.search(line):
        return False
    return audience_named(phrase("beside-secret").sub("", line)) == "secret"


def is_instruction(words: str) -> bool:
    words = words.strip(" \t*_#>()（）[]【】")
    return not _QUOTE.search(words) and any(
        is_only_secrecy(words, it) for it in languages().values() if it.letters.search(words)
    )


def _has_label(title: str) -> bool:
    """As in "5 March (private)" and "Private: the scan"."""
    title = title[:_LONGEST_HEADING]
    if dated := date_at_start(title, 2000):
        title = dated[1].lstrip(" :：—–|-")
    label, *rest = _LABEL_END.split(title, maxsplit=1)
    if rest and rest[0].strip(" :") and is_no(rest[0].strip(" :")):
        return False
    return any(map(is_secret_heading, [label, *re.findall(r"[(（\[【]([^(（\[【]*)[)）\]】]\s*$", title)]))


def _first_clauses(lines: list[str]) -> Iterator[str]:
    for line in lines:
        for sentence in whole_sentences(line[:_LONGEST_SENTENCE])[:1]:
            yield from _clauses(sentence)[:1]


def _last_clauses(lines: set[str]) -> Iterator[str]:
    """Unless they are what someone said."""
    for line in lines:
        for sentence in whole_sentences(line[-_LONGEST_SENTENCE:])[-1:]:
            clauses = _clauses(sentence)
            if not any(map(phrase("reporting").search, clauses[:-1])):
                yield from clauses[-1:]


def _clauses(sentence: str) -> list[str]:
    return [it for it in clauses_in(sentence) if re.search(r"\w", it) and not phrase("please").fullmatch(it)]
