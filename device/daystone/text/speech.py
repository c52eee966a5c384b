"""From a sentence as it is written to the words that each voice should say."""

import re
from dataclasses import dataclass
from itertools import pairwise

from daystone.text.language import languages
from daystone.text.markup import strip_markup

# Letters that belong to a number, as in 5km, 25°C or G102, and are no word of their own script.
_PART_OF_NUMBER = re.compile(
    r"(?<=\d) ?(?:°[CF]|[kcm]m|[km]g|ml|min)(?![A-Za-z])|(?<=\d)[mgh](?![A-Za-z])|(?<=\d)T(?=\d\d:)"
    r"|(?<![A-Za-z])[A-Z]{1,2}(?=\d{3})"
)
_CLAUSE_MARK = re.compile(r"[，。、；！？!?;]|(?<!\d)：|：(?!\d)|[,.:](?!\d)")


@dataclass
class _Run:
    code: str
    start: int
    end: int


def spoken_runs(text: str, code: str) -> list[tuple[str, str]]:
    """The (language code, speakable text) runs of a sentence whose main language is `code`, in order."""
    plain = strip_markup(text)
    runs = _runs_of_letters(plain, code) or [_Run(code, 0, 0)]
    # A number in a clause of its own, at either end, has no script around it.
    if runs[0].code != code and _CLAUSE_MARK.search(plain, 0, runs[0].start):
        runs.insert(0, _Run(code, 0, 0))
    if runs[-1].code != code and re.search(r"\d", plain[_cut(plain, runs[-1], len(plain), code) :]):
        runs.append(_Run(code, len(plain), len(plain)))
    cuts = [_cut(plain, left, right.start, code) for left, right in pairwise(runs)]
    said = (
        (run.code, languages()[run.code].write_out(plain[start:end]))
        for run, start, end in zip(runs, [0, *cuts], [*cuts, len(plain)], strict=True)
    )
    return [(voice, words) for voice, words in said if any(map(str.isalnum, words))]


def _runs_of_letters(text: str, main: str) -> list[_Run]:
    # The main language comes first, and so keeps a script that it shares with another.
    candidates = sorted(languages().values(), key=lambda language: language.code != main)
    runs: list[_Run] = []
    for index, character in enumerate(_PART_OF_NUMBER.sub(lambda part: "0" * len(part[0]), text)):
        code = next((each.code for each in candidates if each.letters.match(character)), None)
        if code is None:
            continue
        if not runs or runs[-1].code != code:
            runs.append(_Run(code, index, index))
        runs[-1].end = index + 1
    return runs


def _cut(text: str, left: _Run, next_start: int, main: str) -> int:
    """Where one voice hands over to the next, which decides who reads a number between them."""
    between = text[left.end : next_start]
    if not re.search(r"\d", between):
        return next_start
    if marks := list(_CLAUSE_MARK.finditer(between)):
        return left.end + marks[-1 if left.code == main else 0].end()
    if next_start == len(text):
        return next_start
    touches_left, touches_right = not between[0].isspace(), not between[-1].isspace()
    goes_left = touches_left if touches_left != touches_right else left.code == main
    return next_start if goes_left else left.end
