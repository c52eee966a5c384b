"""Mandarin words: where they divide, and how they sound."""

import io
import re
import warnings
from collections import ChainMap
from copy import copy
from functools import lru_cache
from itertools import pairwise

from daystone.text.locale_files import Words

# jieba is older than this Python, and says so on import.
with warnings.catch_warnings(action="ignore"):
    import jieba

# Many speakers, and so the recogniser, merge these pairs of sounds.
_MERGED = re.compile(r"(?<=^[zcs])h|(?<=n)g$")
_HAN_RUN = re.compile(r"[\u3400-\u9fff]{2,}")
_NAME_TAGS = ("nr", "ns", "nt")
_UNINFLECTED = Words("难过 错过 经过 通过 度过 超过 路过 睡着 接着 随着 为了 除了 算了")
_LIKE_A_NAME = re.compile(
    "[老小阿].|[王李张刘陈杨黄赵吴徐孙胡朱郭何罗郑梁谢宋唐许韩冯邓曹彭曾肖董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢姜崔谭陆范汪廖].{1,2}"
)
# Verbs whose compounds the dictionary often calls nouns.
_OFTEN_FIRST = "去回走买吃喝做搬洗睡"
_RARE, _COMMON = 3, 300
_LONGEST_RUN = 500
# Of a character, in running text.
_USUAL_LOG_PROBABILITY = -6.0


class Morphology:
    def __init__(self) -> None:
        # Filled here, since jieba itself would put a cache in the shared temporary folder.
        self._segmenter = jieba.Tokenizer()
        self._counts: dict[str, int] = {}
        self._learnt: set[str] = set()
        self._verbs: set[str] = set()
        self._names: set[str] = set()
        self._read_dictionary()
        self._syllables = lru_cache(maxsize=50_000)(_syllables)

    def learn(self, words: list[str]) -> None:
        runs = {run for word in words for run in _HAN_RUN.findall(word)}
        if runs == self._learnt:
            return
        self._learnt = runs
        # The dictionary holds every start of every word. Learnt ones lie over it, and can be lifted off.
        own: dict[str, int] = {}
        # Another thread may be cutting words meanwhile, so the segmenter changes in one step.
        untaught = copy(self._segmenter)
        untaught.FREQ = self._counts
        for run in runs:
            for end in range(1, len(run)):
                own.setdefault(run[:end], self._counts.get(run[:end], 0))
            own[run] = max(_COMMON, untaught.suggest_freq(run))
        self._segmenter.FREQ = ChainMap(own, self._counts) if own else self._counts

    def forget(self) -> None:
        self._syllables.cache_clear()

    def split(self, run: str) -> list[str]:
        # Guessing unknown words takes time that grows with the square of the run.
        starts = range(0, len(run), _LONGEST_RUN)
        words = (word for start in starts for word in self._segmenter.cut(run[start : start + _LONGEST_RUN]))
        return [part for word in words for part in self._without_aspect(word)]

    def familiarity(self, text: str) -> float:
        score = 0.0
        for run in re.findall(r"[\u3400-\u9fff]+", text):
            best: dict[int, tuple[float, int]] = {}
            self._segmenter.calc(run, self._segmenter.get_DAG(run), best)
            score += best[0][0] - _USUAL_LOG_PROBABILITY * len(run)
        return score

    def stem(self, word: str) -> str:
        return word

    def parts(self, word: str) -> list[str]:
        inner = (
            word[at : at + size] for size in (2, 3) if size < len(word) for at in range(len(word) - size + 1)
        )
        return [*(part for part in inner if self._counts.get(part)), *(word if len(word) > 1 else "")]

    def pieces(self, word: str) -> list[str]:
        if self.is_name(word) or (len(word) < 3 and self._counts.get(word, 0) > _RARE):
            return [word]
        cuts = [(word[:cut], word[cut:]) for cut in range(1, min(len(word), 8))]
        sound_cuts = [cut for cut in cuts if all(self._counts.get(piece) for piece in cut)]
        if not sound_cuts:
            # The segmenter tends to glue a small word on to one that it does not know.
            is_glued = word[-1] in "是的在和跟" and not self._counts.get(word)
            return [word[:-1], word[-1]] if is_glued else [word]
        best = max(sound_cuts, key=lambda cut: min(self._counts[piece] * len(piece) ** 8 for piece in cut))
        return [piece for half in best for piece in self.pieces(half)]

    def hides_in(self, word: str, text: str) -> bool:
        """A word may straddle the segmenter's cuts, and a verb may be parted: 游泳 in 游了一次泳."""
        if word in text:
            return True
        return len(word) == 2 and bool(
            re.search(f"{word[0]}[了过完着个一两几][了个一两几次趟场顿会儿下]{{0,3}}{word[1]}", text)
        )

    def sound_keys(self, words: list[str]) -> list[str]:
        syllables = [_merged(syllable) for word in words for syllable in self._syllables(word)]
        return [first + second for first, second in pairwise(syllables)]

    def sounds_alike(self, asked: str, written: str, as_name: bool) -> bool:
        if len(asked) != len(written) or len(asked) < 2:
            return False
        pairs = list(zip(self._syllables(asked), self._syllables(written), strict=False))
        if any(_merged(one) != _merged(other) for one, other in pairs):
            return False
        if not self._is_ordinary(asked) or not self._is_ordinary(written):
            return bool(set(asked) & set(written)) or all(one[:-1] == other[:-1] for one, other in pairs)
        # Between two ordinary words a tone is a difference of meaning: 眼睛 and 眼镜. Tone 5 is neutral.
        return all(one[:-1] == other[:-1] and (one == other or "5" in one + other) for one, other in pairs)

    def romanised(self, word: str) -> str:
        """A lone syllable would too often spell an English word."""
        return "".join(each.rstrip("12345") for each in self._syllables(word)) if len(word) > 1 else word

    def is_name(self, word: str) -> bool:
        if word in self._names or word in self._learnt:
            return True
        return self._counts.get(word, 0) <= _RARE and bool(_LIKE_A_NAME.fullmatch(word))

    def is_verb(self, word: str) -> bool:
        is_new_compound = word[0] in self._verbs and not self._counts.get(word)
        return word in self._verbs or word[0] in _OFTEN_FIRST or is_new_compound

    def _without_aspect(self, word: str) -> list[str]:
        """烤过 and 烤了 are both 烤."""
        is_inflected = (
            len(word) > 1
            and word[-1] in "了过着"
            and (word[:-1] in self._verbs or self._counts.get(word, 0) < _COMMON)
            and word not in _UNINFLECTED
        )
        return [word[:-1], word[-1]] if is_inflected else [word]

    def _is_ordinary(self, word: str) -> bool:
        count = self._counts.get(word, 0)
        return count >= _COMMON or (count > 0 and word not in self._names)

    def _read_dictionary(self) -> None:
        """What jieba's own loader builds, and the parts of speech too, in one pass and half its time."""
        counts, total = self._counts, 0
        with io.TextIOWrapper(self._segmenter.get_dict_file(), "utf-8") as dictionary:
            for line in dictionary:
                word, count, tag = line.split()
                counts[word] = int(count)
                total += counts[word]
                if tag == "v":
                    self._verbs.add(word)
                elif tag.startswith(_NAME_TAGS) and len(word) > 1:
                    self._names.add(word)
                while (word := word[:-1]) and word not in counts:
                    counts[word] = 0
        self._segmenter.FREQ, self._segmenter.total, self._segmenter.initialized = counts, total, True


def _syllables(word: str) -> list[str]:
    from pypinyin import Style, lazy_pinyin  # Slow to load, and cutting words needs none of it.

    return lazy_pinyin(word, style=Style.TONE3, neutral_tone_with_five=True)


def _merged(syllable: str) -> str:
    return _MERGED.sub("", syllable.rstrip("12345"))
