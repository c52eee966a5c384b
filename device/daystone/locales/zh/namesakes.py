"""Mandarin names that are also times or weather. `text/namesakes.py` describes each part."""

import re

from daystone.text.folding import fold
from daystone.text.locale_files import Words
from daystone.text.namesakes import Sense

_AROUND = 4
_BEFORE_NOUN = re.compile(r"(?:[下飘][了着起过点的一场]{0,3}|[一场转有年])$")
_AFTER_NOUN = re.compile("节|假|时节|那天|当天|前后|期间|的时候|纷飞|天气|上河图")
_BEFORE_NAME = re.compile("(?:[和跟与陪找给问叫请帮送]|见[了到过]?|告诉)$")
_AFTER_NAME = re.compile("说|问|告诉|[和跟给请陪]我|生日|打电话")

WORDS = Words("小雪 大雪 小雨 小满 白露 谷雨 清明 立春 立夏 立秋 立冬 夏至 冬至 夏天")
ASKS_FOR_WORD = re.compile("(?:关于|有关|(?:提到|提起|说起|写到|提|写)[过了]?|^搜索|^搜一下|^查找)§")
ASKS_OF_PERSON = re.compile("(?:见[了到过]?|陪|[我天次][和跟])§(?!的)")
ASKS_OF_EITHER = re.compile("(?:说说|讲讲)§$|^§(?:是谁|说|怎么样|$)")
ASKS_WHEN = re.compile("什么时候|啥时候|哪一?[天年]")


def senses(word: str, text: str) -> set[Sense]:
    folded = fold(text)
    return {
        _sense(folded[max(0, use.start() - _AROUND) : use.start()], folded[use.end() : use.end() + _AROUND])
        for use in re.finditer(re.escape(word), folded)
    }


def _sense(before: str, after: str) -> Sense:
    if _AFTER_NOUN.match(after):
        return "noun"
    if _BEFORE_NAME.search(before) or _AFTER_NAME.match(after):
        return "name"
    return "noun" if _BEFORE_NOUN.search(before) else "either"
