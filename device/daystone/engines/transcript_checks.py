"""Catches what Whisper writes that nobody said: loops, its own prompt and subtitle credits."""

import re
import unicodedata
from collections.abc import Callable, Iterable

# People do say "no, no, no, no" and 哈哈哈哈, so a loop is a long run or a whole clause three times over.
_LOOP = re.compile(r"(\D{1,3}?)\1{9,}|(.{4,11}?)\2{4,}|(.{12,120}?)\3{2,}", re.DOTALL)
_SENTENCE_END = re.compile(r"(?<=[。！？])|(?<=[.!?])(?=\s)")
_WIDE_MARKS = str.maketrans(",.?!:;", "，。？！：；")
_SHORTEST_ECHO = 4


def is_suspect(text: str, prompt: str) -> bool:
    """Whether a decoding is worth another try: it has no words, loops, or echoes the prompt."""
    return not _letters(text) or _LOOP.search(text + " ") is not None or _echoes(text, prompt)


def recites(text: str, word_list: str) -> bool:
    """Whether the text is nothing but a stretch of the word list that it was prompted with."""
    return bool(word_list) and _letters(text) in _letters(word_list)


def without_loops(text: str) -> str:
    return _LOOP.sub(lambda loop: loop[1] or loop[2] or loop[3], text + " ").strip()


def _echoes(text: str, prompt: str) -> bool:
    """Whether the text holds a clause of the prompt."""
    clauses = map(_letters, re.split(r"[^\w\s']", prompt))
    return any(len(clause) >= _SHORTEST_ECHO and clause in _letters(text) for clause in clauses)


def without_phantoms(text: str, is_phantom: Callable[[str], bool]) -> str:
    kept = "".join(part for part in _SENTENCE_END.split(text) if not is_phantom(part.strip())).strip()
    return kept if _letters(kept) else ""


def punctuated(text: str) -> str:
    """Gives Chinese its own marks where Whisper wrote ASCII ones, or only a space for a pause."""

    def widened(gap: re.Match[str]) -> str:
        before, after = text[gap.start() - 1 : gap.start()], text[gap.end() : gap.end() + 1]
        if gap[1]:
            return gap[1].translate(_WIDE_MARKS) if _is_wide(before) or _is_wide(after) else gap[0]
        if _is_wide(before) and _is_wide(after):
            return "，" if before.isalpha() and after.isalpha() else ""
        return gap[0]

    return re.sub(r"(?<![.])([,.?!:;])(?![.]) *| +", widened, text)


def in_sequence(texts: Iterable[str]) -> str:
    """Joins the windows of a recording. Each ended at a pause, which unpunctuated Chinese needs marked."""
    whole = ""
    for text in filter(None, texts):
        if whole and not _is_wide(whole[-1]):
            whole += " "
        whole += text + ("。" if _is_wide(text[-1]) and text[-1].isalpha() else "")
    return whole


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _is_wide(character: str) -> bool:
    return bool(character) and unicodedata.east_asian_width(character) in "WF"
